/** The colours in which a page shows its text, as far as computed style tells. */

import { BLACK, contrast, luminance, mix, type Rgb, WHITE } from "../looks/colours";
import type { Colours } from "../looks/inks";
import { shownParentOf } from "./spans";

// No page means its text to have less. It must lie on a picture, or on a box that is no ancestor.
const LEAST_PLAUSIBLE_CONTRAST = 2;
// Text brighter than this has more contrast on black than on white.
const MIDDLE_LUMINANCE = 0.18;
const INVERTS = /invert\((?:1|0\.[6-9])/;

type Ground = Omit<Colours, "text">;

interface Paint {
  readonly colour: Rgb;
  readonly alpha: number;
}

const parsed = new Map<string, Paint>();
let canvas: OffscreenCanvasRenderingContext2D | null = null;

/** It remembers what it reads, so make a new one whenever the page may have changed. */
export class Palette {
  readonly #grounds = new Map<Element, Ground>();
  readonly #colours = new Map<Element, Colours>();
  readonly #distinct = new Map<Ground, Map<string, Colours>>();

  /** The same object for all text of one colour on one ground. */
  coloursOf(element: Element): Colours {
    let colours = this.#colours.get(element);
    if (colours) return colours;
    const style = getComputedStyle(element);
    const ground = this.#groundOf(element, style);
    const name = style.color;
    const onGround = this.#distinct.get(ground) ?? new Map<string, Colours>();
    colours = onGround.get(name) ?? textOn(ground, name);
    this.#distinct.set(ground, onGround.set(name, colours));
    this.#colours.set(element, colours);
    return colours;
  }

  #groundOf(element: Element | null, computed?: CSSStyleDeclaration): Ground {
    if (!element) return { backdrop: WHITE, isInverted: false };
    let ground = this.#grounds.get(element);
    if (ground) return ground;
    const { backgroundColor, filter } = computed ?? getComputedStyle(element);
    const [{ colour, alpha }, inverts] = [parse(backgroundColor), INVERTS.test(filter)];
    ground = this.#groundOf(shownParentOf(element));
    if (alpha > 0 || inverts) {
      const backdrop = mix(ground.backdrop, colour, alpha);
      ground = { backdrop, isInverted: ground.isInverted !== inverts };
    }
    this.#grounds.set(element, ground);
    return ground;
  }
}

function textOn(ground: Ground, name: string): Colours {
  const { colour, alpha } = parse(name);
  const isPlausible = contrast(colour, ground.backdrop) >= LEAST_PLAUSIBLE_CONTRAST;
  const guess = luminance(colour) > MIDDLE_LUMINANCE ? mix(BLACK, WHITE, 0.1) : WHITE;
  const backdrop = isPlausible ? ground.backdrop : guess;
  return { text: mix(backdrop, colour, alpha), backdrop, isInverted: ground.isInverted };
}

function parse(name: string): Paint {
  const paint = parsed.get(name) ?? drawn(name);
  parsed.set(name, paint);
  return paint;
}

/** A computed colour may be in any of CSS's colour spaces. Drawing it converts them all. */
function drawn(name: string): Paint {
  canvas ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!canvas) throw new Error("The browser gave no canvas.");
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = name;
  canvas.fillRect(0, 0, 1, 1);
  const { data } = canvas.getImageData(0, 0, 1, 1);
  return { colour: [data[0] ?? 0, data[1] ?? 0, data[2] ?? 0], alpha: (data[3] ?? 0) / 255 };
}
