import { expect, test } from "vitest";
import { openLabel, pageId, sealLabel } from "../../src/sealing/labels";
import { parseAddress } from "../../src/text/addresses";
import { keyring, vectors } from "../vectors";

const { pageId: page, sealed, url, title } = vectors.label;

test("opens Python's label", async () => {
  expect(await openLabel(keyring, page, Uint8Array.fromHex(sealed))).toEqual({ url, title });
});

test("a label does not open as another page's", async () => {
  const opened = openLabel(keyring, "0".repeat(32), Uint8Array.fromHex(sealed));
  await expect(opened).rejects.toMatchObject({ code: "broken_seal" });
});

test("a title is tidied and cut to 200 code points", async () => {
  const address = parseAddress(url) ?? expect.unreachable();
  const label = await sealLabel(keyring, address, `\n ${"😀".repeat(300)}`);
  const opened = await openLabel(keyring, await pageId(keyring, address), label);
  expect(opened).toEqual({ url, title: "😀".repeat(200) });
});
