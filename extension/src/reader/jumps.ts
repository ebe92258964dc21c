/** Moving the focus, and the view with it, from one new passage to another. */

// Of the viewport's height. The lines before the passage then show too.
const LANDING = 1 / 3;

/**
 * Goes on from `last` while that is in view, and otherwise from where the user has scrolled to.
 * Returns the position jumped to. Past either end, it comes round.
 */
export function jump(news: readonly HTMLElement[], last: number, step: 1 | -1): number {
  const top = news[last]?.getBoundingClientRect().top ?? -1;
  const wanted =
    top >= 0 && top < innerHeight ? last + step : firstInView(news) + Math.min(step, 0);
  const at = (wanted + news.length) % news.length;
  const passage = news[at];
  if (!passage) return -1;
  // The focus makes the browser lay out what is around it, so it has to come before the measuring.
  passage.focus({ preventScroll: true });
  scrollBy({ top: passage.getBoundingClientRect().top - LANDING * innerHeight });
  return at;
}

/** By halving, because to measure a passage far from the screen forces its layout. */
function firstInView(news: readonly HTMLElement[]): number {
  let [low, high] = [0, news.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if ((news[middle]?.getBoundingClientRect().top ?? 0) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
