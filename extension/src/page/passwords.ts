/** Whether the page is asking for a password. */

import { pace } from "../pacing";

const PASSWORD_FIELD = 'input[type="password" i], input[autocomplete$="-password" i]';

// A "show password" button turns the field into a text field, which is no less a password.
const fieldsSeen = new WeakSet<Element>();

/** A field that is not shown asks for nothing: many sites keep a closed sign-in box on every page. */
export async function asksForPassword(root: Document | ShadowRoot = document): Promise<boolean> {
  const hasField = Array.from(root.querySelectorAll("input")).some((input) => {
    if (input.matches(PASSWORD_FIELD)) fieldsSeen.add(input);
    return fieldsSeen.has(input) && input.checkVisibility({ visibilityProperty: true });
  });
  if (hasField) return true;

  for (const element of root.querySelectorAll("*")) {
    await pace();
    const inner =
      element instanceof HTMLIFrameElement ? element.contentDocument : element.shadowRoot;
    if (inner && (await asksForPassword(inner))) return true;
  }
  return false;
}
