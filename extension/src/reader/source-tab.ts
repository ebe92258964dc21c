/** Fetching the text of the tab that the view is about, or the reason why there is none. */

import { browser } from "wxt/browser";
import { loadSession } from "../device/session";
import { loadSettings } from "../device/settings";
import { admit } from "../reading/admission";
import { type Examination, examine } from "../reading/examination";
import { statusOf } from "../reading/frames";
import type { Label } from "../sealing/labels";
import { strings } from "../strings";
import type { Unit } from "../text/units";
import { messageOf } from "../ui/problems";

export interface Examined extends Examination {
  readonly label: Label;
  readonly unit: Unit;
}

export interface Obstacle {
  readonly obstacle: string;
  /** Trying again cannot help. */
  readonly isFinal?: true;
}

export function examineTab(tabId: number): Promise<Examined | Obstacle> {
  return attempt(tabId).catch((error) => ({ obstacle: messageOf(error) }));
}

async function attempt(tabId: number): Promise<Examined | Obstacle> {
  const [session, settings] = [await loadSession(), await loadSettings()];
  // Given what is no tab's number, this throws where it would otherwise reject.
  const tab = await Promise.try(() => browser.tabs.get(tabId)).catch(() => undefined);
  if (!tab) return { obstacle: strings.reader.gone, isFinal: true };
  if (!session) return { obstacle: strings.skipped["signed-out"] };
  const { skipped } = admit(tab, settings);
  if (skipped) return { obstacle: strings.skipped[skipped] };

  const examination = await examine(session, tabId, settings);
  if (!examination) return { obstacle: await whyUnread(tabId) };
  if (examination.paragraphs.length === 0) return { obstacle: strings.reader.empty };
  const label = { url: tab.url ?? "", title: tab.title ?? "" };
  return { ...examination, label, unit: settings.unit };
}

/** A tab in the background keeps its last status, which the settings may have overtaken. */
async function whyUnread(tabId: number): Promise<string> {
  const status = await statusOf(tabId);
  const asksForPassword = status?.kind === "skipped" && status.reason === "password";
  return asksForPassword ? strings.skipped.password : strings.reader.notReady;
}
