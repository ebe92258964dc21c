/** The sentences by which to judge a search result's snippet. */

import { segmentsOf, weightOf } from "./segments";

// About ten words. Fewer are shared by pages that have nothing else in common.
const SHORTEST_JUDGED = 50;
// As in "3 Mar 2026 — " or "2 days ago · ", which the search engine adds.
const DATE = /^(?=[^—–·]{0,24}[0-9])[^—–·]{4,25}?\s[—–·-]\s/;
const ELLIPSIS = /\.{3}|…/;
const FINAL_STOP = /[.!?。！？؟।]["'”’)」』）]*$/;

/** Empty when the snippet is too short to judge. */
export function sentencesOfSnippet(snippet: string): string[] {
  const fragments = snippet.trim().replace(DATE, "").split(ELLIPSIS);
  const all = fragments.flatMap((fragment, number) =>
    [...segmentsOf(fragment)].map(({ text, folded, short }, place) => ({
      text,
      short,
      weight: weightOf(folded),
      isWhole: FINAL_STOP.test(text) && (number === 0 || place > 0 || !/^\p{Ll}/u.test(text)),
    })),
  );
  const total = (some: typeof all) => some.reduce((sum, { weight }) => sum + weight, 0);
  // A scrap of a sentence matches nothing, which is no sign that the sentence is new.
  const whole = all.filter(({ isWhole, short }) => isWhole && !short);
  const judged = 2 * total(whole) >= total(all) ? whole : all.filter(({ short }) => !short);
  return total(judged) >= SHORTEST_JUDGED ? judged.map(({ text }) => text) : [];
}
