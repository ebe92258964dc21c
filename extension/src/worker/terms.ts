/** What a content script is allowed on its page, and the visit that it does it under. */

import { loadSession } from "../device/session";
import type { Settings } from "../device/settings";
import type { Grant, Terms } from "../protocol";
import { TOP_FRAME } from "../reading/frames";
import { syncSettingsIfStale } from "../reading/settings-sync";
import { isShaded, type Visit, withVisit } from "../reading/visits";
import type { Sender } from "./senders";

export function termsFor(id: string, sender: Sender, settings: Settings): Promise<Terms> {
  const { admission } = sender;
  return withVisit(sender.tabId, async (earlier, save): Promise<Terms> => {
    if (!(await loadSession())) return { skipped: "signed-out" };
    if (!settings.paused) void syncSettingsIfStale();
    if (admission.skipped) return { skipped: admission.skipped };
    if (sender.frameId !== TOP_FRAME) {
      // The frame is told when the page around it begins to be read.
      return earlier && isPartOf(earlier, sender)
        ? grant(earlier, settings)
        : { skipped: "unsupported" };
    }
    const visit = earlier?.id === id ? earlier : { id, address: admission.address };
    await save(visit);
    return grant(visit, settings);
  });
}

export function isPartOf(visit: Visit, { admission, frameId }: Sender): boolean {
  if (admission.skipped) return false;
  return (
    frameId === TOP_FRAME || (!!visit.isReading && visit.address.page === admission.address.page)
  );
}

function grant(visit: Visit, settings: Settings): Grant {
  const { threshold, measure, windowDays, unit, wholePage, style, graded } = settings;
  // A content script may learn that the hidden sites have changed, but not which they are.
  const hidden = settings.hiddenSites.length;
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
