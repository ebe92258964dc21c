import { expect, test } from "vitest";
import { openRecord, sealRecord } from "../../src/sealing/records";
import { keyring, vectors } from "../vectors";

const { name, id, revision, sealed, value, edits } = vectors.record;

test("a record that Python sealed opens, and gets the same id and size here", async () => {
  const theirs = { id, revision, sealed: Uint8Array.fromHex(sealed) };
  expect(await openRecord(keyring, theirs)).toEqual({ name, value, edits });
  const ours = await sealRecord(keyring, { name, value, edits }, revision);
  expect([ours.id, ours.sealed.length]).toEqual([id, theirs.sealed.length]);
});
