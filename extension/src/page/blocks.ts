/** Scanning a page into blocks of sentences. Only what has changed is read again. */

import type { Segment } from "../text/segments";
import type { Changes } from "./changes";
import { pace } from "./pacing";
import { Passage, type Sentence } from "./passages";
import { keepsLineBreaks, roleOf, shownChildrenOf } from "./roles";

export interface Block {
  readonly element: Element;
  /** False when the element's box says nothing about where its text is. */
  readonly isBoxed: boolean;
  /** Its own sentences, without those of the blocks inside it. */
  readonly sentences: readonly Sentence[];
  readonly children: readonly Block[];
}

/** The block being read. */
interface Draft {
  readonly sentences: Sentence[];
  readonly children: Block[];
  passage: Passage;
}

interface Surroundings {
  readonly changes: Changes;
  readonly isRenewed: boolean;
  readonly inInlineBox: boolean;
}

export class Scanner {
  readonly #known = new WeakMap<Element, Block>();
  readonly #isWanted: (segment: Segment) => boolean;

  constructor(isWanted: (segment: Segment) => boolean) {
    this.#isWanted = isWanted;
  }

  /** The blocks that hold sentences. A sentence that has not changed is the same object as before. */
  async scan(changes: Changes): Promise<Block[]> {
    const draft = newDraft();
    const surroundings = { changes, isRenewed: changes.isTotal, inInlineBox: false };
    if (document.body) await this.#readElement(document.body, draft, surroundings);

    const blocks = draft.children;
    for (const block of blocks) for (const child of block.children) blocks.push(child);
    return blocks.filter(({ sentences }) => sentences.length > 0);
  }

  async #readElement(element: Element, draft: Draft, outer: Surroundings): Promise<void> {
    await pace();
    const style = getComputedStyle(element);
    const role = roleOf(element, style, outer.inInlineBox);
    const isRenewed = outer.isRenewed || outer.changes.renewed.has(element);
    if (role === "block") {
      await this.#endPassage(draft);
      draft.children.push(await this.#readBlock(element, style, outer.changes, isRenewed));
      return;
    }
    this.#known.delete(element);
    if (role === "line-break") draft.passage.addLineBreak();
    if (role === "inline") {
      const inInlineBox = outer.inInlineBox || style.display.startsWith("inline-");
      await this.#readChildren(element, style, draft, { ...outer, isRenewed, inInlineBox });
    }
  }

  async #readBlock(
    element: Element,
    style: CSSStyleDeclaration,
    changes: Changes,
    isRenewed: boolean,
  ): Promise<Block> {
    const known = this.#known.get(element);
    if (known && !isRenewed && !changes.touched.has(element)) return known;

    const draft = newDraft();
    const surroundings = { changes, isRenewed: isRenewed || !known, inInlineBox: false };
    await this.#readChildren(element, style, draft, surroundings);
    await this.#endPassage(draft);
    const block = {
      element,
      isBoxed: style.display !== "contents" && element !== document.body,
      sentences: reuse(known?.sentences ?? [], draft.sentences),
      children: draft.children,
    };
    this.#known.set(element, block);
    return block;
  }

  async #readChildren(
    parent: Element,
    style: CSSStyleDeclaration,
    draft: Draft,
    surroundings: Surroundings,
  ): Promise<void> {
    const [isVisible, keepLineBreaks] = [style.visibility === "visible", keepsLineBreaks(style)];
    for (const child of shownChildrenOf(parent)) {
      if (child instanceof Element) await this.#readElement(child, draft, surroundings);
      else if (child instanceof Text && isVisible) draft.passage.addText(child, keepLineBreaks);
    }
  }

  async #endPassage(draft: Draft): Promise<void> {
    await draft.passage.cutInto(draft.sentences, this.#isWanted);
    draft.passage = new Passage();
  }
}

function newDraft(): Draft {
  return { sentences: [], children: [], passage: new Passage() };
}

function reuse(earlier: readonly Sentence[], found: readonly Sentence[]): Sentence[] {
  const byText = Map.groupBy(earlier, ({ text }) => text);
  return found.map((sentence) => {
    const twin = byText.get(sentence.text)?.shift();
    return twin && isSameRange(twin.range, sentence.range) ? twin : sentence;
  });
}

function isSameRange(one: StaticRange, other: StaticRange): boolean {
  return (
    one.startContainer === other.startContainer &&
    one.startOffset === other.startOffset &&
    one.endContainer === other.endContainer &&
    one.endOffset === other.endOffset
  );
}
