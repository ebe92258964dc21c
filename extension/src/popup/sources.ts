/** Where and when the page's sentences were read. This never leaves the extension's own pages. */

import type { Examination, Source } from "../reading/examination";
import { strings } from "../strings";
import { parseAddress } from "../text/addresses";
import { type Child, element, hint } from "../ui/elements";
import { describeTime } from "../ui/times";

// As many as fit without scrolling in the 600 pixels that browsers give a popup.
const MOST_SHOWN = 4;

export function sourceList({ paragraphs }: Examination): Child[] {
  const read = paragraphs
    .flatMap(({ stretches }) => stretches)
    .flatMap(({ verdict, source }) => (verdict?.state === "read" && source ? [source] : []));
  const sources = [...Map.groupBy(read, ({ url }) => url).values()]
    .flatMap((same) => same.slice(0, 1).map((source) => ({ ...source, sentences: same.length })))
    .sort((one, other) => other.sentences - one.sentences);
  if (sources.length === 0) return [];
  const rows = sources.slice(0, MOST_SHOWN).map(row);
  return [element("h2", {}, strings.popup.sources), element("ol", {}, ...rows)];
}

function row({ url, title, readAt, sentences }: Source & { sentences: number }): HTMLElement {
  const name = { className: "title", title: url, dir: "auto" };
  // The command line records files too, and a label may hold any address at all.
  const link = /^https?:/i.test(url)
    ? element("a", { ...name, href: url, target: "_blank", rel: "noreferrer" }, title || url)
    : element("span", name, title || url);
  const details = [
    parseAddress(url)?.site,
    describeTime(readAt, Date.now()),
    strings.popup.sentences(sentences),
  ];
  return element("li", {}, link, hint(details.filter(Boolean).join(" · ")));
}
