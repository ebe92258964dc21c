/** The periods that can be forgotten. */

import { midnight, startOf } from "./days";

const HOUR_MS = 3_600_000;
const WEEK_MS = 7 * 24 * HOUR_MS;

export const PERIODS = ["hour", "today", "week", "dates", "everything"] as const;
export type Period = (typeof PERIODS)[number];

/** One that reaches the present has no end, so that it covers a device whose clock is fast. */
export function spanOf(period: Period, now: number, dates: { from: string; to: string }) {
  const since = {
    hour: now - HOUR_MS,
    today: midnight(now),
    week: now - WEEK_MS,
    dates: Math.max(0, startOf(dates.from)),
    everything: 0,
  }[period];
  const end = period === "dates" ? midnight(startOf(dates.to), 1) : now;
  return { since, until: end < now ? end : undefined };
}
