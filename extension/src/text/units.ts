/** What to ask the server about a text, so that it can judge by sentence, block or clause. */

import { clausesOf } from "./clauses";
import { type Place, placeOf, type Segment, segmentsOf } from "./segments";

export const UNITS = ["sentence", "block", "clause"] as const;
export type Unit = (typeof UNITS)[number];

/** The API's limit of rows in one check. */
export const MAX_CHECKED_TEXTS = 2_000;
// Past this many sentences, a block is a whole document that lacks its empty lines.
const LONGEST_BLOCK = 200;

/** Texts that are judged together: a sentence, a block's sentences, or a sentence and its clauses. */
export interface Question {
  readonly key: string;
  readonly texts: readonly string[];
}

/** The least stretch of text that has a verdict of its own. */
export interface Piece extends Place {
  readonly question: Question;
  /** Its position among the question's texts. */
  readonly row: number;
}

export interface CutSentence extends Place {
  readonly text: string;
  readonly pieces: readonly Piece[];
}

/** The sentences of plain text that are long enough to judge. */
export function* sentencesOf(raw: string, unit: Unit): Generator<CutSentence> {
  let block: Segment[] = [];
  for (const segment of segmentsOf(raw)) {
    if (segment.short) continue;
    if (unit === "clause") yield byClause(raw, segment);
    else if (unit === "sentence") yield* together([segment]);
    else if (block[0]?.block === segment.block && block.length < LONGEST_BLOCK) block.push(segment);
    else {
      yield* together(block);
      block = [segment];
    }
  }
  yield* together(block);
}

/** A sentence, and after it its clauses if it has several. */
export function withClauses(sentence: string): string[] {
  const clauses = clausesOf(sentence);
  return clauses.length > 1 ? [sentence, ...clauses] : [sentence];
}

/** The distinct questions, in groups that each fit one request. */
export function* inRequests(questions: readonly Question[]): Generator<Question[]> {
  let request: Question[] = [];
  let size = 0;
  for (const question of new Map(questions.map((one) => [one.key, one])).values()) {
    size += question.texts.length;
    if (size > MAX_CHECKED_TEXTS) {
      yield request;
      [request, size] = [[], question.texts.length];
    }
    request.push(question);
  }
  if (request.length > 0) yield request;
}

function together(segments: readonly Segment[]): CutSentence[] {
  const question = questionOf(segments.map(({ text }) => text));
  return segments.map(({ text, start, end }, row) => ({
    text,
    start,
    end,
    pieces: [{ start, end, question, row }],
  }));
}

function byClause(raw: string, { text, start, end }: Segment): CutSentence {
  const question = questionOf(withClauses(text));
  const first = question.texts.length > 1 ? 1 : 0;
  let place = { start, end: start };
  const pieces = question.texts.slice(first).map((clause, number) => {
    place = placeOf(clause, raw, place.end);
    return { ...place, question, row: first + number };
  });
  return { text, start, end, pieces };
}

function questionOf(texts: readonly string[]): Question {
  return { key: texts.join("\n"), texts };
}
