"""A row: the 55 bytes that stand for one segment once its text is gone."""

import numpy as np
from numpy.typing import NDArray

from ..errors import InvalidInputError

SLOTS = 96
SKETCH_BYTES = SLOTS // 2
# A set size is kept as round(16 × log2(size)), which is within 2.2% of the truth.
SIZE_STEPS_PER_DOUBLING = 16

ROW = np.dtype(
    [("sketch", "u1", (SKETCH_BYTES,)), ("size", "u1"), ("facts", "<u2"), ("digest", "<u4")]
)

type Rows = NDArray[np.void]


def rows_from_bytes(packed: bytes) -> Rows:
    if len(packed) % ROW.itemsize:
        raise InvalidInputError(f"Rows have {ROW.itemsize} bytes each, but {len(packed)} came.")
    return np.frombuffer(packed, ROW)
