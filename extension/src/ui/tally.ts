/** How much of a text was read before: in words, and as a bar. */

import type { Tally } from "../protocol";
import { describeStatus } from "../reading/status";
import type { Unit } from "../text/units";
import { element } from "./elements";

export function describeTally(tally: Tally, unit: Unit, complete: boolean): string {
  const results = { flagged: 0, hidden: 0 };
  return describeStatus({ kind: "judged", tally, unit, results, complete });
}

export function tallyBar(tally: Tally): HTMLElement {
  const parts = (["read", "changed", "fresh"] as const).map((state) => {
    const part = element("span", { className: state, hidden: tally[state] === 0 });
    part.style.flexGrow = String(tally[state]);
    return part;
  });
  return element("div", { className: "bar", ariaHidden: "true" }, ...parts);
}
