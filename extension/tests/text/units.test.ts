import * as fc from "fast-check";
import { expect, test } from "vitest";
import { clausesOf } from "../../src/text/clauses";
import { tidy } from "../../src/text/folding";
import { inRequests, MAX_CHECKED_TEXTS, sentencesOf, UNITS } from "../../src/text/units";
import { vectors } from "../vectors";

const questionsOf = (...asked: Parameters<typeof sentencesOf>) =>
  [...sentencesOf(...asked)].flatMap(({ pieces }) => pieces.map(({ question }) => question));

test.each(vectors.clauses)(
  "$sentence is cut into clauses as in Python",
  ({ sentence, clauses }) => {
    expect(clausesOf(sentence)).toEqual(clauses);
  },
);

test("a block's sentences are one question, which an empty line ends", () => {
  const raw = "The ferry left at dawn. Yes. It came back by noon.\n\nThe pier was then closed.";
  expect([...inRequests(questionsOf(raw, "block"))].flat().map(({ texts }) => texts)).toEqual([
    ["The ferry left at dawn.", "It came back by noon."],
    ["The pier was then closed."],
  ]);
});

test.each(UNITS)("by %s, a long text is asked about whole, in requests that fit", (unit) => {
  const sentence = (n: number) => `The ferry made crossing ${n}, and came back on trip ${n}. `;
  const raw = Array.from({ length: 2_500 }, (_, n) => sentence(n)).join("");
  const sizes = [...inRequests(questionsOf(raw, unit))].map(
    (some) => some.flatMap((q) => q.texts).length,
  );
  expect(Math.max(...sizes)).toBeLessThanOrEqual(MAX_CHECKED_TEXTS);
  expect(sizes.reduce((sum, size) => sum + size)).toBe(unit === "clause" ? 7_500 : 2_500);
});

test("each piece lies where its text is, in order", () => {
  const word = fc.constantFrom(
    "harbour ferry",
    "港のフェリー",
    "😀",
    ", ",
    "、",
    ". ",
    " — ",
    "\u00ad",
    " ",
    "\n",
  );
  const text = fc.array(word, { maxLength: 60, size: "max" }).map((words) => words.join(""));
  fc.assert(
    fc.property(text, fc.constantFrom(...UNITS), (raw, unit) => {
      let last = 0;
      for (const { start, end, question, row } of sentencesOf(raw, unit).flatMap((s) => s.pieces)) {
        expect(start).toBeGreaterThanOrEqual(last);
        expect(tidy(raw.slice(start, end))).toBe(question.texts[row]);
        last = end;
      }
    }),
  );
});
