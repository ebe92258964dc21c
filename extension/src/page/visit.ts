/** One visit to one address, as the content script conducts it with the worker. */

import { chunksOf } from "../chunks";
import {
  MAX_CHECKED_SENTENCES,
  MAX_RECORDED_SENTENCES,
  MAX_TITLE_LENGTH,
  type Status,
  type Trouble,
} from "../protocol";
import { randomId } from "../sealing/keys";
import { parseAddress } from "../text/addresses";
import type { Ledger } from "./ledger";
import type { Sentence } from "./passages";
import { ask } from "./worker";

export class Visit {
  readonly id = randomId();
  readonly ledger: Ledger;
  readonly #page = currentPage();
  #trouble: Trouble | undefined;
  #isJudged = false;

  constructor(ledger: Ledger) {
    this.ledger = ledger;
  }

  /** False after a client-side route change. A jump within the page is not one. */
  get isCurrent(): boolean {
    return this.#page === currentPage();
  }

  /** Ask about the sentences that need it, and return whether the server answered. */
  async check(sentences: readonly Sentence[]): Promise<boolean> {
    for (const part of chunksOf(this.ledger.unchecked(sentences), MAX_CHECKED_SENTENCES)) {
      const reply = await ask({ type: "check", visit: this.id, sentences: part });
      if ("trouble" in reply) {
        this.#trouble = reply.trouble;
        return false;
      }
      this.ledger.noteVerdicts(part, reply.answer);
    }
    this.#trouble = undefined;
    this.#isJudged = true;
    return true;
  }

  /** Hand sentences to the worker at once, so that closing the tab cannot lose them. */
  async record(sentences: readonly Sentence[]): Promise<void> {
    const texts = [...new Set(sentences.map(({ text }) => text))];
    const title = document.title.slice(0, MAX_TITLE_LENGTH);
    for (const part of chunksOf(texts, MAX_RECORDED_SENTENCES)) {
      const reply = await ask({ type: "record", visit: this.id, title, sentences: part });
      if ("trouble" in reply) this.#trouble = reply.trouble;
      else this.ledger.noteRead(part);
    }
  }

  status(sentences: readonly Sentence[]): Status {
    if (this.#trouble) return { kind: "troubled", trouble: this.#trouble };
    if (!this.#isJudged) return { kind: "checking" };
    return { kind: "judged", tally: this.ledger.tally(sentences), complete: this.ledger.complete };
  }
}

function currentPage(): string | undefined {
  return parseAddress(location.href)?.page;
}
