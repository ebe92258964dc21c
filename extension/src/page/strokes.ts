/** From verdicts to the highlights that show them legibly in a page's own colours. */

import { type Colours, canDim, dimmedInk, inkOnTint } from "../looks/inks";
import { CHANGED, dimmed, ink, lookOf } from "../looks/names";
import { isSliceSpent, pace } from "../pacing";
import type { Shading, Verdict } from "../protocol";
import type { Paragraph } from "./blocks";
import type { Stroke } from "./painter";
import { Palette } from "./palette";
import type { Piece } from "./passages";
import { rangeOf, type Span } from "./spans";

/** One look, as a tint or by dimming. */
class Pen {
  readonly #name: string;
  readonly #inkFor: (colours: Colours) => ReturnType<typeof inkOnTint>;
  readonly #inks = new WeakMap<Colours, string>();

  constructor(look: string, dims: boolean) {
    this.#name = dims ? dimmed(look) : look;
    this.#inkFor = (colours) => (dims ? dimmedInk : inkOnTint)(colours, look);
  }

  draw({ ranges, nodes, parents, start, end }: Span, palette: Palette): Stroke[] {
    const strokes = ranges.map((range) => ({ name: this.#name, range }));
    nodes.forEach((node, at) => {
      const name = this.#inkOf(palette.coloursOf(parents[at] as Element));
      if (!name) return;
      const last = at === nodes.length - 1 ? end : node.length;
      strokes.push({ name, range: rangeOf(node, at === 0 ? start : 0, node, last) });
    });
    return strokes;
  }

  /** Empty for text that keeps its own colour. */
  #inkOf(colours: Colours): string {
    let name = this.#inks.get(colours);
    if (name === undefined) {
      const colour = this.#inkFor(colours);
      name = colour ? ink(Uint8Array.from(colour).toHex()) : "";
      this.#inks.set(colours, name);
    }
    return name;
  }
}

type Drawn = Map<Piece, { readonly pen: Pen; readonly strokes: readonly Stroke[] }>;

export class Shader {
  // A paragraph is a new object whenever its colours may have changed.
  readonly #drawn = new WeakMap<Paragraph, Drawn>();
  readonly #tinting = new Map<string, Pen>();
  readonly #dimming = new Map<string, Pen>();

  async strokesOf(
    paragraphs: readonly Paragraph[],
    verdictOf: (piece: Piece) => Verdict | undefined,
    shading: Shading,
  ): Promise<Stroke[]> {
    const [strokes, palette] = [[] as Stroke[], new Palette()];
    for (const paragraph of paragraphs) {
      const known: Drawn = this.#drawn.get(paragraph) ?? new Map();
      this.#drawn.set(paragraph, known);
      // Text that is faint already cannot recede, so it gets a tint in any style.
      const dims = shading.style === "text" && canDim(palette.coloursOf(paragraph.element));
      for (const { pieces } of paragraph.sentences) {
        if (isSliceSpent()) await pace();
        for (const piece of pieces) {
          const verdict = verdictOf(piece);
          const look = verdict && lookOf(verdict, shading);
          if (!look) continue;
          const pen = this.#penFor(look, dims && look !== CHANGED);
          let drawn = known.get(piece);
          if (drawn?.pen !== pen) {
            drawn = { pen, strokes: pen.draw(piece.span, palette) };
            known.set(piece, drawn);
          }
          for (const stroke of drawn.strokes) strokes.push(stroke);
        }
      }
    }
    return strokes;
  }

  #penFor(look: string, dims: boolean): Pen {
    const pens = dims ? this.#dimming : this.#tinting;
    const pen = pens.get(look) ?? new Pen(look, dims);
    pens.set(look, pen);
    return pen;
  }
}
