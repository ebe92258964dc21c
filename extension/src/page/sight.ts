/** Whether a reader can see a sentence right now. */

import { pace } from "./pacing";
import type { Sentence } from "./passages";
import { isEditable } from "./roles";

// In UTF-16 units: enough to hold an astral character, or a letter and its accent.
const EDGE_LENGTH = 2;
// Behind a layer more opaque than this, such as a dialog's backdrop, text is not being read.
const MOST_SEE_THROUGH_ALPHA = 0.3;
const OPAQUE_TAGS = /^(?:img|video|canvas|iframe)$/;
const SHOWN = { opacityProperty: true, visibilityProperty: true, contentVisibilityAuto: true };

type Ends = Pick<StaticRange, "startContainer" | "startOffset" | "endContainer" | "endOffset">;

/** The middle of a sentence's first or last characters, and the element that holds them. */
interface Spot {
  readonly element: Element;
  readonly x: number;
  readonly y: number;
}

let ruler: Range | undefined;

/**
 * Those of a block's sentences that begin and end inside the viewport. The run is halved until it
 * is out of sight or a single sentence, since one block can be a whole book.
 */
export async function withinViewport(run: readonly Sentence[]): Promise<Sentence[]> {
  await pace();
  const [first, last] = [run[0]?.range, run.at(-1)?.range];
  if (!first || !last) return [];
  if (run.length === 1) return spotsOf(first).every(isInViewport) ? [...run] : [];

  const { startContainer, startOffset } = first;
  const { endContainer, endOffset } = last;
  const ends = { startContainer, startOffset, endContainer, endOffset };
  const box = measure(ends, (range) => range.getBoundingClientRect());
  if (box && (box.bottom < 0 || box.top > innerHeight || box.right < 0 || box.left > innerWidth)) {
    return [];
  }
  const half = run.length >> 1;
  return [
    ...(await withinViewport(run.slice(0, half))),
    ...(await withinViewport(run.slice(half))),
  ];
}

/** Whether both ends are drawn, and neither clipped nor covered. This takes hit tests, so is dear. */
export function isExposed({ range }: Sentence): boolean {
  return spotsOf(range).every((spot) => {
    if (!spot || isEditable(spot.element) || !spot.element.checkVisibility(SHOWN)) return false;
    const layers = document.elementsFromPoint(spot.x, spot.y);
    const depth = layers.indexOf(spot.element);
    const covers = (layer: Element) => !layer.contains(spot.element) && isOpaque(layer);
    return depth >= 0 && !layers.slice(0, depth).some(covers);
  });
}

function spotsOf(range: Ends): (Spot | undefined)[] {
  const { startContainer, startOffset, endContainer, endOffset } = range;
  return [
    spotOf(startContainer, startOffset, startOffset + EDGE_LENGTH, 0),
    spotOf(endContainer, endOffset - EDGE_LENGTH, endOffset, -1),
  ];
}

function spotOf(node: Node, start: number, end: number, line: 0 | -1): Spot | undefined {
  const ends = {
    startContainer: node,
    startOffset: Math.max(start, 0),
    endContainer: node,
    endOffset: Math.min(end, (node as Text).length),
  };
  const box = measure(ends, (range) => Array.from(range.getClientRects()).at(line));
  let element = node.parentElement;
  while (element && getComputedStyle(element).display === "contents") {
    element = element.parentElement;
  }
  if (!element || !box?.height) return undefined;
  return { element, x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

function isInViewport(spot: Spot | undefined): boolean {
  return !!spot && spot.x >= 0 && spot.x < innerWidth && spot.y >= 0 && spot.y < innerHeight;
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
