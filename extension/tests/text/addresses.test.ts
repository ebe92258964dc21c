import { expect, test } from "vitest";
import { pageId, siteId } from "../../src/sealing/labels";
import { parseAddress } from "../../src/text/addresses";
import { keyring, vectors } from "../vectors";

test.each(vectors.addresses)("agrees with Python: $url", async ({ url, ...expected }) => {
  const address = parseAddress(url) ?? expect.unreachable();
  const ids = { pageId: await pageId(keyring, address), siteId: await siteId(keyring, address) };
  expect({ ...address, ...ids }).toEqual(expected);
});

test("a partial or oversized address is refused", () => {
  expect(parseAddress("example.com/a")).toBeUndefined();
  expect(parseAddress(`https://example.com/${"a".repeat(4096)}`)).toBeUndefined();
});
