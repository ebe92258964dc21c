/** All that the popup shows about a tab, gathered without the server's help. */

import { type Browser, browser } from "wxt/browser";
import type { Settings } from "../device/settings";
import type { Status } from "../protocol";
import { admit } from "../reading/admission";
import { statusOf } from "../reading/frames";
import { type Visit, visitIn } from "../reading/visits";

export type Tab = Browser.tabs.Tab & { readonly id: number };

export interface PageState {
  readonly tab: Tab;
  readonly settings: Settings;
  readonly status: Status;
  /** There only while the page is being read. */
  readonly visit: Visit | undefined;
}

export async function stateOf(tabId: number, settings: Settings): Promise<PageState> {
  const tab = { ...(await browser.tabs.get(tabId)), id: tabId };
  const { skipped } = admit(tab, settings);
  const status: Status = skipped ? { kind: "skipped", reason: skipped } : await reportOf(tab);
  const isRead = status.kind === "judged" || status.kind === "troubled";
  return { tab, settings, status, visit: isRead ? await visitIn(tabId) : undefined };
}

async function reportOf(tab: Tab): Promise<Status> {
  const status = await statusOf(tab.id);
  if (status) return status;
  return tab.status === "loading"
    ? { kind: "checking" }
    : { kind: "skipped", reason: "unsupported" };
}
