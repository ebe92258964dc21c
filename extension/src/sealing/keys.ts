/** Secret keys, and the two things done with them besides sealing: deriving and signing. */

export type Bytes = Uint8Array<ArrayBuffer>;

export const KEY_BYTES = 32;
const ID_BYTES = 16;

/** 256 secret bits. A private field keeps them out of logs, JSON, messages and storage. */
export class Key {
  readonly #secret: Bytes;
  #signer: Promise<CryptoKey> | undefined;

  constructor(secret: Uint8Array) {
    if (secret.length !== KEY_BYTES) {
      throw new RangeError(`A key has ${KEY_BYTES} bytes, not ${secret.length}.`);
    }
    this.#secret = Uint8Array.from(secret);
  }

  static random(): Key {
    return new Key(randomBytes(KEY_BYTES));
  }

  reveal(): Bytes {
    return this.#secret.slice();
  }

  async expand(purpose: string, length: number): Promise<Bytes> {
    const key = await crypto.subtle.importKey("raw", this.#secret, "HKDF", false, ["deriveBits"]);
    const info = utf8(`kidoku/1/${purpose}`);
    const hkdf = { name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info };
    return new Uint8Array(await crypto.subtle.deriveBits(hkdf, key, 8 * length));
  }

  async derive(purpose: string): Promise<Key> {
    return new Key(await this.expand(purpose, KEY_BYTES));
  }

  async sign(message: string): Promise<Bytes> {
    this.#signer ??= hmacKey(this.#secret);
    return new Uint8Array(await crypto.subtle.sign("HMAC", await this.#signer, utf8(message)));
  }
}

export function hmacKey(secret: Bytes): Promise<CryptoKey> {
  return crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
}

export function randomBytes(length: number): Bytes {
  return crypto.getRandomValues(new Uint8Array(length));
}

export function randomId(length = ID_BYTES): string {
  return randomBytes(length).toHex();
}

export function utf8(text: string): Bytes {
  return new TextEncoder().encode(text);
}
