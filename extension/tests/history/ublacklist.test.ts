import { expect, test } from "vitest";
import { rulesetOf } from "../../src/history/ublacklist";

test("each site is one match pattern, with subdomains unless it is an IP address", () => {
  expect(rulesetOf(["b.example", "192.0.2.1", "b.example", "[::1]"])).toBe(
    "*://192.0.2.1/*\n*://[::1]/*\n*://*.b.example/*\n",
  );
});
