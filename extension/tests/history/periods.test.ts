import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { dateOf, midnightsUpTo } from "../../src/history/days";
import { spanOf } from "../../src/history/periods";

// Clocks there go forward on 31 March 2030.
beforeAll(() => void vi.stubEnv("TZ", "Europe/Berlin"));
afterAll(() => void vi.unstubAllEnvs());

const now = Date.parse("2030-04-01T00:30+02:00");

test("days begin at local midnight, even when one is an hour short", () => {
  const midnights = ["03-31T00:00+01:00", "04-01T00:00+02:00", "04-02T00:00+02:00"];
  expect(midnightsUpTo(now, 2)).toEqual(midnights.map((time) => Date.parse(`2030-${time}`)));
  expect(dateOf(now)).toBe("2030-04-01");
});

test.each([
  ["hour", "2030-03-31T23:30+02:00"],
  ["today", "2030-04-01T00:00+02:00"],
  ["week", "2030-03-24T23:30+01:00"],
  ["everything", "1970-01-01T00:00Z"],
] as const)("the period %j runs from %s on", (period, since) => {
  expect(spanOf(period, now, { from: "", to: "" })).toEqual({
    since: Date.parse(since),
    until: undefined,
  });
});

test("chosen dates include their last day, and have no end if that is today", () => {
  const until = (to: string) => spanOf("dates", now, { from: "2030-03-30", to }).until;
  expect(until("2030-03-31")).toBe(Date.parse("2030-04-01T00:00+02:00"));
  expect(until("2030-04-01")).toBeUndefined();
});
