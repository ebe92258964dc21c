import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rowsOf } from "../../src/sealing/sketches";
import { factsOf } from "../../src/text/facts";
import { tidy } from "../../src/text/folding";
import { segmentsOf } from "../../src/text/segments";
import { cut, LONGEST } from "../../src/text/sentences";
import { keyring, vectors } from "../vectors";

const TRICKY = [..." .。「」\n\r\t\xa0\x85\u200b\u200d\ufeff😀港Aa1", "Dr. ", "[3]", "ไป ", ", "];
const prose = fc.string({
  unit: fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...TRICKY) },
    fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
    fc.constant("long words ".repeat(20)),
  ),
  size: "medium",
});

const textsOf = (raw: string) => Array.from(segmentsOf(raw), ({ text }) => text);

test.each(vectors.blocks)("agrees with Python: $name", async ({ block, segments }) => {
  // A vector is one block, whatever line breaks it holds.
  const found = Array.from(segmentsOf(tidy(block)), async ({ text, folded, short }) => {
    if (short) return { text, folded, short };
    const row = (await rowsOf(keyring.sketch, [folded])).toHex();
    return { text, folded, short, facts: factsOf(folded), row };
  });
  expect(await Promise.all(found)).toEqual(segments);
});

test.each([
  ["one\ntwo", ["one two"]],
  ["one\r\ntwo", ["one two"]],
  ["one\r\n \r\ntwo", ["one", "two"]],
  ["one\r\rtwo\u2029three", ["one", "two", "three"]],
])("an empty line ends a block, and a line end does not: %j", (raw, expected) => {
  expect(textsOf(raw)).toEqual(expected);
});

test("white space is Python's, not JavaScript's", () => {
  expect(tidy("a\x1cb\x85c\ufeffd")).toBe("a b cd");
});

test("lengths count code points", () => {
  expect(textsOf("😀".repeat(LONGEST))).toHaveLength(1);
  expect(textsOf("😀".repeat(LONGEST + 1))).toHaveLength(2);
  expect([...segmentsOf("😀".repeat(15))]).toMatchObject([{ short: true }]);
});

test("half of a surrogate pair is dropped", () => {
  expect(tidy("a\ud83db 😀")).toBe("ab 😀");
});

describe("for any text", () => {
  test("cutting loses nothing but spaces, and no sentence is empty or too long", () => {
    fc.assert(
      fc.property(prose.map(tidy), (block) => {
        const sentences = [...cut(block)];
        expect(sentences.join("").replaceAll(" ", "")).toBe(block.replaceAll(" ", ""));
        for (const sentence of sentences) {
          expect([...sentence].length).toSatisfy((length) => length > 0 && length <= LONGEST);
        }
      }),
    );
  });

  test("each segment's offsets hold its own text, and segments do not overlap", () => {
    fc.assert(
      fc.property(prose, (raw) => {
        let previousEnd = 0;
        for (const { text, start, end } of segmentsOf(raw)) {
          expect(tidy(raw.slice(start, end))).toBe(text);
          expect(start).toBeGreaterThanOrEqual(previousEnd);
          previousEnd = end;
        }
      }),
    );
  });
});
