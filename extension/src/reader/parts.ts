/** The shape of the reader view's document: what folds away, and where each new passage begins. */

import { chunksOf } from "../chunks";
import type { ExaminedParagraph, Stretch } from "../reading/examination";
import { isGap } from "../ui/runs";

/** Paragraphs that are shown, or that hold nothing but exact copies and are folded into one marker. */
export interface Part {
  readonly isFolded: boolean;
  readonly paragraphs: ExaminedParagraph[];
}

// A part is built without a break. This many take a few milliseconds.
export const STRETCHES_A_PART = 400;

/** One word can reverse a sentence and leave it similar, so nothing less is ever folded. */
export function isExactCopy({ verdict }: Stretch): boolean {
  return verdict?.state === "read" && verdict.exact;
}

export function partsOf(paragraphs: readonly ExaminedParagraph[], folds: boolean): Part[] {
  const parts: Part[] = [];
  let size = 0;
  for (const paragraph of paragraphs.flatMap((one) =>
    folds && isCopied(one) ? [one] : cut(one),
  )) {
    const [last, isFolded] = [parts.at(-1), folds && isCopied(paragraph)];
    size += paragraph.stretches.length;
    if (last?.isFolded === isFolded && (isFolded || size <= STRETCHES_A_PART)) {
      last.paragraphs.push(paragraph);
    } else {
      parts.push({ isFolded, paragraphs: [paragraph] });
      size = paragraph.stretches.length;
    }
  }
  return parts;
}

/** The first stretch of each run of new or changed text. A run may span paragraphs. */
export function startsOfNews(paragraphs: readonly ExaminedParagraph[]): Set<Stretch> {
  const judged = paragraphs.flatMap(({ stretches }) => stretches.filter(({ verdict }) => verdict));
  const isNews = (stretch?: Stretch) => !!stretch && stretch.verdict?.state !== "read";
  return new Set(judged.filter((stretch, at) => isNews(stretch) && !isNews(judged[at - 1])));
}

function isCopied({ stretches }: ExaminedParagraph): boolean {
  return stretches.some(isExactCopy) && stretches.every((one) => isExactCopy(one) || isGap(one));
}

/** A plain-text book is a single paragraph. */
function cut(paragraph: ExaminedParagraph): ExaminedParagraph[] {
  return [...chunksOf(paragraph.stretches, STRETCHES_A_PART)].map((stretches) => ({
    ...paragraph,
    stretches,
  }));
}
