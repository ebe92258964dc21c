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
  readonly name: string;
  readonly #inkFor: (colours: Colours) => ReturnType<typeof inkOnTint>;
  readonly #inks = new WeakMap<Colours, string>();

  constructor(look: string, dims: boolean) {
    this.name = dims ? dimmed(look) : look;
    this.#inkFor = (colours) => (dims ? dimmedInk : inkOnTint)(colours, look);
  }

  /** Empty for text that keeps its own colour. */
  inkOn(colours: Colours | null): string {
    if (!colours) return "";
    let name = this.#inks.get(colours);
    if (name === undefined) {
      const colour = this.#inkFor(colours);
      name = colour ? ink(Uint8Array.from(colour).toHex()) : "";
      this.#inks.set(colours, name);
    }
    return name;
  }
}

/** A piece of text that has a look. */
export interface Shaded {
  readonly span: Span;
  readonly look: string;
  readonly style: Shading["style"];
  readonly pen: Pen;
  inks?: readonly Stroke[];
}

export class Shader {
  // A paragraph is a new object whenever its colours may have changed.
  readonly #known = new WeakMap<Paragraph, Map<Piece, Shaded>>();
  readonly #tinting = new Map<string, Pen>();
  readonly #dimming = new Map<string, Pen>();

  /** In the order of reading. */
  async shade(
    paragraphs: readonly Paragraph[],
    verdictOf: (piece: Piece) => Verdict | undefined,
    shading: Shading,
  ): Promise<Shaded[]> {
    const [all, palette, { style }] = [[] as Shaded[], new Palette(), shading];
    for (const paragraph of paragraphs) {
      if (isSliceSpent()) await pace();
      const known = this.#known.get(paragraph) ?? new Map<Piece, Shaded>();
      this.#known.set(paragraph, known);
      for (const { pieces } of paragraph.sentences) {
        for (const piece of pieces) {
          const verdict = verdictOf(piece);
          const look = verdict && lookOf(verdict, shading);
          if (!look) continue;
          let shaded = known.get(piece);
          if (shaded?.look !== look || shaded.style !== style) {
            const dims =
              style === "text" && look !== CHANGED && (await canRecede(piece.span, palette));
            shaded = { span: piece.span, look, style, pen: this.#penFor(look, dims) };
            known.set(piece, shaded);
          }
          all.push(shaded);
        }
      }
    }
    return all;
  }

  #penFor(look: string, dims: boolean): Pen {
    const pens = dims ? this.#dimming : this.#tinting;
    const pen = pens.get(look) ?? new Pen(look, dims);
    pens.set(look, pen);
    return pen;
  }
}

/** Text that is mostly faint already, or on a picture, cannot. It gets a tint in any style. */
async function canRecede({ nodes, parents }: Span, palette: Palette): Promise<boolean> {
  await pace();
  const lengths = nodes.map(({ data }) => data.trim().length);
  const longest = lengths.indexOf(lengths.reduce((most, length) => Math.max(most, length)));
  const colours = palette.coloursOf(parents[longest] as Element);
  return !!colours && canDim(colours);
}

export function looksOf(shaded: readonly Shaded[]): Stroke[] {
  return shaded.flatMap(({ span, pen: { name } }) => span.ranges.map((range) => ({ name, range })));
}

/** Dear, because it reads the style of each element. */
export async function inksOf(shaded: readonly Shaded[]): Promise<Stroke[]> {
  const palette = new Palette();
  for (const one of shaded) {
    if (isSliceSpent()) await pace();
    const { nodes, parents, start, end } = one.span;
    one.inks ??= nodes.flatMap((node, at) => {
      const name = one.pen.inkOn(palette.coloursOf(parents[at] as Element));
      const [from, to] = [at === 0 ? start : 0, at === nodes.length - 1 ? end : node.length];
      return name ? [{ name, range: rangeOf(node, from, node, to) }] : [];
    });
  }
  return shaded.flatMap(({ inks }) => inks ?? []);
}
