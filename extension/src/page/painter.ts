/** Shading with the Custom Highlight API, which changes nothing in the DOM. */

import { MAX_RULES } from "../protocol";
import { pace } from "./pacing";
import { ask } from "./worker";

export interface Stroke {
  /** One of looks/names.ts. */
  readonly name: string;
  readonly range: StaticRange;
}

interface Layer {
  readonly highlight: Highlight;
  ranges: Set<StaticRange>;
}

const RANGES_A_STEP = 64;

export class Painter {
  readonly #layers = new Map<string, Layer>();
  /** The names that the page's style sheet has rules for. */
  #styled: string[] = [];

  /** Add and remove ranges until just these are painted. With none, the page keeps no trace. */
  async paint(strokes: readonly Stroke[]): Promise<void> {
    const wanted = Map.groupBy(strokes, ({ name }) => name);
    for (const [name, { highlight }] of this.#layers) {
      if (wanted.has(name)) continue;
      // After an update, the new release's script may already have taken the name.
      if (CSS.highlights.get(name) === highlight) CSS.highlights.delete(name);
      this.#layers.delete(name);
    }
    const styling = this.#style([...wanted.keys()]);
    for (const [name, some] of wanted) await this.#update(this.#layer(name), some);
    await styling;
  }

  async #update(layer: Layer, strokes: readonly Stroke[]): Promise<void> {
    const { highlight, ranges: stale } = layer;
    const ranges = new Set<StaticRange>();
    for (const [at, { range }] of strokes.entries()) {
      if (at % RANGES_A_STEP === 0) await pace();
      if (!stale.delete(range)) highlight.add(range);
      ranges.add(range);
    }
    for (const range of stale) highlight.delete(range);
    layer.ranges = ranges;
  }

  #layer(name: string): Layer {
    let layer = this.#layers.get(name);
    if (!layer) {
      layer = { highlight: new Highlight(), ranges: new Set() };
      this.#layers.set(name, layer);
      CSS.highlights.set(name, layer.highlight);
    }
    return layer;
  }

  /** A new sheet restyles the whole page, so rules that fall out of use stay until one is needed. */
  async #style(names: readonly string[]): Promise<void> {
    // Inks are the only names that a page can have without number, and the least missed.
    const isInk = (name: string) => Number(name.startsWith("kidoku-ink"));
    const add = names.toSorted((one, other) => isInk(one) - isInk(other)).slice(0, MAX_RULES);
    const remove = this.#styled;
    const isEnough = add.length > 0 ? add.every((name) => remove.includes(name)) : !remove.length;
    if (!isEnough && "answer" in (await ask({ type: "rules", add, remove }))) this.#styled = add;
  }
}
