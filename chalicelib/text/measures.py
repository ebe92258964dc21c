"""The measures of similarity between two sets of trigrams."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

type SetMeasure = Literal["cosine", "dice", "jaccard", "overlap"]
type Numbers = NDArray[np.float64]


def set_similarity(measure: SetMeasure, shared: Numbers, size: Numbers, other: Numbers) -> Numbers:
    match measure:
        case "cosine":
            return shared / np.sqrt(size * other)
        case "dice":
            return 2 * shared / (size + other)
        case "jaccard":
            return shared / (size + other - shared)
        case "overlap":
            return shared / np.minimum(size, other)
