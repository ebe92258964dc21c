/** What is known, during one visit, of each sentence: the server's verdict, and whether it was read. */

import type { Judgement, Tally, Verdict } from "../protocol";
import { tallyOf } from "../tally";
import type { Question } from "../text/units";
import type { Piece, Sentence } from "./passages";

const UNJUDGED: Verdict = { state: "new", exact: false, similarity: 0 };

export class Ledger {
  readonly #verdicts = new Map<string, readonly Verdict[]>();
  readonly #read = new Set<string>();
  readonly #readEarlier = new WeakSet<Sentence>();
  readonly #inSnippets = new WeakSet<Piece>();
  #carried = new WeakMap<Piece, Verdict>();
  /** Questions answered under the present settings, and those of them answered since last expiry. */
  readonly #answered = new Set<string>();
  readonly #upToDate = new Set<string>();
  #edition = "";
  #complete = true;

  /**
   * The ledger of the next visit in the same document. Some sites change their address as one
   * scrolls, so text that was read and stays in place keeps its verdict, and is not recorded again.
   */
  next(sentences: readonly Sentence[]): Ledger {
    const next = new Ledger();
    next.#edition = this.#edition;
    for (const sentence of sentences.filter((one) => this.wasRead(one))) {
      next.#readEarlier.add(sentence);
      for (const piece of sentence.pieces)
        next.#carried.set(piece, this.verdictOf(piece) ?? UNJUDGED);
    }
    return next;
  }

  get edition(): string {
    return this.#edition;
  }

  /** Under other settings, every question is open again. Old verdicts stand until new ones come. */
  set edition(edition: string) {
    if (edition === this.#edition) return;
    this.#edition = edition;
    this.#carried = new WeakMap();
    this.#answered.clear();
    this.expire();
  }

  verdictOf(piece: Piece): Verdict | undefined {
    const latest = this.#verdicts.get(piece.question.key)?.[piece.row];
    // By now it has been recorded, so only a forgetting can make it anything but read.
    const verdict =
      latest && latest.state !== "read" ? latest : (this.#carried.get(piece) ?? latest);
    return verdict?.state === "changed" && this.#inSnippets.has(piece) ? UNJUDGED : verdict;
  }

  /** A search engine adds dates to a snippet and cuts figures off it, which is no correction. */
  noteSnippets(sentences: readonly Sentence[]): void {
    for (const piece of sentences.flatMap(({ pieces }) => pieces)) this.#inSnippets.add(piece);
  }

  wasRead(sentence: Sentence): boolean {
    return this.#readEarlier.has(sentence) || this.#read.has(sentence.text);
  }

  noteRead(texts: readonly string[]): void {
    for (const text of texts) this.#read.add(text);
  }

  noteVerdicts(questions: readonly Question[], { verdicts, complete }: Judgement): void {
    this.#complete &&= complete;
    for (const [at, { key }] of questions.entries()) {
      this.#verdicts.set(key, verdicts[at] ?? []);
      this.#answered.add(key);
      this.#upToDate.add(key);
    }
  }

  /** The history may have changed. */
  expire(): void {
    this.#upToDate.clear();
    this.#complete = true;
  }

  /** Whether every verdict since the last expiry came from the whole history. */
  get complete(): boolean {
    return this.#complete;
  }

  unchecked(sentences: readonly Sentence[]): Question[] {
    const questions: Question[] = [];
    for (const sentence of sentences) {
      const [piece] = sentence.pieces;
      if (!piece || this.#upToDate.has(piece.question.key)) continue;
      if (sentence.pieces.every((one) => this.#carried.get(one)?.state === "new")) continue;
      if (!this.#isSettled(sentence, piece.question)) questions.push(piece.question);
    }
    return questions;
  }

  tally(sentences: readonly Sentence[]): Tally {
    const pieces = sentences.flatMap((sentence) => sentence.pieces);
    return tallyOf(pieces.map((piece) => ({ verdict: this.verdictOf(piece) })));
  }

  /** What was news when it was read here stays so, even once it has been read in another tab too. */
  #isSettled(sentence: Sentence, { key }: Question): boolean {
    if (!this.#read.has(sentence.text) || !this.#answered.has(key)) return false;
    return sentence.pieces.some((piece) => this.verdictOf(piece)?.state !== "read");
  }
}
