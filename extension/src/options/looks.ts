/** How read text looks, on a page and in the reader view. */

import { PAGE_STYLES, READER_STYLES } from "../device/settings";
import { secondText } from "../example/articles";
import { strings } from "../strings";
import { named } from "../ui/controls";
import { card, element } from "../ui/elements";
import type { LiveSettings } from "../ui/live-settings";
import { choiceRow, GRADINGS, switchRow } from "../ui/setting-rows";
import { legend, shadeWithin } from "../ui/shading";

const { shading, reader } = strings.options;

export function shadingCard(live: LiveSettings): HTMLElement {
  const caption = element("figcaption", { className: "tag" }, shading.sample);
  const sample = element("figure", { className: "sample" }, caption, secondText(), legend());
  live.watch((settings) => shadeWithin(sample, settings));
  return card(
    shading.heading,
    switchRow(live, "shadeEverywhere", shading.everywhere),
    choiceRow(live, "style", shading.style, named(PAGE_STYLES, strings.styles)),
    choiceRow(live, "graded", shading.graded, GRADINGS),
    sample,
  );
}

export function readerCard(live: LiveSettings): HTMLElement {
  return card(
    reader.heading,
    choiceRow(live, "readerStyle", reader.style, named(READER_STYLES, strings.styles)),
    switchRow(live, "foldExact", reader.fold),
  );
}
