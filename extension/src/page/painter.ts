/** Shading with the Custom Highlight API, which changes nothing in the DOM. */

import type { Verdict } from "../protocol";
import { pace } from "./pacing";
import type { Sentence } from "./passages";

/** public/shading.css gives each its look. */
const NAMES = {
  exact: "kidoku-read",
  similar: "kidoku-read-similar",
  changed: "kidoku-changed",
} as const;

export class Painter {
  readonly #highlights = new Map<string, Highlight>();
  #painted = new Map<Sentence, Highlight>();

  /** Add and remove ranges until just these sentences are painted. */
  async paint(
    sentences: readonly Sentence[],
    verdictOf: (sentence: Sentence) => Verdict | undefined,
  ): Promise<void> {
    const earlier = this.#painted;
    const painted = new Map<Sentence, Highlight>();
    for (const sentence of sentences) {
      await pace();
      const verdict = verdictOf(sentence);
      if (!verdict || verdict === "new") continue;
      const highlight = this.#highlight(NAMES[verdict]);
      if (earlier.get(sentence) !== highlight) highlight.add(sentence.range);
      painted.set(sentence, highlight);
    }
    for (const [sentence, highlight] of earlier) {
      if (painted.get(sentence) !== highlight) highlight.delete(sentence.range);
    }
    this.#painted = painted;
  }

  clear(): void {
    for (const [name, highlight] of this.#highlights) {
      // After an update, the new release's script may already have taken the name.
      if (CSS.highlights.get(name) === highlight) CSS.highlights.delete(name);
    }
    this.#highlights.clear();
    this.#painted = new Map();
  }

  #highlight(name: string): Highlight {
    let highlight = this.#highlights.get(name);
    if (!highlight) {
      highlight = new Highlight();
      this.#highlights.set(name, highlight);
      CSS.highlights.set(name, highlight);
    }
    return highlight;
  }
}
