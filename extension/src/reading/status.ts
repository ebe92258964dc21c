/** A page's status in figures and in words, the same on the badge and in the popup. */

import type { Status, Tally } from "../protocol";
import { strings } from "../strings";

export function judgedCount({ read, changed, fresh }: Tally): number {
  return read + changed + fresh;
}

/** Rounded, but never to "all" while something is new, nor to "none" while something is read. */
export function percentRead(tally: Tally): number {
  if (tally.read === 0) return 0;
  if (tally.read === judgedCount(tally)) return 100;
  return Math.min(99, Math.max(1, Math.round((100 * tally.read) / judgedCount(tally))));
}

/** A page's status with those of its frames. */
export function combined(top: Status, frames: readonly (Status | undefined)[]): Status {
  if (top.kind !== "judged") return top;
  const whole = { ...top, tally: { ...top.tally } };
  for (const frame of frames) {
    if (frame?.kind === "troubled") return frame;
    if (frame?.kind !== "judged") continue;
    whole.complete &&= frame.complete;
    for (const state of ["read", "changed", "fresh"] as const) {
      whole.tally[state] += frame.tally[state];
    }
  }
  return whole;
}

export function describeStatus(status: Status): string {
  switch (status.kind) {
    case "checking":
      return strings.checking;
    case "skipped":
      return strings.skipped[status.reason];
    case "troubled":
      return strings.trouble[status.trouble];
    case "judged":
      return describeTally(status);
  }
}

function describeTally({ tally, unit, complete }: Extract<Status, { kind: "judged" }>): string {
  if (judgedCount(tally) === 0) return strings.tally.nothingToJudge;
  const fresh = unit === "clause" ? strings.tally.freshClauses : strings.tally.fresh;
  const parts = [strings.tally.share(percentRead(tally)), fresh(tally.fresh)];
  if (tally.changed > 0) parts.push(strings.tally.changed(tally.changed));
  if (!complete) parts.push(strings.tally.partial);
  return parts.join(strings.tally.separator);
}
