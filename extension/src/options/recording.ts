/** The options that decide what is recorded. */

import { DWELL_SECONDS, setPaused } from "../device/settings";
import { strings } from "../strings";
import { toggle } from "../ui/controls";
import { card, element, hint } from "../ui/elements";
import type { LiveSettings } from "../ui/live-settings";
import { ProblemLine } from "../ui/problems";
import { settingRow, switchRow } from "../ui/setting-rows";

const text = strings.options.recording;

export function recordingCard(live: LiveSettings): HTMLElement {
  const pause = toggle((paused) => live.save(setPaused(paused)));
  live.watch(({ paused }) => pause.show(paused));
  return card(
    text.heading,
    hint(text.never),
    dwellRow(live),
    settingRow(text.paused, pause.element),
    switchRow(live, "allowListOnly", text.allowListOnly),
  );
}

function dwellRow(live: LiveSettings): HTMLElement {
  const { least, most, step } = DWELL_SECONDS;
  const problem = new ProblemLine();
  const limits = { min: String(least), max: String(most), step: String(step) };
  const field = element("input", { type: "number", required: true, ...limits });
  // What is half typed, or was refused, has to outlast a redraw.
  let isEdited = false;

  field.oninput = () => {
    isEdited = true;
  };
  field.onchange = () => {
    const { valueMissing, rangeUnderflow, rangeOverflow } = field.validity;
    isEdited = valueMissing || rangeUnderflow || rangeOverflow;
    field.ariaInvalid = String(isEdited);
    problem.show(isEdited ? text.dwell.range(least, most) : "");
    if (!isEdited) void live.prefer({ dwellSeconds: field.valueAsNumber });
  };
  live.watch(({ dwellSeconds }) => {
    if (!isEdited) field.valueAsNumber = dwellSeconds;
  });

  const row = settingRow(text.dwell, field);
  row.firstElementChild?.append(problem.element);
  return row;
}
