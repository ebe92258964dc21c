/**
 * The part that an element plays in a page's text. Tags decide as in chalicelib/text/markup.py, so
 * that both cut a page alike, and computed style decides where the browser knows better.
 */

import { tidy } from "../text/folding";
import { BLOCK_TAGS, UNSEEN_TAGS } from "../text/scheme";

// "[3]", "[a]" or "[citation needed]" in a superscript is a note about the sentence.
const NOTE = /^(?:\[[^[\]]{1,30}\])+$/u;
const INLINE_DISPLAY = /^(?:inline|contents|ruby)/;
const KEEPS_LINE_BREAKS = /^(?:preserve|preserve-breaks|break-spaces)$/;

export type Role = "unseen" | "line-break" | "inline" | "block";

/** `inInlineBox` is true within a box such as an inline-flex link, whose items compute as blocks. */
export function roleOf(element: Element, style: CSSStyleDeclaration, inInlineBox: boolean): Role {
  if (isUnseen(element, style) || isEditable(element)) return "unseen";
  const tag = element.localName;
  if (tag === "br") return "line-break";
  // Scripts put an inline `div` in the middle of a sentence, for a mention or a hover card.
  if (BLOCK_TAGS.has(tag)) return tag === "div" && style.display === "inline" ? "inline" : "block";
  // A float computes as a block, but a drop cap belongs to its word.
  const isInFlow = style.float === "none" && style.position !== "absolute";
  return isInFlow && !inInlineBox && !INLINE_DISPLAY.test(style.display) ? "block" : "inline";
}

export function isEditable(element: Element): boolean {
  return (
    (element instanceof HTMLElement && element.isContentEditable) || element.role === "textbox"
  );
}

export function keepsLineBreaks(style: CSSStyleDeclaration): boolean {
  return KEEPS_LINE_BREAKS.test(style.whiteSpaceCollapse);
}

/** Closed shadow roots are left alone: other extensions keep their own interface in them. */
export function shownChildrenOf(element: Element): Iterable<Node> {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (slotted.length > 0) return slotted;
  // A closed `details` shows only its summary, though the rest computes as visible.
  const isClosed = element instanceof HTMLDetailsElement && !element.open;
  return isClosed ? element.querySelectorAll(":scope > summary") : element.childNodes;
}

function isUnseen(element: Element, style: CSSStyleDeclaration): boolean {
  return (
    UNSEEN_TAGS.has(element.localName) ||
    style.display === "none" ||
    style.contentVisibility === "hidden" ||
    isForScreenReaders(style) ||
    (element.localName === "sup" && NOTE.test(tidy(element.textContent)))
  );
}

function isForScreenReaders(style: CSSStyleDeclaration): boolean {
  if (style.position !== "absolute" || style.overflow === "visible") return false;
  return Number.parseFloat(style.width) <= 1;
}
