import { expect, test } from "vitest";
import { matching, openEntry } from "../../src/history/entries";
import { Keyring } from "../../src/sealing/keyring";
import { pageId, sealLabel } from "../../src/sealing/labels";
import { type Address, parseAddress } from "../../src/text/addresses";

const keyring = Keyring.random();
const session = { keyring, server: "", token: "", sequence: 0 };

async function entry(url: string, title: string) {
  const address = parseAddress(url) as Address;
  const [page, label] = [await pageId(keyring, address), await sealLabel(keyring, address, title)];
  return openEntry(session, { page, label, read_at: 0 });
}

const entries = [
  await entry("https://www.harbour.example/a", "The ferry’s return"),
  await entry("https://例え.example/", "港のフェリーが再開"),
];

test.each([
  ["", [0, 1]],
  ["FERRY'S", [0]],
  ["return harbour", [0]],
  ["https://www.harbour.example/b", [0]],
  ["再開　ﾌｪﾘｰ", [1]],
  ["例え.example", [1]],
  ["ferry 再開", []],
])("the search %j finds %j", (query, found) => {
  expect(matching(entries, query)).toEqual(found.map((at) => entries[at]));
});

test("a label that does not open still names its page, so that it can be forgotten", async () => {
  const sealed = { page: "0".repeat(32), label: new Uint8Array(60), read_at: 0 };
  expect(await openEntry(session, sealed)).toMatchObject({ page: sealed.page, url: "", site: "" });
});
