/** The content script's line to the worker. */

import { browser } from "wxt/browser";
import type { Answers, PageRequest, Reply } from "../protocol";

export async function ask<Request extends PageRequest>(
  request: Request,
): Promise<Reply<Answers[Request["type"]]>> {
  try {
    return (await browser.runtime.sendMessage(request)) ?? { trouble: "fault" };
  } catch {
    return { trouble: "fault" };
  }
}

/** In Chromium a content script lives on after its extension is updated or removed. */
export function isOrphaned(): boolean {
  return browser.runtime?.id === undefined;
}
