/** The history in sum: recent days, and mirrors by name. */

import * as api from "../api/client";
import type { Session } from "../device/session";
import type { Day } from "./chart";
import { midnightsUpTo } from "./days";
import { openEntry } from "./entries";
import type { Mirror } from "./mirrors";

export const CHARTED_DAYS = 30;

export async function overviewOf(session: Session): Promise<{ days: Day[]; mirrors: Mirror[] }> {
  const boundaries = midnightsUpTo(Date.now(), CHARTED_DAYS);
  const { fresh, repeated, mirrors } = await api.summary(session, boundaries);
  const days = boundaries
    .slice(0, -1)
    .map((start, at) => ({ start, fresh: fresh[at] ?? 0, repeated: repeated[at] ?? 0 }));
  const named = mirrors.map(async ({ page, ...counts }) => ({
    site: (await openEntry(session, page)).site,
    ...counts,
  }));
  // Files belong to no site.
  return { days, mirrors: (await Promise.all(named)).filter(({ site }) => site) };
}
