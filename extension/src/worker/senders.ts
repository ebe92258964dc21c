/** Who sent a message, by the browser's account and never by the message's own. */

import type { Browser } from "wxt/browser";
import { type Admission, admit } from "../reading/admission";

export interface Sender {
  readonly tabId: number;
  readonly documentId: string | undefined;
  readonly admission: Admission;
}

/** Undefined unless the message came from the top frame of a tab. */
export function senderOf(sender: Browser.runtime.MessageSender): Sender | undefined {
  const { tab, frameId, documentId, url = "" } = sender;
  if (tab?.id === undefined || frameId !== 0) return undefined;
  // Chromium's `sender.url` stays as the document was loaded, while the tab's follows `pushState`.
  // The tab's is another origin's when the tab has moved on since the message was sent.
  const isSameOrigin = URL.parse(tab.url ?? "")?.origin === URL.parse(url)?.origin;
  const admission = admit({ url: isSameOrigin ? tab.url : url, incognito: tab.incognito });
  return { tabId: tab.id, documentId, admission };
}
