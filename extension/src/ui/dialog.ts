/** Asking before something that cannot be undone. */

import { strings } from "../strings";
import { button, type Child, element } from "./elements";

export interface Question {
  readonly heading: string;
  readonly warning: string;
  /** The label of the button that goes ahead. */
  readonly action: string;
  /** Form fields. The dialog stays open while any of them is invalid. */
  readonly fields?: Child;
}

export function confirmed({ heading, warning, action, fields }: Question): Promise<boolean> {
  const dialog = element("dialog", { ariaLabel: heading, ariaDescription: warning });
  const cancel = button(strings.cancel, () => dialog.close());
  // A hasty Enter must not destroy anything.
  cancel.autofocus = !fields;
  const proceed = element("button", { className: "danger", value: "proceed" }, action);
  dialog.append(
    element(
      "form",
      { method: "dialog", className: "stack" },
      element("h2", {}, heading),
      fields,
      element("p", {}, warning),
      element("div", { className: "row end" }, cancel, proceed),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === proceed.value);
    };
  });
}
