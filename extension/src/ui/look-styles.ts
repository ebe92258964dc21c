/** The CSS of a look on the extension's own pages, where font size can be a style too. */

import type { Preferences } from "../device/settings";
import { type Colours, dimmedInk, inkOnTint } from "../looks/inks";
import { CHANGED, strengthOf } from "../looks/names";
import { declarationsOf } from "../looks/rules";

export type Style = Preferences["readerStyle"];

/** `--ink` on `--card` in theme.css, light and then dark. */
const SCHEMES: readonly Colours[] = [
  { text: [29, 35, 44], backdrop: [255, 255, 255], isInverted: false },
  { text: [232, 235, 240], backdrop: [30, 34, 41], isInverted: false },
];
// Of the reader view's 18 pixels this leaves 12, the least that still reads well.
const MOST_SHRINKAGE = 1 / 3;

export function declarationsIn(style: Style, look: string): string {
  if (style === "background" || look === CHANGED) {
    return `${declarationsOf(look)} ${colour((scheme) => inkOnTint(scheme, look))}`;
  }
  if (style === "text") return colour((scheme) => dimmedInk(scheme, look));
  return `font-size: ${(1 - MOST_SHRINKAGE * strengthOf(look)).toFixed(3)}em;`;
}

function colour(inkOf: (scheme: Colours) => Colours["text"] | undefined): string {
  const inks = SCHEMES.map((scheme) => `rgb(${(inkOf(scheme) ?? scheme.text).join(" ")})`);
  return `color: light-dark(${inks.join(", ")});`;
}
