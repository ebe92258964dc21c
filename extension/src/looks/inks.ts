/** The colour to give text so that it recedes, or so that it stays legible on a tint. */

import { BLACK, contrast, inverse, luminance, mix, type Rgb, WHITE } from "./colours";
import { CHANGED, strengthOf } from "./names";

// WCAG's 4.5 for body text, and a little for rounding.
const LEAST_CONTRAST = 4.6;
// Text with less contrast than this would hardly change on its way down to the least.
const LEAST_TO_DIM = 7;
const STEPS = 64;

const READ_TINT = { colour: [122, 146, 184], alpha: 0.36 } as const;
const CHANGED_TINT = { colour: [255, 176, 0], alpha: 0.34 } as const;

export interface Colours {
  readonly text: Rgb;
  readonly backdrop: Rgb;
  /** Whether a filter inverts both before the reader sees them. */
  readonly isInverted: boolean;
}

/** Translucent, so that it suits light and dark pages alike. */
export function tintOf(look: string): { colour: Rgb; alpha: number } {
  if (look === CHANGED) return CHANGED_TINT;
  return { colour: READ_TINT.colour, alpha: READ_TINT.alpha * strengthOf(look) };
}

export function canDim(colours: Colours): boolean {
  return seenContrast(colours) >= LEAST_TO_DIM;
}

/** Undefined when the text has no contrast to spare. */
export function dimmedInk(colours: Colours, look: string): Rgb | undefined {
  const own = seenContrast(colours);
  // The eye hardly notices the first steps down from a high contrast, so they are taken quickly.
  const wanted = own * (LEAST_CONTRAST / own) ** Math.sqrt(strengthOf(look));
  if (own <= LEAST_CONTRAST) return undefined;
  return firstWith(wanted, { ...colours, text: colours.backdrop }, colours.text);
}

/** Undefined when the text is legible on the tint as it is, or as legible as it was without. */
export function inkOnTint(colours: Colours, look: string): Rgb | undefined {
  const { colour, alpha } = tintOf(look);
  const tinted = { ...colours, backdrop: mix(colours.backdrop, colour, alpha) };
  const wanted = Math.min(LEAST_CONTRAST, seenContrast(colours));
  if (seenContrast(tinted) >= wanted) return undefined;
  const isLight = luminance(colours.text) > luminance(colours.backdrop);
  return (
    firstWith(wanted, tinted, isLight ? WHITE : BLACK) ??
    firstWith(wanted, tinted, isLight ? BLACK : WHITE)
  );
}

/** The first colour on the way from the text's to `end` that has this much contrast. */
function firstWith(wanted: number, colours: Colours, end: Rgb): Rgb | undefined {
  const way = Array.from({ length: STEPS + 1 }, (_, step) => mix(colours.text, end, step / STEPS));
  return way.find((text) => seenContrast({ ...colours, text }) >= wanted);
}

function seenContrast({ text, backdrop, isInverted }: Colours): number {
  return isInverted ? contrast(inverse(text), inverse(backdrop)) : contrast(text, backdrop);
}
