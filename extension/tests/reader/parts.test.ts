import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isExactCopy, partsOf, STRETCHES_A_PART, startsOfNews } from "../../src/reader/parts";
import { paragraph, textOf } from "../stretches";

test("paragraphs of nothing but exact copies fold together", () => {
  const paragraphs = [paragraph("=a1", " ", "=a2"), paragraph("=b1"), paragraph("=a3", " No.")];
  const shape = (folds: boolean) =>
    partsOf(paragraphs, folds).map((part) => [part.isFolded, part.paragraphs.length]);
  expect(shape(true)).toEqual([
    [true, 2],
    [false, 1],
  ]);
  expect(shape(false)).toEqual([[false, 3]]);
});

test("no text is lost, and only exact copies fold", () => {
  const stretch = fc.constantFrom("=a", "=b", "~a", "!a", "+new", " ", "No.", "👎");
  fc.assert(
    fc.property(fc.array(fc.array(stretch, { minLength: 1, maxLength: 4 })), (spelled) => {
      const parts = partsOf(
        spelled.map((one) => paragraph(...one)),
        true,
      );
      expect(parts.flatMap((part) => part.paragraphs.map(textOf))).toEqual(
        spelled.map((one) => one.join("")),
      );
      const folded = parts.flatMap((part) => (part.isFolded ? part.paragraphs : []));
      const others = folded.flatMap(({ stretches }) =>
        stretches.filter((one) => !isExactCopy(one)),
      );
      expect(others.filter(({ text }) => text !== " ")).toEqual([]);
    }),
  );
});

test("one enormous paragraph is built in bounded parts", () => {
  const parts = partsOf([paragraph(...Array(10 * STRETCHES_A_PART).fill("+new"))], true);
  expect(parts.map((part) => part.paragraphs[0]?.stretches.length)).toEqual(
    Array(10).fill(STRETCHES_A_PART),
  );
});

test("a new passage runs on over paragraphs and short sentences", () => {
  const paragraphs = [paragraph("+one", " ", "!a"), paragraph("No. ", "+two", "~a", "!b")];
  expect([...startsOfNews(paragraphs)].map(({ text }) => text)).toEqual(["+one", "!b"]);
});
