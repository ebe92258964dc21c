/** Reaching the content scripts in open tabs, from the worker, the popup or the options page. */

import * as v from "valibot";
import { browser } from "wxt/browser";
import { loadSettings } from "../device/settings";
import { type Notice, Report } from "../protocol";
import { isShaded, withVisit } from "./visits";

export async function notifyAllTabs(notice: Notice): Promise<void> {
  for (const { id } of await browser.tabs.query({})) {
    // Not awaited: a frozen tab answers only when it wakes.
    if (id !== undefined) void notify(id, notice);
  }
}

export async function reportOf(tabId: number): Promise<Report | undefined> {
  const report = await notify(tabId, "report");
  return v.is(Report, report) ? report : undefined;
}

/** Shade or unshade a tab's page for this visit, or leave that to the settings again. */
export async function chooseShading(tabId: number, choice: "toggle" | "settings"): Promise<void> {
  await withVisit(tabId, async (visit, save) => {
    if (!visit) return;
    const shade = choice === "toggle" ? !isShaded(visit, await loadSettings()) : undefined;
    await save({ ...visit, shade });
  });
  await notify(tabId, "terms-changed");
}

/** Undefined from a tab with no content script, such as one of the browser's own pages. */
function notify(tabId: number, notice: Notice): Promise<unknown> {
  return browser.tabs.sendMessage(tabId, notice, { frameId: 0 }).catch(() => undefined);
}
