/** Where and when the page's passages were read. This never leaves the extension's own pages. */

import type { Examination } from "../reading/examination";
import { strings } from "../strings";
import type { Unit } from "../text/units";
import { button, type Child, element } from "../ui/elements";
import { dotted, isWebAddress, pageLink, siteOf } from "../ui/links";
import { describeTime } from "../ui/times";
import { type Origin, originsOf, type Passage } from "./passages";

const text = strings.popup;
// Several screenfuls of a popup. A book that was read before has thousands of passages.
const ROWS_AT_ONCE = 20;

export function sourceList(examination: Examination, unit: Unit): Child[] {
  const origins = originsOf(examination);
  if (origins.length === 0) return [];
  return [element("h2", {}, text.sources), growingList(origins, (one) => originRow(one, unit))];
}

function originRow({ source, passages, read, changed }: Origin, unit: Unit): HTMLElement {
  const facts = dotted(
    siteOf(source),
    describeTime(source.readAt, Date.now()),
    read > 0 ? strings.pieces(read, unit) : "",
    changed > 0 ? strings.tally.changed(changed) : "",
  );
  const summary = element(
    "summary",
    {},
    element("span", { className: "page-name", dir: "auto" }, source.title || source.url),
    element("span", { className: "hint" }, facts),
  );
  const details = element("details", {}, summary);
  const reveal = () => {
    details.append(growingList(passages, passageRow));
    if (isWebAddress(source.url)) details.append(pageLink({ ...source, title: text.open }));
  };
  details.addEventListener("toggle", reveal, { once: true });
  return element("li", {}, details);
}

function passageRow({ text: words, isChanged }: Passage): HTMLElement {
  const tag = isChanged && element("strong", {}, text.changed);
  const quoted = element("p", { dir: "auto", lang: "" }, words);
  return element("li", { className: isChanged ? "passage changed" : "passage" }, tag, quoted);
}

function growingList<Item>(items: readonly Item[], rowOf: (item: Item) => HTMLElement) {
  const list = element("ol");
  const grow = () => {
    const rows = items.slice(list.children.length).slice(0, ROWS_AT_ONCE).map(rowOf);
    list.append(...rows);
    const left = items.length - list.children.length;
    more.textContent = text.more(Math.min(left, ROWS_AT_ONCE));
    more.hidden = left === 0;
    return rows[0];
  };
  const showMore = () => {
    const first = grow();
    first?.setAttribute("tabindex", "-1");
    first?.focus();
  };
  const more = button("", showMore, "quiet");
  grow();
  return element("div", {}, list, more);
}
