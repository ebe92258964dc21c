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
import { Rules } from "./rules";
import { inksOf, looksOf, type Shaded, Shader } from "./strokes";

// Chromium goes through every range whenever the page changes, at up to 8 µs each. So this many
// sentences are painted at a time, which is some eighty screens.
const MOST_PAINTED = 3_000;
// Inks follow a long jump a moment late. On a tint that is hardly seen, so few are worked out.
const MOST_INKED = { background: 150, text: 1_000 };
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
  #shaded: readonly Shaded[] = [];
  #marks: readonly Stroke[] = [];
  #mostInked = 0;

  async show({ paragraphs, listings }: Scan, ledger: Ledger, shading: Shading): Promise<void> {
    this.#shaded = await this.#shader.shade(paragraphs, (one) => ledger.verdictOf(one), shading);
    this.#marks = [...this.flags.show(listings), ...this.jumper.strokes];
    this.#mostInked = MOST_INKED[shading.style];
    await this.#paint();
  }

  async clear(): Promise<void> {
    this.flags.show([]);
    this.jumper.forget();
    [this.#shaded, this.#marks] = [[], []];
    await this.#paint();
    await this.#rules.clear();
  }

  async #paintNearView(): Promise<void> {
    const shaded = this.#shaded;
    const inked = nearView(shaded, this.#mostInked);
    const looks = looksOf(nearView(shaded, MOST_PAINTED));
    const strokes = [...looks, ...(await inksOf(inked)), ...this.#marks];
    // Capturing hears the scrolling of inner boxes, which does not bubble.
    const listen = inked === shaded ? removeEventListener : addEventListener;
    listen("scroll", this.#onScroll, { capture: true });
    // In turn, because each step of restyling a large page would go through the ranges again.
    await this.#rules.provide(new Set(strokes.map(({ name }) => name)));
    // Shading may have been withdrawn meanwhile.
    if (shaded === this.#shaded) await this.#painter.paint(strokes);
  }
}
