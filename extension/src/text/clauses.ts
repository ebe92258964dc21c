/** Cutting a sentence at its punctuation. Follows chalicelib/text/clauses.py. */

import { fold } from "./folding";
import { isShort } from "./segments";

// Between two digits, a comma or a colon belongs to the figure.
const BREAK = /[,;:،؛] |[、，；：](?![0-9０-９])|(?<![0-9０-９])[、，；：]| [-–—] |—/g;

/** The clauses of a tidied sentence. None is too short to judge, unless it is the only one. */
export function clausesOf(sentence: string): string[] {
  const clauses: string[] = [];
  let start = 0;
  for (const found of sentence.matchAll(BREAK)) {
    const end = found.index + found[0].length;
    const clause = sentence.slice(start, end).trim();
    if (isShort(fold(clause)) || isShort(fold(sentence.slice(end).trim()))) continue;
    clauses.push(clause);
    start = end;
  }
  return [...clauses, sentence.slice(start).trim()];
}
