/** The colours of shading. A page can detect them, so they are present only while it is shaded. */

import { browser } from "wxt/browser";
import { ruleOf } from "../looks/rules";
import type { PageRequest, Siblings } from "../protocol";
import type { Sender } from "./senders";

// Chromium paints highlights only from author origin. The user copy reaches Firefox's shadow trees.
const ORIGINS = ["AUTHOR", "USER"] as const;
// In Chromium every element inherits the root's highlights, which is quicker than matching a rule.
const EVERYWHERE = import.meta.env.FIREFOX ? "" : ":root";

export async function changeStylesheet(
  { tabId, frameId, documentId }: Sender,
  { action, names, within }: Extract<PageRequest, { type: "rules" }>,
): Promise<void> {
  // Naming the document keeps the sheet out of the next page, if the tab has just moved on.
  const target = documentId ? { tabId, documentIds: [documentId] } : { tabId, frameIds: [frameId] };
  const selector = within ? `:is(${within.map(selectorOf).join()})` : EVERYWHERE;
  const css = names.map((name) => ruleOf(name, selector)).join("\n");
  const change = browser.scripting[action === "insert" ? "insertCSS" : "removeCSS"];
  const origins = within ? ORIGINS.slice(0, 1) : ORIGINS;
  await Promise.all(origins.map((origin) => change({ target, origin, css })));
}

function selectorOf({ path, first, last }: Siblings): string {
  const ancestors = path.map((place) => `:nth-child(${place})`);
  return [":root", ...ancestors, `:nth-child(n+${first}):nth-child(-n+${last})`].join(">");
}
