/** The options that decide what counts as read. */

import { MEASURES, THRESHOLD } from "../device/settings";
import { strings } from "../strings";
import { UNITS } from "../text/units";
import { type Control, named, toggle } from "../ui/controls";
import { card, element, fill } from "../ui/elements";
import type { LiveSettings } from "../ui/live-settings";
import { bound, choiceRow, settingRow } from "../ui/setting-rows";

const text = strings.options.matching;
/** In days. The last is all time. */
const WINDOWS = [1, 7, 30, 90, 365, 0];

export function matchingCard(live: LiveSettings): HTMLElement {
  const ignoring = toggle((ignores) => live.prefer({ wholePage: !ignores }));
  live.watch(({ wholePage }) => ignoring.show(!wholePage));
  return card(
    text.heading,
    thresholdRow(live),
    choiceRow(live, "measure", text.measure, named(MEASURES, text.measure.names)),
    settingRow(text.window, bound(live, "windowDays", windowMenu)),
    choiceRow(live, "unit", text.unit, named(UNITS, text.unit.names)),
    settingRow(text.furniture, ignoring.element),
  );
}

function thresholdRow(live: LiveSettings): HTMLElement {
  const figure = element("span", { className: "figure", ariaHidden: "true" });
  const slider = element("input", {
    type: "range",
    min: String(THRESHOLD.least),
    max: String(THRESHOLD.most),
    step: String(THRESHOLD.step),
    oninput: () => spell(slider.valueAsNumber),
    onchange: () => live.prefer({ threshold: slider.valueAsNumber }),
  });
  const spell = (threshold: number) => {
    figure.textContent = slider.ariaValueText = `${Math.round(100 * threshold)}%`;
  };
  live.watch(({ threshold }) => {
    slider.valueAsNumber = threshold;
    // Not the slider's value, which is rounded to a step.
    spell(threshold);
  });
  return settingRow(text.threshold, slider, figure);
}

function windowMenu(choose: (days: number) => unknown): Control<number> {
  const option = (days: number) =>
    new Option(text.window.names[days] ?? text.window.days(days), String(days));
  const usual = WINDOWS.map(option);
  const menu = element("select", { onchange: () => choose(Number(menu.value)) });
  return {
    element: menu,
    show(days) {
      if (menu.value === String(days)) return;
      // Another client may have stored any number of days.
      fill(menu, ...usual, !WINDOWS.includes(days) && option(days));
      menu.value = String(days);
    },
  };
}
