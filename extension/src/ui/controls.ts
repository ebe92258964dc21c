/** Controls that show a value and report the user's choice. None of them stores anything. */

import { element } from "./elements";

export interface Control<Value> {
  readonly element: HTMLElement;
  show(value: Value): void;
}

export function toggle(choose: (isOn: boolean) => unknown): Control<boolean> {
  const input = element("input", { type: "checkbox", className: "switch" });
  input.onchange = () => choose(input.checked);
  return { element: input, show: (isOn) => Object.assign(input, { checked: isOn }) };
}

let groups = 0;

/** Radio buttons, side by side. */
export function segments<Value>(
  label: string,
  choices: readonly (readonly [Value, string])[],
  choose: (value: Value) => unknown,
): Control<Value> {
  const name = `segments-${groups++}`;
  const radios = new Map<Value, HTMLInputElement>();
  const labels = choices.map(([value, words]) => {
    const radio = element("input", { type: "radio", name, onchange: () => choose(value) });
    radios.set(value, radio);
    return element("label", {}, radio, words);
  });
  const group = { className: "segments", role: "radiogroup", ariaLabel: label };
  return {
    element: element("div", group, ...labels),
    show(shown) {
      for (const [value, radio] of radios) radio.checked = value === shown;
    },
  };
}

export function named<Value extends string>(
  values: readonly Value[],
  names: Record<Value, string>,
): [Value, string][] {
  return values.map((value) => [value, names[value]]);
}
