/** The extension's keys, as the user has set them in the browser. */

import { browser } from "wxt/browser";
import { strings } from "../strings";
import { button, element, fill } from "./elements";
import type { LiveSettings } from "./live-settings";

const text = strings.options.shortcuts;

const DESCRIPTIONS = {
  "toggle-shading": strings.commands.toggleShading,
  "next-new": strings.commands.nextNew,
  "reader-view": strings.commands.readerView,
};

/** Empty when the user has removed it, or another extension had it first. */
export async function shortcutOf(command: string): Promise<string> {
  return (await browser.commands.getAll()).find(({ name }) => name === command)?.shortcut ?? "";
}

export function shortcutList(live: LiveSettings): HTMLElement[] {
  const list = element("dl", { className: "shortcuts" });
  // No event tells of a new key, but the page is redrawn whenever the user comes back to it.
  live.watch(async () => {
    const rows = Object.entries(DESCRIPTIONS).map(async ([command, description]) => {
      const keys = await shortcutOf(command);
      const shown = element("dd", {}, keys ? element("kbd", {}, keys) : text.unset);
      return element("div", {}, element("dt", {}, description), shown);
    });
    fill(list, ...(await Promise.all(rows)));
  });
  return [list, element("p", {}, button(text.change, openShortcutSettings))];
}

function openShortcutSettings(): Promise<unknown> {
  // Firefox lets no extension open its pages by address, and has a call for this one instead.
  const { openShortcutSettings: open } = browser.commands as {
    openShortcutSettings?: () => Promise<void>;
  };
  return open?.() ?? browser.tabs.create({ url: "chrome://extensions/shortcuts" });
}
