/** The part of a long page that lies around the view. */

import { spotAtStart } from "./sight";
import type { Span } from "./spans";

/** At most `most` of items that are in the order of reading. */
export function nearView<Item extends { readonly span: Span }>(
  items: readonly Item[],
  most: number,
): readonly Item[] {
  if (items.length <= most) return items;
  let [low, high] = [0, items.length];
  // Coarse, so that the choice stays the same until the view has moved far.
  while (high - low > most / 4) {
    const middle = (low + high) >> 1;
    const y = spotAtStart((items[middle] as Item).span)?.y ?? 0;
    [low, high] = y < innerHeight / 2 ? [middle, high] : [low, middle];
  }
  const start = Math.max(0, Math.min((low + high - most) >> 1, items.length - most));
  return items.slice(start, start + most);
}
