/** The colours of shading. A page can detect them, so they are present only while it is shaded. */

import { browser } from "wxt/browser";
import { ruleOf } from "../looks/rules";
import type { Sender } from "./senders";

// Chromium paints highlights only from author origin. The user copy also reaches shadow trees.
const ORIGINS = ["AUTHOR", "USER"] as const;

/** A page has one sheet at a time, which holds just the rules that it uses. */
export async function replaceStylesheet(
  { tabId, frameId, documentId }: Sender,
  names: { readonly add: readonly string[]; readonly remove: readonly string[] },
): Promise<void> {
  // Naming the document keeps the sheet out of the next page, if the tab has just moved on.
  const target = documentId ? { tabId, documentIds: [documentId] } : { tabId, frameIds: [frameId] };
  const sheetsOf = (some: readonly string[]) => {
    const css = some.map(ruleOf).join("\n");
    return css ? ORIGINS.map((origin) => ({ target, origin, css })) : [];
  };
  await Promise.all([
    ...sheetsOf(names.add).map((sheet) => browser.scripting.insertCSS(sheet)),
    ...sheetsOf(names.remove).map((sheet) => browser.scripting.removeCSS(sheet)),
  ]);
}
