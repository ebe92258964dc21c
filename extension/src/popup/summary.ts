/** The top of the popup: how much of the page was read before, or why that is not known. */

import type { Status, Tally } from "../protocol";
import { describeStatus, judgedCount } from "../reading/status";
import { type Child, element } from "../ui/elements";

export function summaryOf(status: Status): Child[] {
  const sentence = describeStatus(status);
  if (status.kind === "judged" && judgedCount(status.tally) > 0) {
    return [element("p", { className: "headline" }, sentence), bar(status.tally)];
  }
  return [element("p", { className: status.kind === "troubled" ? "problem" : "" }, sentence)];
}

function bar(tally: Tally): HTMLElement {
  const parts = (["read", "changed", "fresh"] as const).map((state) => {
    const part = element("span", { className: state, hidden: tally[state] === 0 });
    part.style.flexGrow = String(tally[state]);
    return part;
  });
  return element("div", { className: "bar", ariaHidden: "true" }, ...parts);
}
