/**
 * The visit under way in each tab. It outlives the worker in `storage.session`, which is held in
 * memory and is closed to content scripts.
 */

import { browser } from "wxt/browser";
import type { VisitOption } from "../api/models";
import { allowsShading, type Settings } from "../device/settings";
import type { Address } from "../text/addresses";

export interface Visit {
  readonly id: string;
  readonly address: Address;
  /** The user's choice for this page alone. It overrides the settings. */
  readonly shade?: boolean;
  /** Fixed by the visit's first recording. The label is sealed once, and so is stored once. */
  readonly recorded?: VisitOption & { readonly site: string; readonly label: string };
  /** The ids of the recordings that marked the whole page as read. */
  readonly marked?: readonly string[];
  /** Frames may join only while the top one is being read. */
  readonly isReading?: boolean;
  readonly frames?: readonly number[];
  /** The frame that holds the passage last jumped to. */
  readonly jumpedIn?: number;
}

const keyOf = (tabId: number) => `visit/1/${tabId}`;

/** Work on a tab's visit, in the order of the calls. `save(undefined)` ends the visit. */
export function withVisit<Result>(
  tabId: number,
  work: (visit: Visit | undefined, save: (visit?: Visit) => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const [key, visits] = [keyOf(tabId), browser.storage.session];
  const save = (visit?: Visit) => (visit ? visits.set({ [key]: visit }) : visits.remove(key));
  // One lock for all tabs: a page's check then waits for what was just read in another.
  return navigator.locks.request("visits", async () => {
    const stored = await visits.get<Record<string, Visit | undefined>>(key);
    return work(stored[key], save);
  });
}

export function visitIn(tabId: number): Promise<Visit | undefined> {
  return withVisit(tabId, async (visit) => visit);
}

export function endVisit(tabId: number): Promise<void> {
  return withVisit(tabId, (_, save) => save(undefined));
}

export function isShaded(visit: Visit, settings: Settings): boolean {
  return visit.shade ?? allowsShading(settings, visit.address.site);
}
