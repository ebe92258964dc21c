/** Shading with the Custom Highlight API, which changes nothing in the DOM. */

import { pace } from "../pacing";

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

  /** Add and remove ranges until just these are painted. */
  async paint(strokes: readonly Stroke[]): Promise<void> {
    const wanted = Map.groupBy(strokes, ({ name }) => name);
    for (const [name, { highlight }] of this.#layers) {
      if (wanted.has(name)) continue;
      // After an update, the new release's script may already have taken the name.
      if (CSS.highlights.get(name) === highlight) CSS.highlights.delete(name);
      this.#layers.delete(name);
    }
    for (const [name, some] of wanted) await this.#update(this.#layer(name), some);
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
    }
    // A page that has highlights of its own may clear them all.
    if (CSS.highlights.get(name) !== layer.highlight) CSS.highlights.set(name, layer.highlight);
    return layer;
  }
}
