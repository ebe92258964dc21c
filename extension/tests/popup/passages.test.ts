import { expect, test } from "vitest";
import { originsOf } from "../../src/popup/passages";
import { paragraph } from "../stretches";

test("neighbours from one page are one passage, and a changed one stands alone", () => {
  const paragraphs = [
    paragraph("=b1", " ", "=a1", " ", "~a2", " ", "!a3", " ", "+new"),
    paragraph("=a4", " Short. ", "=a5"),
  ];
  const [first, second] = originsOf({ paragraphs, complete: true });
  expect(first).toMatchObject({ source: { url: "https://a.example/" }, read: 4, changed: 1 });
  expect(first?.passages.map(({ text }) => text)).toEqual(["=a1 ~a2", "!a3", "=a4", "=a5"]);
  expect(first?.passages.map(({ isChanged }) => isChanged)).toEqual([false, true, false, false]);
  expect(second?.passages).toEqual([{ text: "=b1", isChanged: false }]);
});
