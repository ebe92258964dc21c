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

/** Where something lies in the untidied text, in UTF-16 units as the DOM counts them. */
export interface Place {
  readonly start: number;
  readonly end: number;
}

export interface Segment extends Place {
  readonly text: string;
  readonly folded: string;
  readonly short: boolean;
  /** Where its block starts. */
  readonly block: number;
}

/** The segments of plain text, in which an empty line ends a block. */
export function* segmentsOf(raw: string): Generator<Segment> {
  let blockStart = 0;
  for (const block of raw.split(EMPTY_LINE)) {
    let end = blockStart;
    for (const text of cut(tidy(block))) {
      const [place, folded] = [placeOf(text, raw, end), fold(text)];
      end = place.end;
      yield { text, folded, short: isShort(folded), block: blockStart, start: place.start, end };
    }
    blockStart += block.length;
  }
}

export function isShort(folded: string): boolean {
  // A code point takes up to two UTF-16 units, so most segments need no count.
  return folded.length < 2 * SHORTEST_JUDGED && weightOf(folded) < SHORTEST_JUDGED;
}

/** A length that means about as much in every script. */
export function weightOf(folded: string): number {
  return [...folded].length + (folded.match(DENSE)?.length ?? 0);
}

/** Tidying only drops characters and rewrites spaces, so all the others are found in order. */
export function placeOf(tidied: string, raw: string, from: number): Place {
  const start = raw.indexOf(tidied.charAt(0), from);
  let end = start;
  for (const character of tidied) {
    if (character !== " ") end = raw.indexOf(character, end) + character.length;
  }
  return { start, end };
}
