/** The colours of shading. A page can detect them, so they are present only while it is shaded. */

import { browser } from "wxt/browser";
import type { Sender } from "./senders";

// Chromium paints highlights only from author origin. The user copy is a fallback beneath it.
const ORIGINS = ["AUTHOR", "USER"] as const;

export async function setStylesheet({ tabId, documentId }: Sender, present: boolean) {
  // Naming the document keeps the sheet out of the next page, if the tab has just moved on.
  const target = documentId ? { tabId, documentIds: [documentId] } : { tabId };
  for (const origin of ORIGINS) {
    const sheet = { target, origin, files: ["/shading.css"] };
    await (present ? browser.scripting.insertCSS(sheet) : browser.scripting.removeCSS(sheet));
  }
}
