/** What a content script is allowed on its page, and the visit that it does it under. */

import { loadSession, type Session } from "../device/session";
import type { Settings } from "../device/settings";
import type { Grant, PageRequest, Terms } from "../protocol";
import { notifyFrame, notifyTab, TOP_FRAME } from "../reading/frames";
import { syncSettingsIfStale } from "../reading/settings-sync";
import { isShaded, type Visit, withVisit } from "../reading/visits";
import type { Sender } from "./senders";

export async function termsFor(
  { visit: id, place = -1 }: Extract<PageRequest, { type: "terms" }>,
  sender: Sender,
  settings: Settings,
): Promise<Terms> {
  const { admission } = sender;
  const isFrame = sender.frameId !== TOP_FRAME;
  // The stored visit may be that of the document before a reload, with a consent that has lapsed.
  const invitedTo =
    isFrame && (await notifyFrame(sender.tabId, TOP_FRAME, { place, isSeen: false }));
  return withVisit(sender.tabId, async (earlier, save): Promise<Terms> => {
    const session = await loadSession();
    if (!session) return { skipped: "signed-out" };
    if (!settings.paused) void syncSettingsIfStale();
    if (admission.skipped) return { skipped: admission.skipped };
    if (isFrame) {
      // The frame is told when the page around it begins to be read.
      return earlier && earlier.id === invitedTo && isPartOf(earlier, sender)
        ? grant(earlier, settings, session)
        : { skipped: "unsupported" };
    }
    const visit = earlier?.id === id ? earlier : { id, address: admission.address };
    await save(visit);
    if (visit !== earlier && earlier?.frames?.length) void notifyTab(sender.tabId, "top-changed");
    return grant(visit, settings, session);
  });
}

export function isPartOf(visit: Visit, { admission, frameId }: Sender): boolean {
  if (admission.skipped) return false;
  return (
    frameId === TOP_FRAME || (!!visit.isReading && visit.address.page === admission.address.page)
  );
}

async function grant(visit: Visit, settings: Settings, { keyring }: Session): Promise<Grant> {
  const { threshold, measure, windowDays, unit, wholePage, style, graded } = settings;
  // A content script may learn that the hidden sites have changed, but not which they are.
  const hidden = (await keyring.vault.sign(`kidoku/1/edition/${settings.hiddenSites}`)).toHex();
  return {
    skipped: null,
    visit: visit.id,
    dwellMs: 1000 * settings.dwellSeconds,
    unit,
    wholePage,
    edition: [threshold, measure, windowDays, unit, hidden, !!visit.marked].join(),
    shading: isShaded(visit, settings) ? { style, graded } : null,
  };
}
