/** Cutting a block of tidied text into sentences. Follows chalicelib/text/sentences.py. */

import { JOINERS } from "./folding";
import * as scheme from "./scheme";

// Lengths in code points. Past the longest, one edited clause would hide in a similar whole.
export const LONGEST = 400;
const SHORTEST_CLAUSE = 60;
// An abbreviation and the word after it are looked for this far from a full stop.
const WORD_REACH = 16;

const SPACED_STOPS = ".!?…؟۔।॥։።။។";
const UNSPACED_STOPS = "。！？｡";
const CLOSERS = "\"')\\]’”“»«）」』】〉》";
const THAI = "\u0e01-\u0eff";

const STOP_OR_THAI_SPACE = new RegExp(
  `[${SPACED_STOPS}${UNSPACED_STOPS}]+[${CLOSERS}${JOINERS}]*(?:\\[[0-9]{1,3}\\])*` +
    `|(?<=[${THAI}])(?= [${THAI}])`,
  "gu",
);
const QUOTED = /「[^「」]*」|『[^『』]*』|（[^（）]*）/g;
// After a closing bracket, a particle or a comma carries the sentence on.
const CARRIES_ON = /[\u3041-\u3096、，]/;
const WORD_BEFORE = /[^ "'([‘“/-]*$/;
const WORD_AFTER = /^["'([‘“„«]*([^ ,.:;!?'’]*)(\.?)/;
const INITIALS = /^(?:[a-zа-я]\.)*[a-zа-я]$/;
const LIST_NUMBER = /^[0-9]{1,3}(?:\.[0-9]{1,3})*$/;
const CLAUSE_BREAKS = [
  new RegExp(`[${UNSPACED_STOPS}]|[.!?] `, "g"),
  /[;:؛] |[；：]| [-–—] /g,
  /[,،] |[、，]/g,
  / /g,
];

const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;
const JOINER = new RegExp(`[${JOINERS}]`, "u");

/** The sentences of a tidied block, in order. Only the spaces between them are left out. */
export function* cut(block: string): Generator<string> {
  // Python counts code points. Giving each astral character a one-unit stand-in of the same class
  // makes JavaScript's offsets equal to Python's.
  const narrow = block.replace(ASTRAL, (wide) => (JOINER.test(wide) ? "\ufe00" : "\ufffd"));
  const points = narrow.length === block.length ? undefined : [...block];
  for (const [start, end] of spans(narrow)) {
    yield points?.slice(start, end).join("") ?? block.slice(start, end);
  }
}

type Span = readonly [start: number, end: number];

function* spans(block: string): Generator<Span> {
  let start = 0;
  for (const end of sentenceEnds(block)) {
    const sentence = stripped(block, start, end);
    if (sentence[0] < sentence[1]) yield* clauses(block, sentence);
    start = end;
  }
}

function stripped(block: string, start: number, end: number): Span {
  return [block[start] === " " ? start + 1 : start, block[end - 1] === " " ? end - 1 : end];
}

function* sentenceEnds(block: string): Generator<number> {
  const quotes = block.matchAll(QUOTED).map((found): Span => [found.index, endOf(found)]);
  let quote = quotes.next().value;
  let start = 0;
  for (const stop of block.matchAll(STOP_OR_THAI_SPACE)) {
    const [at, end] = [stop.index, endOf(stop)];
    if (end === block.length) break;
    while (quote && quote[1] <= at) quote = quotes.next().value;
    if (quote && quote[0] <= at && end < quote[1]) continue;
    if (endsSentence(block, start, at, end)) {
      yield end;
      start = block[end] === " " ? end + 1 : end;
    }
  }
  yield block.length;
}

function endsSentence(block: string, start: number, at: number, end: number): boolean {
  // Thai has no full stop, and puts a space after clauses as well as sentences.
  if (at === end) return at - start >= SHORTEST_CLAUSE;
  if (UNSPACED_STOPS.includes(block.charAt(at))) {
    const isClosed = !`${UNSPACED_STOPS}]`.includes(block.charAt(end - 1));
    return !(isClosed && CARRIES_ON.test(block.charAt(end)));
  }
  return block[end] === " " && endsSpacedSentence(block, start, at, end);
}

function endsSpacedSentence(block: string, start: number, at: number, end: number): boolean {
  const [, after = "", dotted] = WORD_AFTER.exec(block.slice(end + 1, end + 1 + WORD_REACH)) ?? [];
  if (block[end + 1] === "." || isLowerCase(after.charAt(0))) return false;
  if (block.slice(at, end) !== ".") return true;

  const [before = ""] = WORD_BEFORE.exec(block.slice(Math.max(start, at - WORD_REACH), at)) ?? [];
  const [word, following] = [before.toLowerCase(), after.toLowerCase()];
  if (scheme.NEVER_FINAL.has(word)) return false;
  if (scheme.BEFORE_NUMBER.has(word) && /^[0-9]/.test(following)) return false;
  if (scheme.SELDOM_FINAL.has(word) || INITIALS.test(word)) {
    return scheme.OPENERS.has(following) && !dotted;
  }
  if (LIST_NUMBER.test(word)) {
    const isDay = word.length <= 2 && scheme.AFTER_ORDINAL.has(following);
    return at - before.length > start && !isDay;
  }
  return true;
}

function isLowerCase(letter: string): boolean {
  // Latin, Greek, Cyrillic and Armenian. Georgian has capitals but starts no sentence with one.
  return letter < "\u0590" && letter !== letter.toUpperCase();
}

function* clauses(block: string, [start, end]: Span): Generator<Span> {
  while (end - start > LONGEST) {
    const first = start + SHORTEST_CLAUSE;
    const last = Math.min(start + LONGEST, end - SHORTEST_CLAUSE);
    const next = first + lastBreak(block.slice(first, last));
    yield stripped(block, start, next);
    start = next;
  }
  yield stripped(block, start, end);
}

function lastBreak(text: string): number {
  for (const pattern of CLAUSE_BREAKS) {
    const found = [...text.matchAll(pattern)].at(-1);
    if (found) return endOf(found);
  }
  return text.length;
}

function endOf(found: RegExpExecArray): number {
  return found.index + found[0].length;
}
