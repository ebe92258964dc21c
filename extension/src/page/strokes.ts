/** From verdicts to the highlights that show them legibly in a page's own colours. */

import { type Colours, canDim, dimmedInk, inkOnTint } from "../looks/inks";
import { CHANGED, dimmed, ink, lookOf } from "../looks/names";
import type { Shading, Verdict } from "../protocol";
import type { Paragraph } from "./blocks";
import { pace } from "./pacing";
import type { Stroke } from "./painter";
import { Palette } from "./palette";
import type { Piece } from "./passages";
import { rangeOf, type Span, shownParentOf } from "./spans";

interface Drawn {
  /** The look and style that the strokes were made for. */
  readonly key: string;
  readonly strokes: readonly Stroke[];
}

export class Shader {
  // A paragraph is a new object whenever its colours may have changed.
  readonly #drawn = new WeakMap<Paragraph, Map<Piece, Drawn>>();
  readonly #inks = new WeakMap<Colours, Map<string, string | undefined>>();

  async strokesOf(
    paragraphs: readonly Paragraph[],
    verdictOf: (piece: Piece) => Verdict | undefined,
    shading: Shading,
  ): Promise<Stroke[]> {
    const [strokes, palette] = [[] as Stroke[], new Palette()];
    for (const paragraph of paragraphs) {
      const known = this.#drawn.get(paragraph) ?? new Map<Piece, Drawn>();
      this.#drawn.set(paragraph, known);
      for (const { pieces } of paragraph.sentences) {
        await pace();
        for (const piece of pieces) {
          const verdict = verdictOf(piece);
          const look = verdict && lookOf(verdict, shading);
          if (!look) continue;
          const key = `${shading.style}/${look}`;
          let drawn = known.get(piece);
          if (drawn?.key !== key) {
            // Text that is faint already cannot recede, so it gets a tint in any style.
            const isDimmed =
              shading.style === "text" &&
              look !== CHANGED &&
              canDim(palette.coloursOf(paragraph.element));
            drawn = { key, strokes: this.#draw(piece.span, look, isDimmed, palette) };
            known.set(piece, drawn);
          }
          strokes.push(...drawn.strokes);
        }
      }
    }
    return strokes;
  }

  #draw(span: Span, look: string, isDimmed: boolean, palette: Palette): Stroke[] {
    const strokes = span.ranges.map((range) => ({ name: isDimmed ? dimmed(look) : look, range }));
    for (const [at, node] of span.nodes.entries()) {
      const parent = shownParentOf(node);
      const name = parent && this.#inkOf(palette.coloursOf(parent), look, isDimmed);
      if (!name) continue;
      const end = at === span.nodes.length - 1 ? span.end : node.length;
      strokes.push({ name, range: rangeOf(node, at === 0 ? span.start : 0, node, end) });
    }
    return strokes;
  }

  #inkOf(colours: Colours, look: string, isDimmed: boolean): string | undefined {
    const [known, key] = [this.#inks.get(colours) ?? new Map(), `${isDimmed}/${look}`];
    if (!known.has(key)) {
      const colour = (isDimmed ? dimmedInk : inkOnTint)(colours, look);
      this.#inks.set(colours, known.set(key, colour && ink(Uint8Array.from(colour).toHex())));
    }
    return known.get(key);
  }
}
