/** The popup's switches for the whole site. */

import { setSiteChoice, setSiteShaded } from "../device/settings";
import { chooseShading } from "../reading/tabs";
import { strings } from "../strings";
import { toggle } from "../ui/controls";
import { button, element } from "../ui/elements";
import { isHidden, setHidden } from "../ui/hiding";
import type { LiveSettings } from "../ui/live-settings";
import { standingOf } from "./site-rules";
import type { PageState } from "./state";

const text = strings.popup;

class SwitchRow {
  readonly #name = element("span");
  readonly #toggle = toggle((isOn) => this.#choose?.(isOn));
  readonly element = element("label", {}, this.#name, this.#toggle.element);
  #choose: ((isOn: boolean) => unknown) | undefined;

  show(name: string, isOn: boolean, choose: (isOn: boolean) => unknown): void {
    this.#name.textContent = this.#name.title = name;
    this.#toggle.show(isOn);
    this.#choose = choose;
  }
}

export class SiteSwitches {
  readonly #live: LiveSettings;
  readonly #allow = button(text.allow, () => undefined, "primary");
  readonly #on = new SwitchRow();
  readonly #shade = new SwitchRow();
  readonly #hide = new SwitchRow();
  readonly element = element(
    "section",
    { className: "site", hidden: true },
    this.#allow,
    this.#on.element,
    this.#shade.element,
    this.#hide.element,
  );

  constructor(live: LiveSettings) {
    this.#live = live;
  }

  draw({ tab, settings }: PageState): void {
    const standing = standingOf(tab, settings);
    this.element.hidden = !standing;
    if (!standing) return;
    const [{ site, state, toAllow, ruleForOn }, live] = [standing, this.#live];

    this.#allow.hidden = state !== "allowable";
    this.#allow.onclick = async () => {
      await live.save(setSiteChoice(toAllow, "on"));
      this.#on.element.focus();
    };
    this.#on.element.hidden = state === "allowable";
    this.#on.show(text.siteOn(site), state === "on", (isOn) =>
      live.save(setSiteChoice(site, isOn ? ruleForOn : "off")),
    );
    this.#shade.element.hidden = state !== "on" || settings.paused || settings.shadeEverywhere;
    this.#shade.show(text.alwaysShade(site), settings.shadedSites.includes(site), (isOn) =>
      live.save(setSiteShaded(site, isOn).then(() => chooseShading(tab.id, "settings"))),
    );
    this.#hide.show(text.hide, isHidden(site, settings), (isOn) =>
      live.save(setHidden(site, isOn, settings)),
    );
  }
}
