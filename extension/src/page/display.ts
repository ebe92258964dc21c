/** All that the page itself can see of the extension. Without consent, that is nothing. */

import { coalesced } from "../coalescing";
import { Delay } from "../pacing";
import type { Shading } from "../protocol";
import type { Paragraph } from "./blocks";
import { Flags } from "./flags";
import { Jumper } from "./jumps";
import type { Ledger } from "./ledger";
import type { Listing } from "./listings";
import { nearView } from "./nearby";
import { Painter, type Stroke } from "./painter";
import type { Sentence } from "./passages";
import { isInk, Rules } from "./rules";
import { Shader } from "./strokes";

// Chromium goes through every range whenever the page changes, at up to 8 µs each. These are
// some eighty screens of text, and thirty of links.
const MOST_LOOKS = 3_000;
const MOST_INKS = 1_000;
const SCROLL_MS = 100;

/** A page as it was last scanned. */
export interface Scan {
  readonly paragraphs: readonly Paragraph[];
  readonly sentences: readonly Sentence[];
  readonly listings: readonly Listing[];
}

export class Display {
  readonly flags = new Flags();
  readonly jumper = new Jumper();
  readonly #shader = new Shader();
  readonly #painter = new Painter();
  readonly #rules = new Rules();
  readonly #paint = coalesced(() => this.#paintNearView());
  readonly #scrolled = new Delay(this.#paint);
  readonly #onScroll = () => this.#scrolled.set(SCROLL_MS);
  #looks: readonly Stroke[] = [];
  #inks: readonly Stroke[] = [];
  #marks: readonly Stroke[] = [];

  async show({ paragraphs, listings }: Scan, ledger: Ledger, shading: Shading): Promise<void> {
    const shaded = await this.#shader.strokesOf(
      paragraphs,
      (one) => ledger.verdictOf(one),
      shading,
    );
    this.#looks = shaded.filter(({ name }) => !isInk(name));
    this.#inks = shaded.filter(({ name }) => isInk(name));
    this.#marks = [...this.flags.show(listings), ...this.jumper.strokes];
    const names = new Set([...shaded, ...this.#marks].map(({ name }) => name));
    // In turn, because each step of restyling a large page would go through the ranges again.
    await this.#rules.provide(names);
    await this.#paint();
  }

  async clear(): Promise<void> {
    this.flags.show([]);
    this.jumper.forget();
    [this.#looks, this.#inks, this.#marks] = [[], [], []];
    await this.#paint();
    await this.#rules.clear();
  }

  async #paintNearView(): Promise<void> {
    const near = [...nearView(this.#looks, MOST_LOOKS), ...nearView(this.#inks, MOST_INKS)];
    const isAll = near.length === this.#looks.length + this.#inks.length;
    // Capturing hears the scrolling of inner boxes, which does not bubble.
    (isAll ? removeEventListener : addEventListener)("scroll", this.#onScroll, { capture: true });
    await this.#painter.paint([...near, ...this.#marks]);
  }
}
