/** The popup's controls for shading this page and this site. */

import { type Settings, setSiteShaded } from "../device/settings";
import { chooseShading, notifyAllTabs, reportOf } from "../reading/tabs";
import { strings } from "../strings";
import { button, type Child, checkbox, hint } from "../ui/elements";
import { messageOf, ProblemLine } from "../ui/problems";

const text = strings.popup;

export interface ShadedPage {
  readonly tabId: number;
  readonly site: string;
  readonly shaded: boolean;
}

export function shadingControls({ tabId, site, shaded }: ShadedPage, settings: Settings): Child[] {
  const problem = new ProblemLine();
  const labelFor = (isShaded?: boolean) => (isShaded ? text.unshade : text.shade);
  const choose = async (choice: "toggle" | "settings") => {
    await chooseShading(tabId, choice);
    toggle.textContent = labelFor((await reportOf(tabId))?.shaded);
  };

  const toggle = button(
    labelFor(shaded),
    () => problem.attempt(toggle, () => choose("toggle")),
    "primary",
  );
  const always = checkbox(text.alwaysShade(site), {
    checked: settings.shadedSites.includes(site),
    onchange: () =>
      setSiteShaded(site, always.input.checked)
        .then(() => choose("settings"))
        .then(() => notifyAllTabs("terms-changed"))
        .catch((error) => problem.show(messageOf(error))),
  });
  if (settings.shadeEverywhere) return [toggle, hint(text.shadedEverywhere), problem.element];
  return [toggle, always.row, hint(text.consent), problem.element];
}
