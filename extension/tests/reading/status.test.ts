import { expect, test } from "vitest";
import { describeStatus } from "../../src/reading/status";

test.each([
  [{ read: 23, changed: 0, fresh: 5 }, "82% read, 5 new sentences"],
  [{ read: 999, changed: 1, fresh: 0 }, "99% read, 0 new sentences, 1 changed"],
  [{ read: 1, changed: 0, fresh: 1_999 }, "1% read, 1,999 new sentences"],
  [{ read: 0, changed: 0, fresh: 1 }, "0% read, 1 new sentence"],
  [{ read: 0, changed: 0, fresh: 0 }, "This page has no sentences long enough to judge."],
])("%j is described as %j", (tally, words) => {
  const results = { flagged: 0, hidden: 0 };
  expect(describeStatus({ kind: "judged", tally, unit: "sentence", results, complete: true })).toBe(
    words,
  );
});
