/** The toolbar badge, which a page cannot see. */

import { browser } from "wxt/browser";
import type { Status } from "../protocol";
import { describeStatus, judgedCount, percentRead } from "../reading/status";
import { strings } from "../strings";

const COLOURS = { calm: "#3d5a86", attention: "#a84b00", text: "#ffffff" };

export async function showBadge(tabId: number, status: Status): Promise<void> {
  const isNotable = status.kind === "judged" ? status.tally.changed > 0 : true;
  const color = isNotable ? COLOURS.attention : COLOURS.calm;
  await Promise.all([
    browser.action.setBadgeText({ tabId, text: textOf(status) }),
    browser.action.setBadgeBackgroundColor({ tabId, color }),
    browser.action.setBadgeTextColor({ tabId, color: COLOURS.text }),
    browser.action.setTitle({ tabId, title: `${strings.name}\n${describeStatus(status)}` }),
  ]);
}

function textOf(status: Status): string {
  if (status.kind === "troubled") return "!";
  const hasShare = status.kind === "judged" && judgedCount(status.tally) > 0;
  return hasShare ? `${percentRead(status.tally)}%${status.complete ? "" : "+"}` : "";
}
