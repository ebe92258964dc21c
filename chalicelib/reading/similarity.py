"""Similarity, as estimated from two rows."""

import numpy as np
from numpy.typing import NDArray

from ..sealing.rows import SIZE_STEPS_PER_DOUBLING, SLOTS, Rows
from ..text.measures import SetMeasure, set_similarity
from .readings import sketch_words

_LOWEST_BITS = np.uint64(0x1111_1111_1111_1111)
_CHANCE_AGREEMENT = 1 / 16
_SIZES = np.exp2(np.arange(256) / SIZE_STEPS_PER_DOUBLING)

# Glances differ in 30 ± 4 bits for unrelated sentences, in 17 ± 3.5 at a cosine of 0.6, and in
# 10 ± 3 at 0.8.
MOST_GLANCE_BITS = 22


def glances(rows: Rows) -> NDArray[np.uint64]:
    """One bit from each of 64 slots: one word that rules most candidates out."""
    words = sketch_words(rows)
    glance = np.zeros(len(rows), np.uint64)
    for shift in range(4):
        glance |= (words[:, shift] & _LOWEST_BITS) << np.uint64(shift)
    return glance


def estimate(these: Rows, those: Rows, measure: SetMeasure) -> NDArray[np.float64]:
    differing = sketch_words(these) ^ sketch_words(those)
    differing |= differing >> np.uint64(1)
    differing |= differing >> np.uint64(2)
    slots = np.bitwise_count(differing & _LOWEST_BITS) @ np.ones(differing.shape[1], np.uint8)
    jaccard = ((1 - slots / SLOTS - _CHANCE_AGREEMENT) / (1 - _CHANCE_AGREEMENT)).clip(min=0)
    size, other_size = _SIZES[these["size"]], _SIZES[those["size"]]
    shared = jaccard / (1 + jaccard) * (size + other_size)
    return set_similarity(measure, shared.clip(max=np.minimum(size, other_size)), size, other_size)
