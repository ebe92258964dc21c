/** A setting on a page: its name and what it does, with its control beside them. */

import type { Preferences } from "../device/settings";
import { strings } from "../strings";
import { type Control, segments, toggle } from "./controls";
import { type Child, element } from "./elements";
import type { LiveSettings } from "./live-settings";

export interface Wording {
  readonly label: string;
  readonly hint: string;
}

type Switch = {
  [Name in keyof Preferences]: Preferences[Name] extends boolean ? Name : never;
}[keyof Preferences];

let rows = 0;

export function settingRow({ label, hint }: Wording, control: HTMLElement, ...extras: Child[]) {
  control.id = `setting-${rows++}`;
  const explanation = element("p", { className: "hint", id: `${control.id}-hint` }, hint);
  control.setAttribute("aria-describedby", explanation.id);
  // A group of radio buttons carries its own name.
  const name = control.ariaLabel
    ? element("span", { className: "name" }, label)
    : element("label", { className: "name", htmlFor: control.id }, label);
  const words = element("div", {}, name, explanation);
  return element(
    "div",
    { className: "setting" },
    words,
    element("div", { className: "row" }, control, ...extras),
  );
}

/** A control that shows one preference and saves it. */
export function bound<Name extends keyof Preferences>(
  live: LiveSettings,
  name: Name,
  build: (choose: (value: Preferences[Name]) => unknown) => Control<Preferences[Name]>,
): HTMLElement {
  const control = build((value) => live.prefer({ [name]: value }));
  live.watch((settings) => control.show(settings[name]));
  return control.element;
}

export function switchRow(live: LiveSettings, name: Switch, wording: Wording): HTMLElement {
  return settingRow(wording, bound(live, name, toggle));
}

export function choiceRow<Name extends keyof Preferences>(
  live: LiveSettings,
  name: Name,
  wording: Wording,
  choices: readonly (readonly [Preferences[Name], string])[],
): HTMLElement {
  return settingRow(
    wording,
    bound(live, name, (choose) => segments(wording.label, choices, choose)),
  );
}

export const GRADINGS = [
  [false, strings.grading.threshold],
  [true, strings.grading.graded],
] as const;
