import { expect, test } from "vitest";
import { parseTypedSite } from "../../src/options/typed-site";

test.each([
  [" Example.COM ", "example.com"],
  ["https://user:secret@www.example.com:8443/a?b#c", "example.com"],
  ["example.com:8080/path", "example.com"],
  ["example.com.", "example.com"],
  ["*.example.com", "example.com"],
  ["*://*.example.com/*", "example.com"],
  ["例え.テスト", "xn--r8jz45g.xn--zckzah"],
  ["ｅｘａｍｐｌｅ。ｃｏｍ", "example.com"],
  ["localhost:8000", "localhost"],
  ["[::1]", "[::1]"],
])("%j is the site %s", (typed, site) => {
  expect(parseTypedSite(typed)).toEqual({ site });
});

test.each([
  ["  ", "empty"],
  ["ftp://example.com", "not-web"],
  ["javascript:alert(1)", "not-web"],
  ["two words.com", "malformed"],
  ["a..b", "malformed"],
  ["a.com,b.com", "malformed"],
  ["me@example.com", "malformed"],
  ["134744072", "malformed"],
  [`${"a".repeat(64)}.com`, "malformed"],
  ["https://", "malformed"],
  ["nonsense", "private"],
  ["192.168.1.1", "private"],
])("%j is refused as %s", (typed, refusal) => {
  expect(parseTypedSite(typed)).toEqual({ refusal });
});
