/** No extension can pin its own button, so this says how, and notices when it is done. */

import { browser } from "wxt/browser";
import { strings } from "../strings";
import { card, element, hint, say } from "../ui/elements";
import { logo } from "../ui/frame";
import type { LiveSettings } from "../ui/live-settings";

const text = strings.welcome.pin;

export function pinCard(live: LiveSettings): HTMLElement {
  const advice = hint();
  const draw = async () => {
    const { isOnToolbar } = await browser.action.getUserSettings();
    say(advice, isOnToolbar ? text.done : text.how);
  };
  live.watch(draw);
  // Without this event, a browser shows the change when the user comes back to the tab.
  browser.action.onUserSettingsChanged?.addListener(draw);
  const picture = element(
    "div",
    { className: "toolbar", ariaHidden: "true" },
    logo(),
    element("span", {}, "82%"),
  );
  return card(text.heading, advice, picture);
}
