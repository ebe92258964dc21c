/**
 * How a frame sits in its page, which only the top frame can see. The two name it by its place in
 * `top.frames`, which tells the page nothing.
 */

import { isFurniture } from "./furniture";
import { isEditable } from "./roles";
import { isSpotExposed } from "./sight";
import { shownParentOf } from "./spans";

/** The place of this frame, or of the outermost that holds it. One in a shadow tree has none: -1. */
export function ownPlace(): number {
  let frame: Window = window;
  while (frame.parent !== frame.parent.parent) frame = frame.parent;
  for (let place = 0; place < frame.parent.length; place++) {
    if (frame.parent[place] === frame) return place;
  }
  return -1;
}

/** The places of the frames that are hidden, editable or furniture. */
export function framesLeftOut(wholePage: boolean): number[] {
  return Array.from({ length: window.length }, (_, place) => place).filter((place) => {
    const frame = frameAt(place);
    if (!frame) return false;
    if (!frame.checkVisibility({ visibilityProperty: true }) || isEditable(frame)) return true;
    for (let box: Element | null = frame; box && !wholePage; box = shownParentOf(box)) {
      if (isFurniture(box)) return true;
    }
    return false;
  });
}

/** Judged at the middle of the part that is in view. */
export function isFrameExposed(place: number): boolean {
  const element = frameAt(place);
  if (!element) return true;
  const { top, right, bottom, left } = element.getBoundingClientRect();
  const x = (Math.max(left, 0) + Math.min(right, innerWidth)) / 2;
  const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
  return isSpotExposed({ element, x, y });
}

function frameAt(place: number): Element | undefined {
  const frames = document.querySelectorAll<HTMLIFrameElement>("iframe, frame");
  return Array.from(frames).find(({ contentWindow }) => contentWindow === window[place]);
}
