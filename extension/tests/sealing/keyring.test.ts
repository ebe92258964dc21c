import { inspect } from "node:util";
import { expect, test } from "vitest";
import { Keyring, loginSecret } from "../../src/sealing/keyring";
import { Key } from "../../src/sealing/keys";
import { accountKey, keyring, vectors } from "../vectors";

const wrapped = Uint8Array.fromHex(vectors.wrappedKeyring);

test("derives Python's login secret and commitment", async () => {
  expect((await loginSecret(accountKey)).reveal().toHex()).toBe(vectors.loginSecret);
  expect((await keyring.commitment()).toHex()).toBe(vectors.commitment);
});

test("opens Python's keyring, and its own", async () => {
  for (const envelope of [wrapped, await keyring.wrap(accountKey)]) {
    const opened = await Keyring.unwrap(vectors.account, accountKey, envelope);
    expect(opened.reveal().toHex()).toBe(vectors.keyring);
  }
});

test("another account key does not open the keyring", async () => {
  const opened = Keyring.unwrap(vectors.account, Key.random(), wrapped);
  await expect(opened).rejects.toMatchObject({ code: "broken_seal" });
});

test("a key is not printed, serialised or cloned by accident", () => {
  expect(inspect(accountKey, { showHidden: true })).toBe("Key {}");
  expect(JSON.stringify(accountKey)).toBe("{}");
  expect(structuredClone(accountKey)).toEqual({});
});
