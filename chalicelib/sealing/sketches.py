"""Keyed MinHash sketches of whole pages at a time.

The minima equal datasketch's `affine32` MinHash bit for bit. They are computed here because
datasketch works one set at a time, and importing it costs more than a request.
"""

import hmac
from collections.abc import Sequence
from itertools import batched

import numpy as np
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from numpy.typing import NDArray

from ..text.facts import FactFinder
from .keys import Key
from .rows import ROW, SIZE_STEPS_PER_DOUBLING, SLOTS, Rows

type Words = NDArray[np.uint32]

# About 50,000 trigrams, so that the 96 passes over them stay in the processor's cache.
_SEGMENTS_AT_ONCE = 400

# A multiplier spreads the trigrams round a circle, and an offset picks the first one past a point.
# Sixteen evenly spaced points on each of six circles seldom pick a trigram twice, so the estimate
# has a fifth less variance than 96 independent permutations give.
_CIRCLES = 6
_TURN = np.uint32(2**32 // (SLOTS // _CIRCLES))


class Sketcher:
    def __init__(self, sketch_key: Key) -> None:
        self._cipher = Cipher(algorithms.AES(sketch_key.derive("trigrams").reveal()), modes.ECB())
        self._digests = hmac.new(sketch_key.derive("digests").reveal(), digestmod="sha256")
        self._facts = FactFinder()
        words = np.frombuffer(sketch_key.expand("permutations", 8 * _CIRCLES), "<u4")
        turns, circles = np.divmod(np.arange(SLOTS, dtype=np.uint32), _CIRCLES)
        self.multipliers: Words = words[circles] | np.uint32(1)
        self.offsets: Words = words[_CIRCLES + circles] + turns * _TURN

    def rows(self, folded: Sequence[str]) -> Rows:
        """One row for each folded segment."""
        rows = np.empty(len(folded), ROW)
        for number, part in enumerate(batched(folded, _SEGMENTS_AT_ONCE, strict=False)):
            filled = rows[number * _SEGMENTS_AT_ONCE :][: len(part)]
            hashes, starts = self.trigram_sets(part)
            # The low bits of a minimum are correlated between slots, so mix before keeping four.
            slots = (mix(self.minima(hashes, starts)) & 15).astype(np.uint8)
            filled["sketch"] = slots[:, 0::2] | slots[:, 1::2] << 4
            sizes = np.diff(starts, append=len(hashes))
            filled["size"] = np.rint(SIZE_STEPS_PER_DOUBLING * np.log2(sizes)).clip(max=255)
        facts = [self._facts.facts_of(text) for text in folded]
        digest_of = {found: self._digest(f"facts:{found}")[:2] for found in set(facts)}
        rows["facts"] = np.frombuffer(b"".join(map(digest_of.__getitem__, facts)), "<u2")
        digests = b"".join([self._digest(f"text:{text}")[:4] for text in folded])
        rows["digest"] = np.frombuffer(digests, "<u4")
        return rows

    def trigram_sets(self, folded: Sequence[str]) -> tuple[Words, NDArray[np.intp]]:
        """The distinct trigram hashes of all segments end to end, and where each set starts."""
        # Neighbours share their padding, which gives each segment its length plus two trigrams.
        points = np.frombuffer(f"  {'  '.join(folded)}  ".encode("utf-32-le"), "<u4")
        blocks = np.zeros((len(points) - 2, 4), "<u4")
        blocks[:, 0], blocks[:, 1], blocks[:, 2] = points[:-2], points[1:-1], points[2:]
        encrypted = self._cipher.encryptor().update(blocks.data.cast("B"))

        firsts = np.arange(len(folded), dtype=np.uint64) << np.uint64(32)
        tagged = np.repeat(firsts, [len(text) + 2 for text in folded])
        tagged |= np.frombuffer(encrypted, "<u4")[::4]
        tagged.sort()
        tagged = tagged[np.r_[True, tagged[1:] != tagged[:-1]]]
        return tagged.astype(np.uint32), np.searchsorted(tagged, firsts)

    def minima(self, hashes: Words, starts: NDArray[np.intp]) -> Words:
        mixed = mix(hashes)
        minima = np.empty((SLOTS, len(starts)), np.uint32)
        for circle in range(_CIRCLES):
            permuted = mixed * self.multipliers[circle] + self.offsets[circle]
            for slot in minima[circle::_CIRCLES]:
                np.minimum.reduceat(permuted, starts, out=slot)
                permuted += _TURN
        return minima.T

    def _digest(self, message: str) -> bytes:
        keyed = self._digests.copy()
        keyed.update(message.encode())
        return keyed.digest()


def mix(words: Words) -> Words:
    """MurmurHash3's 32-bit finaliser."""
    words = (words ^ words >> 16) * np.uint32(0x85EBCA6B)
    words = (words ^ words >> 13) * np.uint32(0xC2B2AE35)
    return words ^ words >> 16
