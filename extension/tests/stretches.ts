/** Examined text in brief: "=" begins an exact copy, "~" reworded, "!" changed and "+" new text. */

import type { ExaminedParagraph, Stretch } from "../src/reading/examination";

const VERDICTS = {
  "=": { state: "read", exact: true, similarity: 1 },
  "~": { state: "read", exact: false, similarity: 0.9 },
  "!": { state: "changed", exact: false, similarity: 0.9 },
  "+": { state: "new", exact: false, similarity: 0 },
} as const;

/** The letter after the sign names the page on which it was read. */
export function paragraph(...spelled: string[]): ExaminedParagraph {
  const stretches = spelled.map((text): Stretch => {
    const verdict = VERDICTS[text[0] as keyof typeof VERDICTS];
    const source = { url: `https://${text[1]}.example/`, title: "", readAt: 0 };
    return verdict
      ? { text, verdict, source: verdict.state === "new" ? undefined : source }
      : { text };
  });
  return { tag: "p", language: "", stretches };
}

export function textOf({ stretches }: { stretches: readonly Stretch[] }): string {
  return stretches.map(({ text }) => text).join("");
}
