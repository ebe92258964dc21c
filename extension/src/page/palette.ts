/** The colours in which a page shows its text, as far as computed style tells. */

import { contrast, mix, type Rgb, WHITE } from "../looks/colours";
import type { Colours } from "../looks/inks";
import { shownParentOf } from "./spans";

// Text with less either has no legibility to keep, or lies on something other than its ancestors.
const LEAST_PLAUSIBLE_CONTRAST = 4.5;
const DARK_CANVAS: Rgb = [18, 18, 18];
const INVERTS = /invert\((?:1|0\.[6-9])/;

interface Ground {
  /** Undefined on a picture or a gradient. */
  readonly backdrop: Rgb | undefined;
  readonly isInverted: boolean;
}

interface Paint {
  readonly colour: Rgb;
  readonly alpha: number;
}

const parsed = new Map<string, Paint>();
let canvas: OffscreenCanvasRenderingContext2D | null = null;

/** It remembers what it reads, so make a new one whenever the page may have changed. */
export class Palette {
  readonly #grounds = new Map<Element, Ground>();
  readonly #colours = new Map<Element, Colours | null>();
  readonly #distinct = new Map<Ground, Map<string, Colours | null>>();

  /** The same object for all text of one colour on one ground. Null when the ground is in doubt. */
  coloursOf(element: Element): Colours | null {
    let colours = this.#colours.get(element);
    if (colours !== undefined) return colours;
    const style = getComputedStyle(element);
    const ground = this.#groundOf(element, style);
    const name = style.color;
    const onGround = this.#distinct.get(ground) ?? new Map<string, Colours | null>();
    colours = onGround.get(name) ?? textOn(ground, name);
    this.#distinct.set(ground, onGround.set(name, colours));
    this.#colours.set(element, colours);
    return colours;
  }

  #groundOf(element: Element | null, computed?: CSSStyleDeclaration): Ground {
    if (!element) return { backdrop: isSchemeDark() ? DARK_CANVAS : WHITE, isInverted: false };
    let ground = this.#grounds.get(element);
    if (ground) return ground;
    const { backgroundColor, backgroundImage, filter } = computed ?? getComputedStyle(element);
    const [{ colour, alpha }, inverts] = [parse(backgroundColor), INVERTS.test(filter)];
    ground = this.#groundOf(shownParentOf(element));
    const hasPicture = backgroundImage !== "none";
    if (alpha > 0 || inverts || hasPicture) {
      const below = alpha === 1 ? colour : ground.backdrop;
      const backdrop = below && !hasPicture ? mix(below, colour, alpha) : undefined;
      ground = { backdrop, isInverted: ground.isInverted !== inverts };
    }
    this.#grounds.set(element, ground);
    return ground;
  }
}

function isSchemeDark(): boolean {
  const styled = getComputedStyle(document.documentElement).colorScheme;
  const declared = document.querySelector("meta[name=color-scheme i]")?.getAttribute("content");
  const schemes = styled === "normal" ? (declared ?? "") : styled;
  const prefersDark = () => matchMedia("(prefers-color-scheme: dark)").matches;
  return schemes.includes("dark") && (!schemes.includes("light") || prefersDark());
}

function textOn({ backdrop, isInverted }: Ground, name: string): Colours | null {
  if (!backdrop) return null;
  const { colour, alpha } = parse(name);
  const text = mix(backdrop, colour, alpha);
  return contrast(text, backdrop) < LEAST_PLAUSIBLE_CONTRAST
    ? null
    : { text, backdrop, isInverted };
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
