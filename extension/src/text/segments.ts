/** From text to segments, the units that are judged. Follows chalicelib/text/segments.py. */

import { fold, INLINE_SPACES, tidy } from "./folding";
import { cut } from "./sentences";

// Below about three words, menus and stock phrases repeat by chance and say nothing about reading.
const SHORTEST_JUDGED = 16;

// One Han, kana or Hangul character carries about as much as two letters.
const DENSE = /[\u3041-\u30ff\u3400-\u9fff\uac00-\ud7a3]/g;
const LINE_END = "(?:\r\n|\r(?!\n)|[\n\u2028])";
// The group keeps the separators in the result of a split, so that offsets can be counted.
const EMPTY_LINE = new RegExp(`(${LINE_END}[${INLINE_SPACES}]*${LINE_END}|\u2029)`);

export interface Segment {
  readonly text: string;
  readonly folded: string;
  readonly short: boolean;
  /** Where the segment lies in the untidied text, in UTF-16 units as the DOM counts them. */
  readonly start: number;
  readonly end: number;
}

/** The segments of plain text, in which an empty line ends a block. */
export function* segmentsOf(raw: string): Generator<Segment> {
  let blockStart = 0;
  for (const block of raw.split(EMPTY_LINE)) {
    let end = blockStart;
    for (const text of cut(tidy(block))) {
      const start = raw.indexOf(text.charAt(0), end);
      end = endWithin(raw, start, text);
      const folded = fold(text);
      yield { text, folded, short: isShort(folded), start, end };
    }
    blockStart += block.length;
  }
}

function isShort(folded: string): boolean {
  const missing = SHORTEST_JUDGED - [...folded].length;
  return missing > 0 && missing > (folded.match(DENSE)?.length ?? 0);
}

/** Tidying only drops characters and rewrites spaces, so all the others are found in order. */
function endWithin(raw: string, start: number, tidied: string): number {
  let end = start;
  for (const character of tidied) {
    if (character !== " ") end = raw.indexOf(character, end) + character.length;
  }
  return end;
}
