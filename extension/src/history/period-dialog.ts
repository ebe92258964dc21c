/** Choosing a period to forget. The dialog is the confirmation too. */

import { strings } from "../strings";
import { confirmed } from "../ui/dialog";
import { checkbox, element } from "../ui/elements";
import { dateOf } from "./days";
import { PERIODS, type Period, spanOf } from "./periods";

const text = strings.history.forget;
// No recording is older than the first day that has a time in every zone.
const EARLIEST = "1970-01-02";

/** Undefined if the user thinks better of it. */
export async function askForPeriod() {
  let period: Period = "hour";
  const { from, to, row } = dateFields();
  const choices = PERIODS.flatMap((one) => {
    const onchange = () => {
      period = one;
      row.hidden = row.disabled = one !== "dates";
    };
    const properties = { type: "radio", name: "period", checked: one === period, onchange };
    return [checkbox(text.periods[one], properties).row, one === "dates" && row];
  });
  const fields = element("fieldset", { className: "periods", ariaLabel: text.period }, ...choices);

  const question = { heading: text.periodQuestion, warning: text.warning, action: text.button };
  if (!(await confirmed({ ...question, fields }))) return undefined;
  const dates = { from: from.value, to: to.value };
  return { name: nameOf(period, dates), span: spanOf(period, Date.now(), dates) };
}

function dateFields() {
  const today = dateOf(Date.now());
  const field = () =>
    element("input", { type: "date", required: true, value: today, min: EARLIEST, max: today });
  const [from, to] = [field(), field()];
  const oninput = () =>
    to.setCustomValidity(to.value && to.value < from.value ? text.backwards : "");
  const row = element(
    "fieldset",
    { className: "row dates", hidden: true, disabled: true, oninput },
    element("label", {}, text.from, from),
    element("label", {}, text.to, to),
  );
  return { from, to, row };
}

function nameOf(period: Period, { from, to }: { from: string; to: string }): string {
  return period === "dates" ? [...new Set([from, to])].join(" – ") : text.periods[period];
}
