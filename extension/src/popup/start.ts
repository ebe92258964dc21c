/** The toolbar popup, about the active tab. */

import { browser } from "wxt/browser";
import { coalesced } from "../coalescing";
import { loadSession, type Session } from "../device/session";
import { loadSettings } from "../device/settings";
import type { Status } from "../protocol";
import { admit } from "../reading/admission";
import { troubleOf } from "../reading/checks";
import { examine } from "../reading/examination";
import { statusOf } from "../reading/frames";
import { isShaded, visitIn } from "../reading/visits";
import { strings } from "../strings";
import { button, element, fill, masthead } from "../ui/elements";
import { shadingControls } from "./shading";
import { sourceList } from "./sources";
import { summaryOf } from "./summary";

const summary = element("section", { role: "status" });
const controls = element("section", { className: "controls" });
const sources = element("section", { className: "sources" });

export async function showPopup(): Promise<void> {
  document.documentElement.lang = strings.language;
  document.title = strings.name;
  const options = button(strings.popup.options, openOptions, "quiet");
  fill(document.body, masthead(options), element("main", {}, summary, controls, sources));
  await describeActiveTab().catch(showTrouble);
}

async function describeActiveTab(): Promise<void> {
  const session = await loadSession();
  if (!session) {
    fill(controls, button(strings.popup.setUp, openOptions, "primary"));
    return show({ kind: "skipped", reason: "signed-out" });
  }
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  if (tab?.id === undefined) return show({ kind: "skipped", reason: "unsupported" });
  const admission = admit(tab, await loadSettings());
  if (admission.skipped) return show({ kind: "skipped", reason: admission.skipped });

  await followPage(session, { tabId: tab.id, site: admission.address.site });
}

/** Describe the page now, and again whenever it tells the worker of a new status. */
async function followPage(session: Session, page: { tabId: number; site: string }): Promise<void> {
  const settings = await loadSettings();
  const update = coalesced(async () => {
    const [status, visit] = [await statusOf(page.tabId), await visitIn(page.tabId)];
    if (!status) {
      const isLoading = (await browser.tabs.get(page.tabId)).status === "loading";
      return show(isLoading ? { kind: "checking" } : { kind: "skipped", reason: "unsupported" });
    }
    show(status);
    controls.hidden = sources.hidden = status.kind === "skipped";
    if (controls.hidden || status.kind === "checking") return;
    if (!controls.hasChildNodes()) {
      fill(
        controls,
        ...shadingControls({ ...page, shaded: !!visit && isShaded(visit, settings) }, settings),
      );
      controls.querySelector("button")?.focus();
    }
    await showSources(session, page.tabId).catch(showTrouble);
  });

  browser.runtime.onMessage.addListener((message, { tab }) => {
    if (tab?.id === page.tabId && message?.type === "status") void update();
  });
  await update();
}

async function showSources(session: Session, tabId: number): Promise<void> {
  const examination = await examine(session, tabId, await loadSettings());
  if (examination) fill(sources, ...sourceList(examination));
}

function show(status: Status): void {
  fill(summary, ...summaryOf(status));
}

function showTrouble(error: unknown): void {
  show({ kind: "troubled", trouble: troubleOf(error) });
}

async function openOptions(): Promise<void> {
  await browser.runtime.openOptionsPage();
  close();
}
