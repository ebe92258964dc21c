/** The page's text as the extension's own pages get it. */

import type { OutlineParagraph } from "../protocol";
import type { Paragraph } from "./blocks";
import type { Ledger } from "./ledger";

export function outlineOf(paragraphs: readonly Paragraph[], ledger: Ledger): OutlineParagraph[] {
  return paragraphs.map(({ element, text, sentences }) => ({
    tag: element.localName,
    language: element.closest("[lang]")?.getAttribute("lang") ?? "",
    text,
    states: sentences.flatMap(({ pieces }) =>
      pieces.map((one) => ledger.verdictOf(one)?.state ?? null),
    ),
    recorded: sentences.filter((sentence) => ledger.wasRead(sentence)).map((one) => one.text),
  }));
}
