/** Whether a reader can see a sentence right now. */

import { pace } from "../pacing";
import type { Sentence } from "./passages";
import { isEditable } from "./roles";
import { type Span, shownParentOf } from "./spans";

export const IS_TOP = window === window.top;

// In UTF-16 units: enough to hold an astral character, or a letter and its accent.
const EDGE_LENGTH = 2;
// Behind a layer more opaque than this, such as a dialog's backdrop, text is not being read.
const MOST_SEE_THROUGH_ALPHA = 0.3;
const OPAQUE_TAGS = /^(?:img|video|canvas|iframe)$/;
const SHOWN = { opacityProperty: true, visibilityProperty: true, contentVisibilityAuto: true };

type Ends = Pick<StaticRange, "startContainer" | "startOffset" | "endContainer" | "endOffset">;

/** The middle of a sentence's first or last characters, and the element that holds them. */
export interface Spot {
  readonly element: Element;
  readonly x: number;
  readonly y: number;
}

export type View = Pick<DOMRect, "top" | "right" | "bottom" | "left">;

let ruler: Range | undefined;

/** The part of the viewport in which an element's text can be seen. */
export async function viewOf(element: Element): Promise<View> {
  if (IS_TOP) return { top: 0, right: innerWidth, bottom: innerHeight, left: 0 };
  // A frame may be partly scrolled out of its page, which only an intersection observer can tell.
  const { promise, resolve } = Promise.withResolvers<View>();
  const observer = new IntersectionObserver(([entry]) => entry && resolve(entry.intersectionRect));
  observer.observe(element);
  return promise.finally(() => observer.disconnect());
}

/**
 * Those of a block's sentences that begin and end inside the view. The run is halved until it
 * is out of sight or a single sentence, since one block can be a whole book.
 */
export async function withinView(run: readonly Sentence[], view: View): Promise<Sentence[]> {
  await pace();
  const [first, last] = [run[0]?.span.ranges[0], run.at(-1)?.span.ranges.at(-1)];
  if (!first || !last) return [];
  if (run.length === 1) {
    return run.filter(({ span }) => spotsOf(span).every((spot) => isInView(spot, view)));
  }

  const { startContainer, startOffset } = first;
  const { endContainer, endOffset } = last;
  const ends = { startContainer, startOffset, endContainer, endOffset };
  // A range collapses if its ends are in different trees, or slots have shown them out of order.
  const box = measure(ends, (range) => !range.collapsed && range.getBoundingClientRect());
  if (box && isOutside(box, view)) return [];
  const half = run.length >> 1;
  return [
    ...(await withinView(run.slice(0, half), view)),
    ...(await withinView(run.slice(half), view)),
  ];
}

/** Whether both ends are drawn, and neither clipped nor covered. This takes hit tests, so is dear. */
export function isExposed({ span }: Sentence): boolean {
  return spotsOf(span).every(isSpotExposed);
}

export function isSpotExposed(spot: Spot | undefined): boolean {
  if (!spot || isEditable(spot.element) || !spot.element.checkVisibility(SHOWN)) return false;
  const root = spot.element.getRootNode() as Document | ShadowRoot;
  const layers = root.elementsFromPoint(spot.x, spot.y);
  const depth = layers.indexOf(spot.element);
  const covers = (layer: Element) => !layer.contains(spot.element) && isOpaque(layer);
  return depth >= 0 && !layers.slice(0, depth).some(covers);
}

export function spotAtStart({ nodes, start }: Span): Spot | undefined {
  return spotOf(nodes[0], start, start + EDGE_LENGTH, 0);
}

function spotsOf(span: Span): (Spot | undefined)[] {
  return [spotAtStart(span), spotOf(span.nodes.at(-1), span.end - EDGE_LENGTH, span.end, -1)];
}

function spotOf(
  node: Text | undefined,
  start: number,
  end: number,
  line: 0 | -1,
): Spot | undefined {
  if (!node) return undefined;
  const ends = {
    startContainer: node,
    startOffset: Math.max(start, 0),
    endContainer: node,
    endOffset: Math.min(end, node.length),
  };
  const box = measure(ends, (range) => Array.from(range.getClientRects()).at(line));
  let element = shownParentOf(node);
  while (element && getComputedStyle(element).display === "contents") {
    element = shownParentOf(element);
  }
  if (!element || !box?.height) return undefined;
  return { element, x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

function isInView(spot: Spot | undefined, { top, right, bottom, left }: View): boolean {
  return !!spot && spot.x >= left && spot.x < right && spot.y >= top && spot.y < bottom;
}

function isOutside(box: View, { top, right, bottom, left }: View): boolean {
  return box.bottom < top || box.top > bottom || box.right < left || box.left > right;
}

/** Undefined when the page has shortened a node since it was scanned. */
function measure<Result>(ends: Ends, read: (range: Range) => Result): Result | undefined {
  // Only a live range can be measured. One is shared, and parked where no edit has to update it.
  ruler ??= new Range();
  try {
    ruler.setStart(ends.startContainer, ends.startOffset);
    ruler.setEnd(ends.endContainer, ends.endOffset);
    return read(ruler);
  } catch {
    return undefined;
  } finally {
    ruler.setStart(document, 0);
    ruler.collapse(true);
  }
}

function isOpaque(layer: Element): boolean {
  if (!layer.checkVisibility(SHOWN)) return false;
  const style = getComputedStyle(layer);
  // A computed colour is "rgba(r, g, b, a)" or "space(… / a)", and has no alpha when it is opaque.
  const alpha = /(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(style.backgroundColor)?.[1] ?? 1;
  return (
    Number(alpha) * Number(style.opacity) > MOST_SEE_THROUGH_ALPHA ||
    style.backgroundImage !== "none" ||
    style.backdropFilter !== "none" ||
    OPAQUE_TAGS.test(layer.localName)
  );
}
