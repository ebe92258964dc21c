/** Moving from one new passage to the next. */

import { JUMPED_TO } from "../looks/names";
import type { Verdict } from "../protocol";
import type { Stroke } from "./painter";
import type { Piece, Sentence } from "./passages";
import { spotAtStart } from "./sight";
import { type Span, shownParentOf } from "./spans";

// Of the viewport's height. The line before the passage then shows too.
const LANDING = 1 / 3;

export class Jumper {
  #last: Piece | undefined;

  /** Underlines the sentence last jumped to. */
  get strokes(): Stroke[] {
    return this.#last?.span.ranges.map((range) => ({ name: JUMPED_TO, range })) ?? [];
  }

  forget(): void {
    this.#last = undefined;
  }

  /** `next` goes on from the last jump, or from the top of the view once the user has moved away. */
  jump(
    to: "next" | "first",
    sentences: readonly Sentence[],
    verdictOf: (piece: Piece) => Verdict | undefined,
  ): boolean {
    const pieces = sentences.flatMap((sentence) => sentence.pieces);
    const isNews = (piece?: Piece) => !!piece && (verdictOf(piece)?.state ?? "read") !== "read";
    const starts = pieces.filter((piece, at) => isNews(piece) && !isNews(pieces[at - 1]));

    const last = this.#last ? starts.indexOf(this.#last) : -1;
    const lastY = this.#last && spotAtStart(this.#last.span)?.y;
    const goesOn =
      to === "next" && last >= 0 && lastY !== undefined && lastY >= 0 && lastY < innerHeight;
    const least = to === "first" || goesOn ? Number.NEGATIVE_INFINITY : 0;
    this.#last = starts.slice(goesOn ? last + 1 : 0).find(({ span }) => {
      const spot = spotAtStart(span);
      return spot && spot.y >= least;
    });
    if (this.#last) reveal(this.#last.span);
    return this.#last !== undefined;
  }
}

function reveal(span: Span): void {
  const element = spotAtStart(span)?.element;
  // This scrolls inner boxes and outer frames too, but knows only the element, which may be long.
  element?.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  for (let box = element ?? null; box; box = shownParentOf(box)) {
    const scrolls = /auto|scroll/.test(getComputedStyle(box).overflowY);
    if (!scrolls && box !== document.scrollingElement) continue;
    const frame = scrolls && box !== document.scrollingElement && box.getBoundingClientRect();
    const landing = frame ? frame.top + LANDING * frame.height : LANDING * innerHeight;
    box.scrollBy({ top: (spotAtStart(span)?.y ?? landing) - landing, behavior: "instant" });
  }
  // The Tab key and the caret go on from here.
  getSelection()?.collapse(span.nodes[0] ?? null, span.start);
}
