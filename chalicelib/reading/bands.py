"""Finding the rows that share a band, four slots in a row, with a query.

For each of the 24 bands, rows are sorted by that band and then by the slots after it. Common
phrases make some bands very frequent. Of such a band only the rows nearest the query in that order
are taken, which are those that agree on further slots. So no history can make a search slow, and
no band is dropped.

The digest of the figures and negations serves as a 25th band. Among thousands of sentences that
differ only in a number, it finds the one that makes a query `read` and not `changed`.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..sealing.rows import SLOTS, Rows
from .readings import Positions, spans

BANDS = SLOTS // 4 + 1
# Rows are fetched in runs of this many, and only the first key of each run is kept.
RUN = 16
# A band with up to this many runs is taken whole. Of a more frequent one, only the nearest are.
# Twice as many find one match in a hundred more at a cosine of 0.7, in nearly twice the time.
MOST_RUNS = 48
NEAREST_RUNS = 12

# A key is a band and the next 24 bits. It is sorted in one word with its row's number.
_KEY_BITS, _ROW_BITS = np.uint64(40), np.uint64(24)
_AFTER_THE_BAND = np.uint64(2**24 - 1)
_BAND_NUMBERS = np.arange(BANDS, dtype=np.uint64)[:, None] << _KEY_BITS
_ROWS_A_TRANSPOSE = 8_192
# Few enough that a search's own arrays leave the processor's cache to the history.
_RUNS_AT_ONCE = 2_048

type Bands = NDArray[np.uint16]
type Numbers = NDArray[np.uint32]


class BandIndex:
    def __init__(self, rows: Rows, only_for: Rows | None = None) -> None:
        """With `only_for`, index just what those queries can find, in a fraction of the time."""
        assert len(rows) <= 2 ** int(_ROW_BITS)
        bands = _bands(rows)
        chosen: list[slice | Positions] = [slice(None)] * BANDS
        counts = [len(rows)] * BANDS
        if only_for is not None:
            for band, asked in enumerate(_bands(only_for)):
                wanted = np.zeros(2**16, bool)
                wanted[asked] = True
                chosen[band] = found = np.flatnonzero(wanted.take(bands[band]))
                counts[band] = len(found)

        # Made whole and then filled: pieces freed after joining would stay with the process.
        # A band's last run is left padded with row 0, and a spare candidate does no harm.
        starts = np.cumsum([0, *(-(-count // RUN) for count in counts)])
        # A row's number takes three bytes, which is most of the index.
        self._low = np.zeros((starts[-1], RUN), np.uint16)
        self._high = np.zeros((starts[-1], RUN), np.uint8)
        self._fences = np.empty(starts[-1], np.uint64)
        numbers = np.arange(len(rows), dtype=np.uint32)
        for band, some in enumerate(chosen):
            keys = _keys(bands, band, some)
            keys <<= _ROW_BITS
            keys |= numbers[some]
            keys.sort()
            own = slice(starts[band], starts[band + 1])
            self._fences[own] = keys[::RUN] >> _ROW_BITS | _BAND_NUMBERS[band]
            self._low[own].ravel()[: len(keys)] = keys
            keys >>= np.uint64(16)
            self._high[own].ravel()[: len(keys)] = keys

    def candidates(self, queries: Rows) -> Iterator[tuple[Numbers, Numbers]]:
        """The query that each run of candidate rows is for, and those runs, some at a time."""
        bands = _bands(queries)
        keys = np.array([_keys(bands, band, slice(None)) for band in range(BANDS)])
        probes = (keys | _BAND_NUMBERS).ravel()
        # In order, neighbouring searches share the processor's cache.
        order = probes.argsort()
        probes = probes[order]
        first = (np.searchsorted(self._fences, probes & ~_AFTER_THE_BAND) - 1).clip(min=0)
        last = np.searchsorted(self._fences, probes | _AFTER_THE_BAND, "right")

        lengths = last - first
        frequent = np.flatnonzero(lengths > MOST_RUNS)
        nearest = np.searchsorted(self._fences, probes[frequent]) - NEAREST_RUNS // 2
        first[frequent] = nearest.clip(first[frequent], last[frequent] - NEAREST_RUNS)
        lengths[frequent] = NEAREST_RUNS
        taken = spans(first, lengths)
        asked = np.repeat((order % len(queries)).astype(np.uint32), lengths)
        for start in range(0, max(len(taken), 1), _RUNS_AT_ONCE):
            some = slice(start, start + _RUNS_AT_ONCE)
            runs = self._high.take(taken[some], axis=0).astype(np.uint32)
            runs <<= 16
            runs |= self._low.take(taken[some], axis=0)
            yield asked[some], runs


def _bands(rows: Rows) -> Bands:
    """One line for each band, one column for each row."""
    across = rows["sketch"].view("<u2")
    bands = np.empty((BANDS, len(rows)), np.uint16)
    bands[-1] = rows["facts"]
    for start in range(0, len(rows), _ROWS_A_TRANSPOSE):
        bands[:-1, start : start + _ROWS_A_TRANSPOSE] = across[start : start + _ROWS_A_TRANSPOSE].T
    return bands


def _keys(bands: Bands, band: int, rows: slice | Positions) -> NDArray[np.uint64]:
    keys: NDArray[np.uint64] = bands[band][rows].astype(np.uint64)
    for step in 1, 2:
        keys <<= np.uint64(16)
        keys |= bands[(band + step) % (BANDS - 1)][rows]
    keys >>= np.uint64(8)
    return keys
