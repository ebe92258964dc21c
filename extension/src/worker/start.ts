/** The worker's wiring. Listeners are added at once, because their events are what wakes it. */

import { browser } from "wxt/browser";
import { chooseShading } from "../reading/tabs";
import { endVisit } from "../reading/visits";
import { warmUp } from "../reading/warm-up";
import { resumeSending } from "./courier";
import { replyTo } from "./requests";

export function startWorker(): void {
  browser.runtime.onMessage.addListener((message, sender, reply) => {
    void replyTo(message, sender).then(reply);
    return true;
  });
  browser.commands.onCommand.addListener((_toggleShading, tab) => {
    if (tab?.id !== undefined) void chooseShading(tab.id, "toggle");
  });
  browser.tabs.onRemoved.addListener((tabId) => void endVisit(tabId));
  browser.alarms.onAlarm.addListener(resumeSending);
  browser.runtime.onStartup.addListener(resumeSending);
  // Each of these comes a moment before a page is read.
  browser.runtime.onStartup.addListener(warmUp);
  browser.tabs.onCreated.addListener(warmUp);
  browser.windows.onFocusChanged.addListener((windowId) => {
    if (windowId !== browser.windows.WINDOW_ID_NONE) void warmUp();
  });
  browser.runtime.onInstalled.addListener(({ reason }) => {
    if (reason === "install") void browser.runtime.openOptionsPage();
    void resumeSending();
    void joinOpenTabs();
  });
}

/** Chromium runs a content script only in pages that load after an install or an update. */
async function joinOpenTabs(): Promise<void> {
  const tabs = await browser.tabs.query({ url: ["http://*/*", "https://*/*"], discarded: false });
  const join = (tabId: number) =>
    browser.scripting.executeScript({ target: { tabId }, files: ["/page.js"] });
  // Some pages, such as a browser's own store, admit no extension.
  await Promise.allSettled(tabs.map(({ id }) => id !== undefined && join(id)));
}
