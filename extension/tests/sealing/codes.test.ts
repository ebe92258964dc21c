import * as fc from "fast-check";
import { expect, test } from "vitest";
import { type CodeKind, parseCode, spellCode } from "../../src/sealing/codes";
import { Key } from "../../src/sealing/keys";
import { vectors } from "../vectors";

test.each(vectors.codes.filter(({ error }) => !error))("reads: $name", async (vector) => {
  const { server, secret } = await parseCode(vector.kind as CodeKind, vector.typed);
  expect([server, secret.reveal().toHex()]).toEqual([vector.server, vector.secret]);
});

test.each(vectors.codes.filter(({ error }) => error))("refuses: $name", async (vector) => {
  await expect(parseCode(vector.kind as CodeKind, vector.typed)).rejects.toThrow(vector.error);
});

test("spells a code as Python does", async () => {
  const { typed } = vectors.codes[0] ?? expect.unreachable();
  expect(await spellCode(await parseCode("setup", typed))).toBe(typed);
});

test("any code survives capitals and a line break", async () => {
  const secrets = fc.uint8Array({ minLength: 32, maxLength: 32 });
  await fc.assert(
    fc.asyncProperty(secrets, fc.domain(), fc.nat(80), async (secret, domain, at) => {
      const server = `https://${domain}.example`;
      const spelled = await spellCode({ kind: "setup", server, secret: new Key(secret) });
      const mangled = `${spelled.slice(0, at)}\r\n${spelled.slice(at).toUpperCase()}`;
      const code = await parseCode("setup", mangled);
      expect([code.server, code.secret.reveal()]).toEqual([server, secret]);
    }),
  );
});
