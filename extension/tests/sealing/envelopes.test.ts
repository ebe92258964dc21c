import * as fc from "fast-check";
import { expect, test } from "vitest";
import { KidokuError } from "../../src/errors";
import { seal, unseal } from "../../src/sealing/envelopes";
import { keyring, vectors } from "../vectors";

const opening = vectors.envelopes.filter(({ content }) => content !== null);
const broken = vectors.envelopes.filter(({ content }) => content === null);
const place = { account: keyring.account, kind: "rows" };

test.each(opening)("opens: $name", async (vector) => {
  const opened = await unseal(keyring.history, vector.place, Uint8Array.fromHex(vector.envelope));
  expect(new TextDecoder().decode(opened)).toBe(vector.content);
});

test.each(broken)("refuses: $name", async (vector) => {
  const opened = unseal(keyring.history, vector.place, Uint8Array.fromHex(vector.envelope));
  await expect(opened).rejects.toThrow(KidokuError);
});

test("what is sealed opens again, and not after any one bit has changed", async () => {
  await fc.assert(
    fc.asyncProperty(fc.uint8Array(), fc.nat(), async (content, bit) => {
      const envelope = await seal(keyring.history, place, content);
      expect(await unseal(keyring.history, place, envelope)).toEqual(content);

      const at = (bit >> 3) % envelope.length;
      const altered = envelope.map((byte, index) =>
        index === at ? byte ^ (1 << (bit & 7)) : byte,
      );
      await expect(unseal(keyring.history, place, altered)).rejects.toThrow(KidokuError);
    }),
  );
});

test("the same content never seals to the same bytes", async () => {
  const sealOnce = () => seal(keyring.history, place, Uint8Array.of(1));
  expect(await sealOnce()).not.toEqual(await sealOnce());
});
