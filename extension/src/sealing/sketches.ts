/**
 * Rows: the 55 bytes that stand for a segment once its text is gone. They equal those of
 * chalicelib/sealing/sketches.py bit for bit; docs/formats.md gives the layout.
 */

import { ecb } from "@noble/ciphers/aes.js";
import { concatBytes } from "@noble/ciphers/utils.js";
import { factsOf } from "../text/facts";
import type { Bytes, Key } from "./keys";

const SLOTS = 96;
// Six permutations, each started at 16 evenly spaced points.
const CIRCLES = 6;
const TURN = 2 ** 32 / (SLOTS / CIRCLES);
const SKETCH_BYTES = SLOTS / 2;
const FACTS_BYTES = 2;
const DIGEST_BYTES = 4;

// A set size is kept as round(16 × log2(size)), which is within 2.2% of the truth.
const SIZE_STEPS_PER_DOUBLING = 16;
const AES_BLOCK_BYTES = 16;
const LITTLE_ENDIAN = true;

interface Permutation {
  readonly multiplier: number;
  readonly offset: number;
}

/** One row for each folded segment, end to end. */
export async function rowsOf(sketchKey: Key, folded: readonly string[]): Promise<Bytes> {
  const trigramKey = (await sketchKey.derive("trigrams")).reveal();
  const digestKey = await sketchKey.derive("digests");
  const permutations = await permutationsOf(sketchKey);

  const rows = folded.map(async (text) => {
    const facts = await digestKey.sign(`facts:${factsOf(text)}`);
    const digest = await digestKey.sign(`text:${text}`);
    const hashes = trigramHashes(trigramKey, text);
    const size = Math.round(SIZE_STEPS_PER_DOUBLING * Math.log2(hashes.length));
    return concatBytes(
      sketchOf(hashes, permutations),
      Uint8Array.of(Math.min(size, 255)),
      facts.slice(0, FACTS_BYTES),
      digest.slice(0, DIGEST_BYTES),
    );
  });
  return concatBytes(...(await Promise.all(rows)));
}

async function permutationsOf(sketchKey: Key): Promise<Permutation[]> {
  const words = new DataView((await sketchKey.expand("permutations", 8 * CIRCLES)).buffer);
  return Array.from({ length: SLOTS }, (_, slot) => ({
    multiplier: words.getInt32(4 * (slot % CIRCLES), LITTLE_ENDIAN) | 1,
    offset:
      (words.getInt32(4 * (CIRCLES + (slot % CIRCLES)), LITTLE_ENDIAN) +
        TURN * Math.floor(slot / CIRCLES)) |
      0,
  }));
}

/** The distinct keyed hashes of the padded text's trigrams. */
function trigramHashes(key: Bytes, folded: string): Int32Array {
  const points = Array.from(`  ${folded}  `, (character) => character.codePointAt(0) ?? 0);
  const blocks = new DataView(new ArrayBuffer(AES_BLOCK_BYTES * (points.length - 2)));
  for (let first = 0; first + 2 < points.length; first++) {
    for (let place = 0; place < 3; place++) {
      const point = points[first + place] ?? 0;
      blocks.setUint32(AES_BLOCK_BYTES * first + 4 * place, point, LITTLE_ENDIAN);
    }
  }
  // ECB serves as a keyed hash here, not as encryption. WebCrypto does not offer it.
  const encrypted = ecb(key, { disablePadding: true }).encrypt(new Uint8Array(blocks.buffer));
  const words = new DataView(encrypted.buffer, encrypted.byteOffset, encrypted.length);
  const hashes = new Set<number>();
  for (let at = 0; at < encrypted.length; at += AES_BLOCK_BYTES) {
    hashes.add(words.getInt32(at, LITTLE_ENDIAN));
  }
  return Int32Array.from(hashes);
}

/** datasketch's `affine32` MinHash, with four bits kept of each minimum. */
function sketchOf(hashes: Int32Array, permutations: readonly Permutation[]): Bytes {
  const mixed = hashes.map(mix);
  const slots = permutations.map(({ multiplier, offset }) => {
    let least = 0xffffffff;
    for (const hash of mixed) least = Math.min(least, (Math.imul(hash, multiplier) + offset) >>> 0);
    // The low bits of a minimum are correlated between slots, so mix before keeping four.
    return mix(least) & 15;
  });
  return new Uint8Array(SKETCH_BYTES).map(
    (_, at) => (slots[2 * at] ?? 0) | ((slots[2 * at + 1] ?? 0) << 4),
  );
}

/** MurmurHash3's 32-bit finaliser. */
function mix(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
