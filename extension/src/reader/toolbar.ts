/** The reader view's controls. Its choices are the same settings as on the options page. */

import { browser } from "wxt/browser";
import { READER_STYLES } from "../device/settings";
import { strings } from "../strings";
import { named, segments, toggle } from "../ui/controls";
import { button, element, say } from "../ui/elements";
import type { LiveSettings } from "../ui/live-settings";
import { bound, GRADINGS } from "../ui/setting-rows";
import { jump } from "./jumps";

const text = strings.reader;
const { style, graded } = strings.options.shading;

export function lookControls(live: LiveSettings): HTMLElement {
  const styles = named(READER_STYLES, strings.styles);
  return element(
    "div",
    { className: "row looks" },
    bound(live, "readerStyle", (choose) => segments(style.label, styles, choose)),
    bound(live, "graded", (choose) => segments<boolean>(graded.label, GRADINGS, choose)),
    element("label", { className: "choice" }, bound(live, "foldExact", toggle), text.fold),
  );
}

export function jumpControls(news: () => readonly HTMLElement[]): HTMLElement {
  const position = element("span", { className: "hint", role: "status" });
  let last = -1;
  const move = (step: 1 | -1) => {
    last = jump(news(), last, step);
    say(position, last < 0 ? text.nothingNew : text.position(last + 1, news().length));
  };
  // The key that jumps on a page does the same here.
  browser.commands.onCommand.addListener((command) => {
    if (command === "next-new" && document.hasFocus()) move(1);
  });
  return element(
    "div",
    { className: "row jumps" },
    position,
    keyedButton(text.previous, "P", () => move(-1)),
    keyedButton(text.next, "N", () => move(1)),
  );
}

function keyedButton(label: string, key: string, act: () => void): HTMLElement {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key.toUpperCase() !== key) return;
    event.preventDefault();
    act();
  });
  const pressed = button(label, act);
  pressed.ariaKeyShortcuts = key;
  pressed.append(" ", element("kbd", { ariaHidden: "true" }, key));
  return pressed;
}
