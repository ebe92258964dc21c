/** A page's passages, by the page on which they were read. */

import type { Examination, Source } from "../reading/examination";
import { tallyOf } from "../tally";
import { originOf, runsOf } from "../ui/runs";

export interface Passage {
  readonly text: string;
  readonly isChanged: boolean;
}

export interface Origin {
  readonly source: Source;
  readonly passages: Passage[];
  read: number;
  changed: number;
}

/** The page that gave most comes first. Its passages are in this page's order. */
export function originsOf({ paragraphs }: Examination): Origin[] {
  const origins = new Map<string, Origin>();
  for (const { key, stretches } of paragraphs.flatMap((one) => runsOf(one.stretches, originOf))) {
    const source = stretches[0]?.source;
    if (!key || !source) continue;
    const origin = origins.get(source.url) ?? { source, passages: [], read: 0, changed: 0 };
    const { read, changed } = tallyOf(stretches);
    origin.read += read;
    origin.changed += changed;
    origin.passages.push({
      text: stretches.map(({ text }) => text).join(""),
      isChanged: changed > 0,
    });
    origins.set(source.url, origin);
  }
  const size = ({ read, changed }: Origin) => read + changed;
  return [...origins.values()].sort((one, other) => size(other) - size(one));
}
