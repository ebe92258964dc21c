/** Noticing which sentences stay in view, in a focused tab, for long enough to be read. */

import { coalesced } from "../coalescing";
import { Delay, pace } from "../pacing";
import type { Paragraph } from "./blocks";
import type { Sentence } from "./passages";
import { IS_TOP, isExposed, viewOf, withinView } from "./sight";

// How often the view is sampled while an unread sentence is in it. At other times no timer runs.
const SAMPLE_MS = 250;
// After any of these, other text may be in view.
const STIRS = ["scroll", "focus", "click", "keyup", "transitionend", "animationend"];
const INTERRUPTIONS = ["blur", "visibilitychange"];
// A frame does not hear its page scroll, so it has to notice each step of a block into view.
const THRESHOLDS = IS_TOP ? [0] : Array.from({ length: 21 }, (_, step) => step / 20);

export interface DwellListener {
  isUnread(sentence: Sentence): boolean;
  /** Returns false if they could not be recorded, and then nothing is tried until the next stir. */
  onRead(sentences: Sentence[]): Promise<boolean>;
}

export class DwellWatcher {
  readonly #listener: DwellListener;
  readonly #sample = coalesced(() => this.#takeSample());
  readonly #nextSample = new Delay(this.#sample);
  readonly #observer = new IntersectionObserver((entries) => this.#noteNear(entries), {
    threshold: THRESHOLDS,
  });
  #watching: AbortController | undefined;
  #blocks = new Map<Element, Paragraph[]>();
  readonly #near = new Set<Element>();
  /** When each sentence came into view, by its text, so that a re-render does not restart it. */
  #since = new Map<string, number>();
  #dwellMs = 0;

  constructor(listener: DwellListener) {
    this.#listener = listener;
  }

  follow(paragraphs: readonly Paragraph[], dwellMs: number): void {
    if (!this.#watching) this.#start();
    const earlier = this.#blocks;
    const judged = paragraphs.filter(({ sentences }) => sentences.length > 0);
    this.#blocks = Map.groupBy(judged, ({ element }) => element);
    this.#dwellMs = dwellMs;
    for (const element of earlier.keys()) {
      if (this.#blocks.has(element)) continue;
      this.#observer.unobserve(element);
      this.#near.delete(element);
    }
    for (const { element, isBoxed } of judged) {
      if (!isBoxed) this.#near.add(element);
      if (!earlier.has(element)) this.#observer.observe(element);
    }
    this.#nextSample.set(0);
  }

  stop(): void {
    this.#watching?.abort();
    this.#watching = undefined;
    this.#observer.disconnect();
    this.#nextSample.cancel();
    this.#blocks = new Map();
    this.#near.clear();
    this.#since = new Map();
  }

  #start(): void {
    this.#watching = new AbortController();
    // Capturing hears the scrolling of inner boxes, which does not bubble.
    const options = { capture: true, passive: true, signal: this.#watching.signal };
    const stir = () => this.#nextSample.set(SAMPLE_MS);
    const interrupt = () => {
      if (!isAttended()) this.#since = new Map();
      stir();
    };
    for (const type of STIRS) addEventListener(type, stir, options);
    for (const type of INTERRUPTIONS) addEventListener(type, interrupt, options);
  }

  #noteNear(entries: readonly IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) this.#near.add(target);
      else if (this.#blocks.get(target)?.[0]?.isBoxed) this.#near.delete(target);
    }
    this.#nextSample.set(SAMPLE_MS);
  }

  async #takeSample(): Promise<void> {
    const earlier = this.#since;
    const since = new Map<string, number>();
    const read: Sentence[] = [];
    const inViewport = isAttended() ? await this.#unreadInViewport() : [];
    // One time for all, so that sentences which came into view together make one recording.
    const now = performance.now();
    for (const sentence of inViewport) {
      await pace();
      const began = earlier.get(sentence.text);
      const isDue = began !== undefined && now - began >= this.#dwellMs;
      // Hit tests are kept for the start and the end of a dwell.
      if ((began === undefined || isDue) && !isExposed(sentence)) continue;
      if (isDue) read.push(sentence);
      else since.set(sentence.text, began ?? now);
    }
    // The tab lost focus, or the visit ended, while this sample was being taken.
    if (this.#since !== earlier) return;
    this.#since = since;
    if (since.size > 0) this.#nextSample.set(SAMPLE_MS);
    if (read.length > 0 && !(await this.#listener.onRead(read))) {
      this.#since = new Map();
      this.#nextSample.cancel();
    }
  }

  async #unreadInViewport(): Promise<Sentence[]> {
    const views = [...this.#near].flatMap((element) => {
      const paragraphs = this.#blocks.get(element) ?? [];
      const unread = paragraphs
        .flatMap(({ sentences }) => sentences)
        .filter(this.#listener.isUnread);
      const box = paragraphs[0]?.isBoxed ? element : document.documentElement;
      return unread.length > 0 ? [{ unread, view: viewOf(box) }] : [];
    });
    const found: Sentence[] = [];
    for (const { unread, view } of views) found.push(...(await withinView(unread, await view)));
    return found;
  }
}

/** A frame seldom has the focus itself, so the worker asks its page before it records. */
export function isAttended(): boolean {
  return !document.hidden && (!IS_TOP || document.hasFocus());
}
