/**
 * What a page's content script and the rest of the extension say to each other.
 *
 * A content script shares a process with the page, so its messages are input like any other. None
 * of them names an address, changes a setting, or is answered with a key or a source.
 */

import * as v from "valibot";
import { LONGEST } from "./text/sentences";

/** The API's limit of rows in one check. */
export const MAX_CHECKED_SENTENCES = 2_000;
/** Far more than fit on a screen. It bounds the size of one entry in the outbox. */
export const MAX_RECORDED_SENTENCES = 500;
/** In UTF-16 units. Only the start of a title is kept in any case. */
export const MAX_TITLE_LENGTH = 1_000;

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const VisitId = v.pipe(v.string(), v.regex(/^[0-9a-f]{32}$/));
// A code point takes up to two UTF-16 units.
const Sentence = v.pipe(v.string(), v.nonEmpty(), v.maxLength(2 * LONGEST));
const sentences = (most: number) => v.pipe(v.array(Sentence), v.nonEmpty(), v.maxLength(most));

const SkipReason = v.picklist([
  "signed-out",
  "private-window",
  "private-host",
  "password",
  "unsupported",
]);
export type SkipReason = v.InferOutput<typeof SkipReason>;

const Trouble = v.picklist(["unreachable", "refused", "fault"]);
export type Trouble = v.InferOutput<typeof Trouble>;

/** The server's state for a sentence, with `read` split by whether the copy is exact. */
export type Verdict = "exact" | "similar" | "changed" | "new";

/** `complete` is false when the server could search only the newest part of the history. */
export interface Judgement {
  readonly verdicts: Verdict[];
  readonly complete: boolean;
}

/** Sentences by state. Those too short to judge are in no count. */
const Tally = v.strictObject({ read: Count, changed: Count, fresh: Count });
export type Tally = v.InferOutput<typeof Tally>;

const Status = v.variant("kind", [
  v.strictObject({ kind: v.literal("checking") }),
  v.strictObject({ kind: v.literal("skipped"), reason: SkipReason }),
  v.strictObject({ kind: v.literal("troubled"), trouble: Trouble }),
  v.strictObject({ kind: v.literal("judged"), tally: Tally, complete: v.boolean() }),
]);
export type Status = v.InferOutput<typeof Status>;

export const PageRequest = v.variant("type", [
  // The first of these begins a visit. `styled` says whether the page has the stylesheet.
  v.strictObject({ type: v.literal("terms"), visit: VisitId, styled: v.boolean() }),
  v.strictObject({
    type: v.literal("check"),
    visit: VisitId,
    sentences: sentences(MAX_CHECKED_SENTENCES),
  }),
  v.strictObject({
    type: v.literal("record"),
    visit: VisitId,
    title: v.pipe(v.string(), v.maxLength(MAX_TITLE_LENGTH)),
    sentences: sentences(MAX_RECORDED_SENTENCES),
  }),
  v.strictObject({ type: v.literal("status"), status: Status }),
]);
export type PageRequest = v.InferOutput<typeof PageRequest>;

/** What a content script may do on its page. */
export type Terms =
  | { readonly skipped: SkipReason }
  | { readonly skipped: null; readonly dwellMs: number; readonly shade: boolean };

export interface Answers {
  terms: Terms;
  check: Judgement;
  record: null;
  status: null;
}

export type Reply<Answer> = { readonly answer: Answer } | { readonly trouble: Trouble };

/** To a content script: ask for the terms again, begin a new visit, or answer with a `Report`. */
export type Notice = "terms-changed" | "account-changed" | "report";

export const Report = v.strictObject({
  status: Status,
  shaded: v.boolean(),
  /** The sentences judged read, for the popup to look up their sources. */
  read: v.array(Sentence),
});
export type Report = v.InferOutput<typeof Report>;
