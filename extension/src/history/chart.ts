/** New against repeated reading, a bar for each day, with the same figures as a table. */

import { strings } from "../strings";
import { figure } from "../strings/counts";
import { type Child, element, hint } from "../ui/elements";

const text = strings.history.chart;
const DAY = new Intl.DateTimeFormat(strings.language, { month: "short", day: "numeric" });
const KINDS = ["fresh", "repeated"] as const;

export interface Day {
  readonly start: number;
  readonly fresh: number;
  readonly repeated: number;
}

export function chartOf(days: readonly Day[]): Child[] {
  const total = (kind: (typeof KINDS)[number]) => days.reduce((sum, day) => sum + day[kind], 0);
  const totals = KINDS.map((kind) =>
    element(
      "li",
      { className: kind },
      `${text[kind]} `,
      element("strong", {}, figure(total(kind))),
    ),
  );
  const tallest = Math.max(1, ...days.map(({ fresh, repeated }) => fresh + repeated));
  const ariaLabel = text.describe(total("fresh"), total("repeated"));
  const ends = days.filter((_, at) => at === 0 || at === days.length - 1);
  return [
    element("ul", { className: "totals" }, ...totals),
    element(
      "div",
      { className: "bars", role: "img", ariaLabel },
      ...days.map((day) => bar(day, tallest)),
    ),
    element(
      "div",
      { className: "row spread hint axis", ariaHidden: "true" },
      ...ends.map(({ start }) => element("span", {}, DAY.format(start))),
    ),
    hint(text.hint),
    element("details", {}, element("summary", {}, text.table), table(days)),
  ];
}

function bar(day: Day, tallest: number): HTMLElement {
  const parts = KINDS.map((kind) => {
    const part = element("span", { className: kind, hidden: day[kind] === 0 });
    part.style.height = `${(100 * day[kind]) / tallest}%`;
    return part;
  });
  const title = `${DAY.format(day.start)}: ${text.describe(day.fresh, day.repeated)}`;
  return element("div", { title }, ...parts);
}

function table(days: readonly Day[]): HTMLElement {
  const headings = [text.day, text.fresh, text.repeated].map((name) =>
    element("th", { scope: "col" }, name),
  );
  const rows = days.toReversed().map((day) => {
    const counts = KINDS.map((kind) => element("td", {}, figure(day[kind])));
    return element("tr", {}, element("th", { scope: "row" }, DAY.format(day.start)), ...counts);
  });
  return element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...headings)),
    element("tbody", {}, ...rows),
  );
}
