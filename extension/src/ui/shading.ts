/**
 * Shaded text on the extension's own pages. Each span names both its looks, and the element around
 * them names the style, so that a change of style rewrites one attribute however long the text is.
 */

import { READER_STYLES } from "../device/settings";
import { lookOf } from "../looks/names";
import type { Verdict } from "../protocol";
import { strings } from "../strings";
import { element } from "./elements";
import { declarationsIn, type Style } from "./look-styles";

const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [sheet];
const defined = new Set<string>();

export function shadedText(text: string, verdict: Verdict): HTMLElement {
  const span = element("span", { className: verdict.state }, text);
  for (const graded of [false, true]) {
    const look = lookOf(verdict, { graded });
    if (!look) continue;
    span.dataset[gradingOf(graded)] = look;
    define(look, gradingOf(graded));
  }
  return span;
}

/** With null, the text inside `container` is plain. */
export function shadeWithin(
  container: HTMLElement,
  shading: { readonly style: Style; readonly graded: boolean } | null,
): void {
  if (shading) container.dataset.shading = `${shading.style} ${gradingOf(shading.graded)}`;
  else delete container.dataset.shading;
}

export function legend(): HTMLElement {
  const { exact, similar, changed, fresh } = strings.looks;
  const samples = [
    shadedText(exact, { state: "read", exact: true, similarity: 1 }),
    shadedText(similar, { state: "read", exact: false, similarity: 0.8 }),
    shadedText(changed, { state: "changed", exact: false, similarity: 0.8 }),
    fresh,
  ];
  return element("ul", { className: "legend" }, ...samples.map((one) => element("li", {}, one)));
}

function gradingOf(graded: boolean): string {
  return graded ? "graded" : "threshold";
}

function define(look: string, grading: string): void {
  const selector = `[data-${grading}="${look}"]`;
  if (defined.has(selector)) return;
  defined.add(selector);
  for (const style of READER_STYLES) {
    const within = `[data-shading="${style} ${grading}"]`;
    sheet.insertRule(`${within} ${selector} { ${declarationsIn(style, look)} }`);
  }
}
