/** Read one small article, and see what that does to a second. It needs no account. */

import { FIRST, firstText, SECOND, secondText } from "../example/articles";
import { strings } from "../strings";
import { tallyOf } from "../tally";
import { button, type Child, checkbox, element, fill, hint } from "../ui/elements";
import { legend, shadeWithin } from "../ui/shading";
import { describeTally, tallyBar } from "../ui/tally";

const text = strings.welcome.example;
const SHADING = { style: "background", graded: false } as const;

export function example(): HTMLElement {
  const second = element("article", { className: "card waiting" }, hint(text.waiting));
  const outcome = element("div", { className: "card outcome", hidden: true });
  const reveal = button(text.reveal, () => showSecond(), "primary");
  const first = element(
    "article",
    { className: "card" },
    ...article(text.first, FIRST.title, firstText()),
    reveal,
  );
  const pair = element("div", { className: "pair" }, first, second);
  const whole = element("div", { className: "example stack" }, pair, outcome, hint(text.note));

  const showSecond = () => {
    fill(second, ...article(text.second, SECOND.title, secondText()));
    fill(outcome, ...outcomeOf((isOn) => shadeWithin(whole, isOn ? SHADING : null)));
    shadeWithin(whole, SHADING);
    second.classList.replace("waiting", "revealed");
    [reveal.hidden, outcome.hidden] = [true, false];
    second.querySelector("h3")?.focus();
  };
  return whole;
}

function article(when: string, title: string, body: HTMLElement): Child[] {
  const label = hint(element("span", { className: "tag" }, text.label), " ", when);
  return [label, element("h3", { tabIndex: -1 }, title), body];
}

function outcomeOf(shade: (isOn: boolean) => void): Child[] {
  const tally = tallyOf(SECOND.sentences);
  const headline = element("p", { className: "headline" }, describeTally(tally, "sentence", true));
  const choice = checkbox(text.shade, {
    className: "switch",
    checked: true,
    onchange: () => shade(choice.input.checked),
  });
  const top = element("div", { className: "row spread" }, headline, choice.row);
  return [top, tallyBar(tally), legend(), element("p", {}, text.moral)];
}
