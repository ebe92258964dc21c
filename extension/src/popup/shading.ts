/** The popup's controls for shading this page and this site. */

import { loadSettings, type Settings, setSiteShaded } from "../device/settings";
import { spreadSettings } from "../reading/courier";
import { chooseShading } from "../reading/tabs";
import { isShaded, visitIn } from "../reading/visits";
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
  const labelFor = (isOn?: boolean) => (isOn ? text.unshade : text.shade);
  const choose = async (choice: "toggle" | "settings") => {
    await chooseShading(tabId, choice);
    const visit = await visitIn(tabId);
    toggle.textContent = labelFor(visit && isShaded(visit, await loadSettings()));
  };

  const toggle = button(
    labelFor(shaded),
    () => problem.attempt(toggle, () => choose("toggle")),
    "primary",
  );
  const always = checkbox(text.alwaysShade(site), {
    checked: settings.shadedSites.includes(site),
    onchange: () =>
      spreadSettings(setSiteShaded(site, always.input.checked))
        .then(() => choose("settings"))
        .catch((error) => problem.show(messageOf(error))),
  });
  if (settings.shadeEverywhere) return [toggle, hint(text.shadedEverywhere), problem.element];
  return [toggle, always.row, hint(text.consent), problem.element];
}
