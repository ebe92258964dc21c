/** The element for a paragraph. The page only chooses from this table: none of its markup is used. */

import type { ExaminedParagraph } from "../reading/examination";
import { element } from "../ui/elements";

// One level down, because the view has a heading of its own.
const TAGS = new Map<string, keyof HTMLElementTagNameMap>([
  ["h1", "h2"],
  ["h2", "h3"],
  ["h3", "h4"],
  ["h4", "h5"],
  ["h5", "h6"],
  ["h6", "h6"],
  ["li", "li"],
  ["blockquote", "blockquote"],
  ["pre", "pre"],
]);

export function blockFor({ tag, language }: ExaminedParagraph): HTMLElement {
  return element(TAGS.get(tag) ?? "p", { dir: "auto", lang: canonical(language) });
}

/** List items that follow each other share a list. */
export function appendBlock(parent: HTMLElement, block: HTMLElement): void {
  if (block.localName !== "li") parent.append(block);
  else if (parent.lastElementChild?.localName === "ul") parent.lastElementChild.append(block);
  else parent.append(element("ul", {}, block));
}

/** Empty, which HTML reads as unknown, for what is no language tag. */
function canonical(language: string): string {
  try {
    return Intl.getCanonicalLocales(language.replaceAll("_", "-"))[0] ?? "";
  } catch {
    return "";
  }
}
