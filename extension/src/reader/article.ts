/** An examined page as a document. It is built in slices, so that a book does not freeze the tab. */

import { pace } from "../pacing";
import type { ExaminedParagraph, Stretch } from "../reading/examination";
import type { Unit } from "../text/units";
import { type Child, element, fill } from "../ui/elements";
import { isGap, originOf, runsOf } from "../ui/runs";
import { shadedText } from "../ui/shading";
import { appendBlock, blockFor } from "./blocks";
import { fold, sourceNote } from "./notes";
import { isExactCopy, type Part, partsOf, startsOfNews } from "./parts";

// The browser lays out a group only when it nears the screen. This many take a few milliseconds.
const ELEMENTS_A_GROUP = 200;

export class Article {
  readonly element = element("article", { className: "prose", lang: "" });
  /** Where each new passage begins, in order. It grows as the document does. */
  readonly news: HTMLElement[] = [];
  readonly #paragraphs: readonly ExaminedParagraph[];
  readonly #unit: Unit;
  readonly #starts: Set<Stretch>;
  readonly #numbers = new Map<string, number>();

  constructor(paragraphs: readonly ExaminedParagraph[], unit: Unit) {
    [this.#paragraphs, this.#unit] = [paragraphs, unit];
    this.#starts = startsOfNews(paragraphs);
  }

  /** Call it once the element is in the page. It stops if the element is taken out. */
  async build(folds: boolean): Promise<void> {
    this.element.ariaBusy = "true";
    await this.#append(this.element, this.#paragraphs, folds);
    this.element.ariaBusy = "false";
  }

  async #append(parent: HTMLElement, paragraphs: readonly ExaminedParagraph[], folds: boolean) {
    let group: HTMLElement | undefined;
    for (const part of partsOf(paragraphs, folds)) {
      await pace();
      if (!parent.isConnected) return;
      if (!group || group.querySelectorAll("*").length > ELEMENTS_A_GROUP) {
        group = parent.appendChild(element("div", { className: "group" }));
      }
      if (part.isFolded) group.append(this.#foldedPart(part));
      else for (const one of part.paragraphs) appendBlock(group, this.#paragraph(one, folds));
    }
  }

  #foldedPart({ paragraphs }: Part): HTMLElement {
    const panel = element("div", { className: "unfolded" });
    const stretches = paragraphs.flatMap((paragraph) => paragraph.stretches);
    const unfold = () => this.#append(panel, paragraphs, false);
    return element("div", { className: "folded" }, ...fold(stretches, this.#unit, panel, unfold));
  }

  #paragraph(paragraph: ExaminedParagraph, folds: boolean): HTMLElement {
    const runs = runsOf(paragraph.stretches, (one) => (folds && isExactCopy(one)) || undefined);
    const children = runs.flatMap(({ key: isFolded, stretches }) => {
      if (!isFolded) return this.#passages(stretches);
      const panel = element("span");
      return fold(stretches, this.#unit, panel, () => fill(panel, ...this.#passages(stretches)));
    });
    const block = blockFor(paragraph);
    fill(block, ...children);
    return block;
  }

  #passages(stretches: readonly Stretch[]): Child[] {
    return runsOf(stretches, originOf).flatMap((run) => {
      const texts = run.stretches.map((stretch) => this.#text(stretch));
      const { source, verdict } = run.stretches[0] ?? {};
      if (!run.key || !source) return texts;
      const number = this.#numbers.get(source.url) ?? this.#numbers.size + 1;
      this.#numbers.set(source.url, number);
      return [...texts, ...sourceNote(source, number, verdict?.state === "changed")];
    });
  }

  #text(stretch: Stretch): Child {
    if (!stretch.verdict) return isGap(stretch) ? stretch.text : element("span", {}, stretch.text);
    const span = shadedText(stretch.text, stretch.verdict);
    if (this.#starts.has(stretch)) {
      span.tabIndex = -1;
      this.news.push(span);
    }
    return span;
  }
}
