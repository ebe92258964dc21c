import { expect, test } from "vitest";
import { describeTime } from "../../src/ui/times";

const now = new Date(2030, 2, 20, 12).getTime();

test.each([
  [-5, "just now"],
  [0.5, "just now"],
  [59, "59 minutes ago"],
  [60, "1 hour ago"],
  [3 * 24 * 60, "3 days ago"],
  [10 * 24 * 60, "Mar 10, 2030"],
])("%d minutes back is %j", (minutes, words) => {
  expect(describeTime(now - minutes * 60_000, now)).toBe(words);
});
