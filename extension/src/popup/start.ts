/** The toolbar popup, about the active tab. */

import { browser } from "wxt/browser";
import * as api from "../api/client";
import { loadSession, type Session } from "../device/session";
import { loadSettings } from "../device/settings";
import type { Report, Status } from "../protocol";
import { admit } from "../reading/admission";
import { sourcesOf, troubleOf } from "../reading/checks";
import { reportOf } from "../reading/tabs";
import { visitIn } from "../reading/visits";
import { strings } from "../strings";
import { button, element, fill, masthead } from "../ui/elements";
import { shadingControls } from "./shading";
import { sourceList } from "./sources";
import { summaryOf } from "./summary";

// How often a page that is still loading or being checked is asked again.
const POLL_MS = 200;

const summary = element("section", { role: "status" });
const controls = element("section", { className: "controls" });
const sources = element("section", { className: "sources" });

export async function showPopup(): Promise<void> {
  document.documentElement.lang = strings.language;
  document.title = strings.name;
  const options = button(strings.popup.options, openOptions, "quiet");
  fill(document.body, masthead(options), element("main", {}, summary, controls, sources));
  try {
    await describeActiveTab();
  } catch (error) {
    show({ kind: "troubled", trouble: troubleOf(error) });
  }
}

async function describeActiveTab(): Promise<void> {
  const session = await loadSession();
  if (!session) {
    fill(controls, button(strings.popup.setUp, openOptions, "primary"));
    return show({ kind: "skipped", reason: "signed-out" });
  }
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  if (tab?.id === undefined) return show({ kind: "skipped", reason: "unsupported" });
  const admission = admit(tab);
  if (admission.skipped) return show({ kind: "skipped", reason: admission.skipped });

  const report = await settledReport(tab.id);
  show(report?.status ?? { kind: "skipped", reason: "unsupported" });
  if (!report || report.status.kind === "skipped") return;

  const page = { tabId: tab.id, site: admission.address.site, shaded: report.shaded };
  fill(controls, ...shadingControls(page, await loadSettings()));
  controls.querySelector("button")?.focus();
  await showSources(session, tab.id, report);
}

async function settledReport(tabId: number): Promise<Report | undefined> {
  for (;;) {
    const report = await reportOf(tabId);
    const isLoading = !report && (await browser.tabs.get(tabId)).status === "loading";
    if (!isLoading && report?.status.kind !== "checking") return report;
    show({ kind: "checking" });
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

async function showSources(session: Session, tabId: number, { read }: Report): Promise<void> {
  // With nothing to look up, the user should still hear if the server has gone away.
  if (read.length === 0) await api.sequence(session);
  const visit = await visitIn(tabId);
  fill(sources, ...sourceList(await sourcesOf(session, read, visit?.recorded)));
}

function show(status: Status): void {
  fill(summary, ...summaryOf(status));
}

async function openOptions(): Promise<void> {
  await browser.runtime.openOptionsPage();
  close();
}
