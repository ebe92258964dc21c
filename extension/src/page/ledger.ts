/** What is known, during one visit, of each sentence: the server's verdict, and whether it was read. */

import type { Judgement, Tally, Verdict } from "../protocol";
import type { Sentence } from "./passages";

export class Ledger {
  readonly #verdicts = new Map<string, Verdict>();
  readonly #upToDate = new Set<string>();
  readonly #read = new Set<string>();
  readonly #carried = new WeakMap<Sentence, Verdict>();
  #complete = true;

  /**
   * The ledger of the next visit in the same document. Some sites change their address as one
   * scrolls, so text that was read and stays in place keeps its verdict, and is not recorded again.
   */
  next(sentences: readonly Sentence[]): Ledger {
    const next = new Ledger();
    for (const sentence of sentences) {
      if (this.wasRead(sentence)) next.#carried.set(sentence, this.verdictOf(sentence) ?? "new");
    }
    return next;
  }

  verdictOf(sentence: Sentence): Verdict | undefined {
    return this.#carried.get(sentence) ?? this.#verdicts.get(sentence.text);
  }

  wasRead(sentence: Sentence): boolean {
    return this.#carried.has(sentence) || this.#read.has(sentence.text);
  }

  noteRead(texts: readonly string[]): void {
    for (const text of texts) this.#read.add(text);
  }

  noteVerdicts(texts: readonly string[], { verdicts, complete }: Judgement): void {
    this.#complete &&= complete;
    for (const [row, text] of texts.entries()) {
      this.#verdicts.set(text, verdicts[row] ?? "new");
      this.#upToDate.add(text);
    }
  }

  /** The history may have changed. The old verdicts stand until new ones come. */
  expire(): void {
    this.#upToDate.clear();
    this.#complete = true;
  }

  /** Whether every verdict since the last expiry came from the whole history. */
  get complete(): boolean {
    return this.#complete;
  }

  /** The distinct texts to ask the server about. */
  unchecked(sentences: readonly Sentence[]): string[] {
    const open = sentences.filter((one) => !this.#upToDate.has(one.text) && !this.#isSettled(one));
    return [...new Set(open.map(({ text }) => text))];
  }

  tally(sentences: readonly Sentence[]): Tally {
    const counts = { exact: 0, similar: 0, changed: 0, new: 0 };
    for (const sentence of sentences) {
      const verdict = this.verdictOf(sentence);
      if (verdict) counts[verdict]++;
    }
    return { read: counts.exact + counts.similar, changed: counts.changed, fresh: counts.new };
  }

  /** What was news when it was read here stays so, even once it has been read in another tab too. */
  #isSettled(sentence: Sentence): boolean {
    const verdict = this.verdictOf(sentence);
    return this.#carried.has(sentence) || (this.wasRead(sentence) && !!verdict && !isRead(verdict));
  }
}

export function isRead(verdict: Verdict | undefined): boolean {
  return verdict === "exact" || verdict === "similar";
}
