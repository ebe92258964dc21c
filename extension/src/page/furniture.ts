/** Navigation, footers and the like, by the selectors that the Python package loads too. */

import selectors from "../../../chalicelib/text/furniture.json";
import { BLOCK_TAGS } from "../text/scheme";

const ALWAYS = selectors.always.join();
const LIKELY = selectors.likely.join();
const CONTENT = selectors.content.join();

export function isFurniture(element: Element): boolean {
  if (!BLOCK_TAGS.has(element.localName) || element.localName === "body") return false;
  const matches = (selector: string): boolean => element.matches(selector);
  return matches(ALWAYS) || (matches(LIKELY) && !element.querySelector(CONTENT));
}
