/** The strokes around the view, on a page with too many to keep them all painted. */

import type { Stroke } from "./painter";
import { spotOf } from "./sight";

/** At most `most` of strokes that are in the order of reading. */
export function nearView(strokes: readonly Stroke[], most: number): readonly Stroke[] {
  if (strokes.length <= most) return strokes;
  let [low, high] = [0, strokes.length];
  // Coarse, so that the choice stays the same until the view has moved far.
  while (high - low > most / 4) {
    const middle = (low + high) >> 1;
    const { startContainer, startOffset = 0 } = strokes[middle]?.range ?? {};
    const y = spotOf(startContainer as Text, startOffset, startOffset + 1, 0)?.y ?? 0;
    [low, high] = y < 0 ? [middle, high] : [low, middle];
  }
  const start = Math.max(0, Math.min((low + high - most) >> 1, strokes.length - most));
  return strokes.slice(start, start + most);
}
