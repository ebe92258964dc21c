/** Invites and setup codes: a server's address and a secret, in a form that survives copying. */

import { concatBytes, equalBytes } from "@noble/ciphers/utils.js";
import { base32nopad } from "@scure/base";
import { KidokuError } from "../errors";
import { strings } from "../strings";
import { isLoopback } from "../text/hosts";
import { type Bytes, hmacKey, KEY_BYTES, Key, utf8 } from "./keys";

const CHECKSUM_BYTES = 4;
// Mail and word processors add line breaks, quotes and invisible characters, and restyle hyphens.
const DECORATION = /[^a-z0-9]+/g;

export type CodeKind = "invite" | "setup";

export interface Code {
  readonly kind: CodeKind;
  readonly server: string;
  readonly secret: Key;
}

export async function spellCode({ kind, server, secret }: Code): Promise<string> {
  const body = concatBytes(secret.reveal(), utf8(server));
  const spelled = base32nopad.encode(concatBytes(body, await checksum(kind, body)));
  return prefixOf(kind) + spelled.toLowerCase();
}

export async function parseCode(kind: CodeKind, typed: string): Promise<Code> {
  const letters = typed.toLowerCase().replace(DECORATION, "");
  const spelled = afterPrefix(kind, letters);
  if (spelled === undefined) {
    const isOther = afterPrefix(kind === "setup" ? "invite" : "setup", letters) !== undefined;
    const { otherKind, notACode } = strings.errors;
    throw new KidokuError("invalid", isOther ? otherKind[kind] : notACode[kind](prefixOf(kind)));
  }
  const raw = decoded(spelled);
  const [body, sum] = [raw.slice(0, -CHECKSUM_BYTES), raw.slice(-CHECKSUM_BYTES)];
  if (body.length <= KEY_BYTES || !equalBytes(sum, await checksum(kind, body))) {
    throw new KidokuError("invalid", strings.errors.mistyped);
  }
  const server = serverAddress(new TextDecoder().decode(body.slice(KEY_BYTES)));
  return { kind, server, secret: new Key(body.slice(0, KEY_BYTES)) };
}

export function prefixOf(kind: CodeKind): string {
  return `kidoku-${kind}-1-`;
}

/** The address in its one spelling, if keys may be sent to it. */
function serverAddress(address: string): string {
  const url = URL.parse(address);
  if (!url) throw new KidokuError("invalid", strings.errors.noServerInCode);
  if (url.protocol !== "https:" && !(url.protocol === "http:" && isLoopback(url.hostname))) {
    throw new KidokuError("invalid", strings.errors.notHttps(`${url.protocol}//${url.host}`));
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}

function afterPrefix(kind: CodeKind, letters: string): string | undefined {
  const prefix = prefixOf(kind).replace(DECORATION, "");
  const at = letters.indexOf(prefix);
  return at < 0 ? undefined : letters.slice(at + prefix.length);
}

function decoded(spelled: string): Bytes {
  try {
    return Uint8Array.from(base32nopad.decode(spelled.toUpperCase()));
  } catch {
    return new Uint8Array();
  }
}

async function checksum(kind: CodeKind, body: Bytes): Promise<Bytes> {
  const signed = await crypto.subtle.sign("HMAC", await hmacKey(utf8(prefixOf(kind))), body);
  return new Uint8Array(signed, 0, CHECKSUM_BYTES);
}
