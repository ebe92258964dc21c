/** The toolbar popup, about the active tab. */

import { browser } from "wxt/browser";
import { loadSession } from "../device/session";
import { strings } from "../strings";
import { button, type Child, element } from "../ui/elements";
import { showPage } from "../ui/frame";
import { LiveSettings } from "../ui/live-settings";
import { messageOf } from "../ui/problems";
import { masthead, openPage, pauseButton } from "./masthead";
import { TabPanel } from "./panel";

export async function showPopup(): Promise<void> {
  try {
    const session = await loadSession();
    const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
    if (!session) return showSignedOut();
    if (tab?.id === undefined) return showOnly(strings.skipped.unsupported);

    const live = new LiveSettings();
    const header = masthead(pauseButton(live));
    showPage(strings.name, header, new TabPanel(session, tab.id, live).element);
    await live.follow({ sync: false });
  } catch (error) {
    showOnly(messageOf(error));
  }
}

function showSignedOut(): void {
  const setUp = button(strings.setUp, () => openPage("/welcome.html"), "primary");
  showOnly(strings.skipped["signed-out"], element("section", { className: "site" }, setUp));
  setUp.focus();
}

function showOnly(message: string, action?: Child): void {
  const summary = element("section", { className: "summary", role: "status" }, message);
  showPage(strings.name, masthead(), element("main", {}, summary, action));
}
