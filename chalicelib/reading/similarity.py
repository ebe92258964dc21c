"""Similarity, as estimated from two rows."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from ..sealing.rows import ROW, SIZE_STEPS_PER_DOUBLING, SLOTS, Rows
from ..text.measures import SetMeasure, set_similarity
from .readings import sketch_words

_LOWEST_BITS = np.uint64(0x1111_1111_1111_1111)
_CHANCE_AGREEMENT = 1 / 16
_JACCARDS = (1 - np.arange(SLOTS + 1) / SLOTS / (1 - _CHANCE_AGREEMENT)).clip(min=0)
_SKETCH_BYTES = np.dtype({"names": ["sketch"], "formats": ["V48"], "itemsize": ROW.itemsize})
_SIZES = np.exp2(np.arange(256) / SIZE_STEPS_PER_DOUBLING)

# Glances differ in 30 ± 4 bits for unrelated sentences, in 17 ± 3.5 at a cosine of 0.6, and in
# 10 ± 3 at 0.8.
MOST_GLANCE_BITS = 21


def glances(rows: Rows) -> NDArray[np.uint64]:
    """One bit from each of 64 slots: one word that rules most candidates out."""
    words = sketch_words(rows)
    glance = np.zeros(len(rows), np.uint64)
    for shift in range(4):
        glance |= (words[:, shift] & _LOWEST_BITS) << np.uint64(shift)
    return glance


def differing_slots(these: Rows, those: Rows) -> NDArray[np.uint8]:
    differing = _words(these) ^ _words(those)
    differing |= differing >> np.uint64(1)
    differing |= differing >> np.uint64(2)
    differing &= _LOWEST_BITS
    counts = np.bitwise_count(differing).reshape(-1, SLOTS // 16)
    return reduce(np.add, counts.T)


def set_sizes(rows: Rows) -> NDArray[np.float64]:
    sizes: NDArray[np.float64] = _SIZES.take(rows["size"])
    return sizes


def estimate(these: Rows, those: Rows, measure: SetMeasure) -> NDArray[np.float64]:
    jaccard = _JACCARDS.take(differing_slots(these, those))
    size, other_size = set_sizes(these), set_sizes(those)
    shared = jaccard / (1 + jaccard) * (size + other_size)
    return set_similarity(measure, shared.clip(max=np.minimum(size, other_size)), size, other_size)


def _words(rows: Rows) -> NDArray[np.uint64]:
    """The sketches end to end, on which numpy's loops are several times as fast as on rows."""
    return rows.view(_SKETCH_BYTES)["sketch"].copy().view("<u8")
