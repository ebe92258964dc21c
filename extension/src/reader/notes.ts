/** The view's own small additions to the text: markers for folds, and notes of where and when. */

import type { Source, Stretch } from "../reading/examination";
import { strings } from "../strings";
import type { Unit } from "../text/units";
import { button, element, toggleDisclosure } from "../ui/elements";
import { dotted, pageLink, siteOf } from "../ui/links";
import { describeTime } from "../ui/times";

const text = strings.reader;

/** A marker, and after it the panel that `unfold` fills when it is first opened. */
export function fold(
  stretches: readonly Stretch[],
  unit: Unit,
  panel: HTMLElement,
  unfold: () => unknown,
) {
  const copies = stretches.filter(({ verdict }) => verdict);
  const sources = new Set(copies.flatMap(({ source }) => source ?? []));
  const [first = "", ...others] = new Set(
    [...sources].map((one) => siteOf(one) || one.title || one.url),
  );
  const label = text.folded(strings.pieces(copies.length, unit), first, others.length);
  return disclosure(label, "fold", panel, unfold);
}

/** Like a footnote: the passages that were read on one page have the same number. */
export function sourceNote(source: Source, number: number, isChanged: boolean): HTMLElement[] {
  const note = element("small", { className: "note", lang: strings.language });
  const [mark] = disclosure(String(number), "mark", note, () =>
    note.append(
      `${isChanged ? text.changedFrom : text.readOn} `,
      pageLink(source),
      ` · ${whereAndWhen(source)}`,
    ),
  );
  mark.ariaLabel = `${text.where} (${number})`;
  mark.title = dotted(source.title, whereAndWhen(source));
  return [mark, note];
}

function whereAndWhen(source: Source): string {
  return dotted(siteOf(source), describeTime(source.readAt, Date.now()));
}

function disclosure(label: string, className: string, panel: HTMLElement, build: () => unknown) {
  const control = button(label, () => toggleDisclosure(control, panel), className);
  control.addEventListener("click", build, { once: true });
  Object.assign(control, { ariaExpanded: "false", lang: strings.language, dir: "ltr" });
  panel.hidden = true;
  return [control, panel] as const;
}
