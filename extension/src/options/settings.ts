/** The settings on the options page. Each change is saved at once, and reaches open tabs. */

import { browser } from "wxt/browser";
import { DWELL_SECONDS, loadSettings, setPreferences, setSiteShaded } from "../device/settings";
import { spreadSettings } from "../reading/courier";
import { strings } from "../strings";
import { button, checkbox, element, fill, hint } from "../ui/elements";
import { messageOf, ProblemLine } from "../ui/problems";

const { shading, recording } = strings.options;

export class SettingsPanel {
  readonly #problem = new ProblemLine();
  readonly #shortcut = hint();
  readonly #sitesHeading = element("h3", { tabIndex: -1 }, shading.sites);
  readonly #sites = element("div");
  readonly #everywhere = checkbox(shading.everywhere, {
    onchange: () => {
      const shadeEverywhere = this.#everywhere.input.checked;
      return this.#apply(setPreferences({ shadeEverywhere }));
    },
  });
  readonly #dwell = element("input", {
    id: "dwell",
    type: "number",
    required: true,
    min: String(DWELL_SECONDS.least),
    max: String(DWELL_SECONDS.most),
    step: String(DWELL_SECONDS.step),
    onchange: () => this.#changeDwell(),
  });

  readonly element = element(
    "div",
    { className: "stack" },
    element(
      "section",
      { className: "card" },
      element("h2", {}, shading.heading),
      legend(),
      this.#everywhere.row,
      hint(shading.consent),
      this.#shortcut,
      this.#sitesHeading,
      this.#sites,
    ),
    element(
      "section",
      { className: "card" },
      element("h2", {}, recording.heading),
      element(
        "div",
        { className: "row spread" },
        element("label", { htmlFor: this.#dwell.id }, recording.dwell),
        this.#dwell,
      ),
      this.#problem.element,
      hint(recording.never),
    ),
  );

  async refresh(): Promise<void> {
    const { shadeEverywhere, dwellSeconds } = await loadSettings();
    this.#everywhere.input.checked = shadeEverywhere;
    this.#dwell.valueAsNumber = dwellSeconds;
    await this.#showSites();
    const keys = (await browser.commands.getAll()).find(({ shortcut }) => shortcut)?.shortcut;
    if (keys) fill(this.#shortcut, `${shading.shortcut} `, element("kbd", {}, keys));
  }

  async #showSites(): Promise<void> {
    const rows = (await loadSettings()).shadedSites.map((site) => {
      const remove = button(shading.remove, () => this.#remove(site), "quiet");
      remove.ariaLabel = shading.removeSite(site);
      return element("li", { className: "row spread" }, element("span", {}, site), remove);
    });
    const list = element("ul", { className: "sites" }, ...rows);
    fill(this.#sites, rows.length > 0 ? list : hint(shading.noSites));
  }

  async #remove(site: string): Promise<void> {
    await this.#apply(setSiteShaded(site, false));
    await this.#showSites();
    this.#sitesHeading.focus();
  }

  async #changeDwell(): Promise<void> {
    const { valueMissing, rangeUnderflow, rangeOverflow } = this.#dwell.validity;
    if (valueMissing || rangeUnderflow || rangeOverflow) {
      return this.#problem.show(recording.dwellRange(DWELL_SECONDS.least, DWELL_SECONDS.most));
    }
    const dwellSeconds = this.#dwell.valueAsNumber;
    await this.#apply(setPreferences({ dwellSeconds }));
  }

  async #apply(saved: Promise<void>): Promise<void> {
    try {
      await spreadSettings(saved);
      this.#problem.show("");
    } catch (error) {
      this.#problem.show(messageOf(error));
    }
  }
}

function legend(): HTMLElement {
  const samples = Object.entries(strings.looks).map(([look, meaning]) =>
    element("li", { className: look }, meaning),
  );
  return element("ul", { className: "legend" }, ...samples);
}
