/** The toolbar badge, which a page cannot see, and the list of frames that it sums up. */

import { browser } from "wxt/browser";
import type { PageRequest, Status } from "../protocol";
import { notifyTab, statusOf, TOP_FRAME } from "../reading/frames";
import { describeStatus, judgedCount, percentRead } from "../reading/status";
import { withVisit } from "../reading/visits";
import { strings } from "../strings";
import type { Sender } from "./senders";

const COLOURS = { calm: "#3d5a86", attention: "#a84b00", off: "#586170", text: "#ffffff" };

export async function noteStatus(
  { status, isReading, framesChanged }: Extract<PageRequest, { type: "status" }>,
  { tabId, frameId }: Sender,
): Promise<void> {
  const isTop = frameId === TOP_FRAME;
  const isWholePage = await withVisit(tabId, async (visit, save) => {
    if (!visit) return isTop;
    const others = (visit.frames ?? []).filter((other) => other !== frameId);
    if (!isTop) await save({ ...visit, frames: isReading ? [...others, frameId] : others });
    else if (framesChanged || isReading !== !!visit.isReading) {
      await save({ ...visit, isReading });
      void notifyTab(tabId, "top-changed");
    }
    return isTop && others.length === 0;
  });
  // In turn, so that an earlier sum cannot overwrite a later one.
  await navigator.locks.request(`badge/${tabId}`, async () => {
    const whole = isWholePage ? status : await statusOf(tabId);
    if (whole) await showBadge(tabId, whole);
  });
}

async function showBadge(tabId: number, status: Status): Promise<void> {
  await Promise.all([
    browser.action.setBadgeText({ tabId, text: textOf(status) }),
    browser.action.setBadgeBackgroundColor({ tabId, color: colourOf(status) }),
    browser.action.setBadgeTextColor({ tabId, color: COLOURS.text }),
    browser.action.setTitle({ tabId, title: `${strings.name}\n${describeStatus(status)}` }),
  ]);
}

function colourOf(status: Status): string {
  if (status.kind === "skipped") return COLOURS.off;
  return status.kind === "judged" && status.tally.changed === 0 ? COLOURS.calm : COLOURS.attention;
}

function textOf(status: Status): string {
  if (status.kind === "troubled") return "!";
  if (status.kind === "skipped" && status.reason === "paused") return strings.pausedBadge;
  const hasShare = status.kind === "judged" && judgedCount(status.tally) > 0;
  return hasShare ? `${percentRead(status.tally)}%${status.complete ? "" : "+"}` : "";
}
