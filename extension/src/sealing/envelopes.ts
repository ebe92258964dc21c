/** The one way in which anything is sealed: AES-256-GCM, bound to the place where it belongs. */

import { concatBytes } from "@noble/ciphers/utils.js";
import { KidokuError } from "../errors";
import { strings } from "../strings";
import { type Bytes, type Key, randomBytes, utf8 } from "./keys";

const VERSION = 1;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
export const OVERHEAD = 1 + NONCE_BYTES + TAG_BYTES;

/** Where an envelope belongs. Moved anywhere else, it does not open. */
export interface Place {
  readonly account: string;
  readonly kind: string;
  readonly id?: string;
  readonly revision?: number;
}

export async function seal(key: Key, place: Place, content: Bytes): Promise<Bytes> {
  const nonce = randomBytes(NONCE_BYTES);
  const sealed = await crypto.subtle.encrypt(gcm(place, nonce), await aesKey(key), content);
  return concatBytes(Uint8Array.of(VERSION), nonce, new Uint8Array(sealed));
}

export async function unseal(key: Key, place: Place, envelope: Bytes): Promise<Bytes> {
  if (envelope.length >= OVERHEAD && envelope[0] !== VERSION) {
    throw new KidokuError("unknown_format", strings.errors.unknownFormat);
  }
  const [nonce, sealed] = [envelope.slice(1, 1 + NONCE_BYTES), envelope.slice(1 + NONCE_BYTES)];
  try {
    return new Uint8Array(
      await crypto.subtle.decrypt(gcm(place, nonce), await aesKey(key), sealed),
    );
  } catch {
    throw new KidokuError("broken_seal", strings.errors.brokenSeal);
  }
}

function gcm({ account, kind, id = "", revision = 0 }: Place, iv: Bytes): AesGcmParams {
  const additionalData = utf8(`kidoku/${VERSION}/${account}/${kind}/${id}/${revision}`);
  return { name: "AES-GCM", iv, additionalData };
}

function aesKey(key: Key): Promise<CryptoKey> {
  return crypto.subtle.importKey("raw", key.reveal(), "AES-GCM", false, ["encrypt", "decrypt"]);
}
