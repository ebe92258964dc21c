/** A stretch of a page's text, and where it is. It may cross into and out of shadow trees. */

export interface Span {
  /** The text nodes that it touches, in the order in which they are shown. */
  readonly nodes: readonly Text[];
  /** The element that each is shown in. */
  readonly parents: readonly Element[];
  /** Offsets in the first node and in the last. */
  readonly start: number;
  readonly end: number;
  /**
   * One for each tree that it passes through. Static, because the browser updates every live range
   * on each of the page's own edits.
   */
  readonly ranges: readonly StaticRange[];
}

export function rangeOf(first: Node, start: number, last: Node, end: number): StaticRange {
  return new StaticRange({
    startContainer: first,
    startOffset: start,
    endContainer: last,
    endOffset: end,
  });
}

export function isSameSpan(one: Span, other: Span): boolean {
  return (
    one.start === other.start &&
    one.end === other.end &&
    one.nodes.length === other.nodes.length &&
    one.nodes.every((node, at) => node === other.nodes[at] && one.parents[at] === other.parents[at])
  );
}

/** The element that a node is shown in: its slot, its parent, or the host of its shadow root. */
export function shownParentOf(node: Node): Element | null {
  const slot = (node as Partial<Slottable>).assignedSlot;
  return slot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null;
}
