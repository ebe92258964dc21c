/**
 * Reading along with the user in one document: look at the page, have it judged, show the result.
 * The three steps run apart, so that a slow server holds up neither scanning nor unshading.
 */

import { coalesced } from "../coalescing";
import type { Report, Status, Terms } from "../protocol";
import { Scanner } from "./blocks";
import { ChangeWatcher } from "./changes";
import { DwellWatcher } from "./dwell";
import { isRead, Ledger } from "./ledger";
import { Delay } from "./pacing";
import { Painter } from "./painter";
import type { Sentence } from "./passages";
import { asksForPassword } from "./passwords";
import { Visit } from "./visit";
import { ask, isOrphaned } from "./worker";

// Changes come in bursts, which one scan can take together.
const SETTLE_MS = 250;
// A page that never stops changing is rested this many times as long as its last scan took.
const REST_FACTOR = 20;
const LONGEST_REST_MS = 3_000;
// After the last of these, an idle tab stays idle until it is next focused.
const RETRY_DELAYS_MS = [2_000, 4_000, 8_000, 16_000, 32_000];

export class Reader {
  readonly #scanner = new Scanner(({ short }) => !short);
  readonly #painter = new Painter();
  readonly #changes = new ChangeWatcher(() =>
    this.#nextLook.set(Math.max(SETTLE_MS, this.#restsUntil - performance.now())),
  );
  readonly #dwell = new DwellWatcher({
    isUnread: (sentence) => !this.#visit.ledger.wasRead(sentence),
    onRead: (sentences) => this.#record(sentences),
  });

  readonly #look = coalesced(() => this.#lookAtPage());
  readonly #judge = coalesced(() => this.#haveJudged());
  readonly #show = coalesced(() => this.#showResult());
  readonly #nextLook = new Delay(this.#look);
  // The terms come first, in case the fault was that the worker had lost the visit.
  readonly #retry = new Delay(() => this.renewTerms().then(this.#judge));

  #visit = new Visit(new Ledger());
  #terms: Terms | undefined;
  #areTermsStale = true;
  #sentences: readonly Sentence[] = [];
  /** Why the page is not being read, when it is not. */
  #halted: Status | undefined = { kind: "checking" };
  #restsUntil = 0;
  #failures = 0;
  #onBadge = "";

  /** The tab has the user's attention, perhaps after they have read elsewhere. */
  attend(): void {
    this.#visit.ledger.expire();
    this.#retry.cancel();
    this.#failures = 0;
    this.#nextLook.set(0);
  }

  /** The address may have changed. */
  navigated(): void {
    // Browsers differ on which navigations clear a tab's badge.
    this.#onBadge = "";
    this.#nextLook.set(SETTLE_MS);
  }

  renewTerms(): Promise<void> {
    this.#areTermsStale = true;
    return this.#look();
  }

  restart(): Promise<void> {
    this.#begin(new Ledger());
    return this.#look();
  }

  report(): Report {
    const { ledger } = this.#visit;
    const read = this.#sentences.filter((sentence) => isRead(ledger.verdictOf(sentence)));
    return { status: this.#status, shaded: this.#isShaded, read: read.map(({ text }) => text) };
  }

  get #status(): Status {
    return this.#halted ?? this.#visit.status(this.#sentences);
  }

  get #isShaded(): boolean {
    return this.#terms?.skipped === null && this.#terms.shade;
  }

  #begin(ledger: Ledger): void {
    this.#visit = new Visit(ledger);
    this.#areTermsStale = true;
    this.#onBadge = "";
    this.#retry.cancel();
    this.#failures = 0;
    this.#halt({ kind: "checking" });
  }

  #halt(status: Status): void {
    this.#halted = status;
    this.#dwell.stop();
    void this.#show();
  }

  async #lookAtPage(): Promise<void> {
    // A tab in the background costs nothing. It only has to hear that shading was withdrawn.
    if (document.hidden && !(this.#isShaded && this.#areTermsStale)) return;
    if (!this.#visit.isCurrent) this.#begin(this.#visit.ledger.next(this.#sentences));
    const visit = this.#visit;
    const terms = await this.#currentTerms();
    if (!terms || terms.skipped) {
      this.#changes.stop();
      const status: Status = terms
        ? { kind: "skipped", reason: terms.skipped }
        : { kind: "troubled", trouble: "fault" };
      return this.#halt(status);
    }

    const started = performance.now();
    const blocks = await this.#scanner.scan(this.#changes.take());
    const hasPassword = await asksForPassword();
    const ended = performance.now();
    this.#restsUntil = ended + Math.min(REST_FACTOR * (ended - started), LONGEST_REST_MS);
    if (visit !== this.#visit) return;
    if (hasPassword) return this.#halt({ kind: "skipped", reason: "password" });

    this.#halted = undefined;
    this.#sentences = blocks.flatMap(({ sentences }) => sentences);
    this.#dwell.follow(blocks, terms.dwellMs);
    void this.#show();
    if (this.#failures === 0) void this.#judge();
  }

  async #currentTerms(): Promise<Terms | undefined> {
    if (isOrphaned()) return undefined;
    if (!this.#areTermsStale) return this.#terms;
    this.#areTermsStale = false;
    const reply = await ask({ type: "terms", visit: this.#visit.id, styled: this.#isShaded });
    if ("trouble" in reply) {
      this.#areTermsStale = true;
      return undefined;
    }
    this.#terms = reply.answer;
    return this.#terms;
  }

  async #haveJudged(): Promise<void> {
    if (this.#halted || document.hidden) return;
    if (await this.#visit.check(this.#sentences)) {
      this.#failures = 0;
    } else {
      const delayMs = RETRY_DELAYS_MS[this.#failures++];
      if (delayMs !== undefined) this.#retry.set(delayMs);
    }
    await this.#show();
  }

  async #record(sentences: readonly Sentence[]): Promise<void> {
    const visit = this.#visit;
    // Since the last look, a password field may have appeared or the route may have changed.
    if ((await asksForPassword()) || !visit.isCurrent) return this.#look();
    await visit.record(sentences);
    await this.#show();
  }

  async #showResult(): Promise<void> {
    const { ledger } = this.#visit;
    if (this.#halted || !this.#isShaded) this.#painter.clear();
    else await this.#painter.paint(this.#sentences, (sentence) => ledger.verdictOf(sentence));

    const status = this.#status;
    if (JSON.stringify(status) === this.#onBadge) return;
    this.#onBadge = JSON.stringify(status);
    await ask({ type: "status", status });
  }
}
