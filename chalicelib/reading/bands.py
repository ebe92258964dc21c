"""Finding the rows that share a band, four slots in a row, with a query.

For each of the 24 bands, rows are sorted by that band and then by the next one. Common phrases
make some bands very frequent. Of such a band only the rows nearest the query in that order are
taken, which are those that agree on further slots. So no history can make a search slow, and no
band is dropped.

The digest of the figures and negations serves as a 25th band. Among thousands of sentences that
differ only in a number, it finds the one that makes a query `read` and not `changed`.
"""

import numpy as np
from numpy.typing import NDArray

from ..sealing.rows import SLOTS, Rows
from .readings import Positions, spans

BANDS = SLOTS // 4 + 1
# Rows are fetched in runs of this many, and only the first key of each run is kept.
RUN = 8
# The most runs taken for one band of one query.
MOST_RUNS = 12

_NEXT_BAND_BITS = np.uint64(0xFFFF)
_BAND_NUMBERS = np.arange(BANDS, dtype=np.uint64)[:, None] << np.uint64(32)
_ROWS_A_TRANSPOSE = 8_192


class BandIndex:
    def __init__(self, rows: Rows, only_for: Rows | None = None) -> None:
        """With `only_for`, index just what those queries can find, in a fraction of the time."""
        bands = _bands(rows)
        asked = None if only_for is None else _bands(only_for)
        runs, fences = [], []
        for band in range(BANDS):
            if asked is None:
                chosen = np.arange(len(rows))
                keys = _keys(bands[band], bands[(band + 1) % BANDS])
            else:
                wanted = np.zeros(2**16, bool)
                wanted[asked[band]] = True
                chosen = np.flatnonzero(wanted.take(bands[band]))
                keys = _keys(bands[band, chosen], bands[(band + 1) % BANDS, chosen])
            keys <<= np.uint64(32)
            keys |= chosen.view(np.uint64)
            keys.sort()
            # The last run is filled with row 0, and a spare candidate does no harm.
            runs.append(np.pad(keys.astype(np.uint32), (0, -len(keys) % RUN)))
            fences.append(keys[::RUN] >> np.uint64(32) | _BAND_NUMBERS[band])
        self._runs = np.concatenate(runs).reshape(-1, RUN)
        self._fences = np.concatenate(fences)

    def candidates(self, queries: Rows) -> tuple[Positions, NDArray[np.uint32]]:
        """Runs of candidate rows, and the query that each run is for."""
        bands = _bands(queries)
        probes = (_keys(bands, np.roll(bands, -1, axis=0)) | _BAND_NUMBERS).ravel()
        # In order, neighbouring searches share the cache.
        order = probes.argsort()
        probes = probes[order]
        first = (np.searchsorted(self._fences, probes & ~_NEXT_BAND_BITS) - 1).clip(min=0)
        last = np.searchsorted(self._fences, probes | _NEXT_BAND_BITS, "right")

        frequent = np.flatnonzero(last - first > MOST_RUNS)
        nearest = np.searchsorted(self._fences, probes[frequent])
        first[frequent] = (nearest - MOST_RUNS // 2).clip(
            first[frequent], last[frequent] - MOST_RUNS
        )
        lengths = (last - first).clip(max=MOST_RUNS)
        runs = self._runs.take(spans(first, lengths), axis=0)
        return np.repeat(order % len(queries), lengths), runs


def _bands(rows: Rows) -> NDArray[np.uint16]:
    """One line for each band, one column for each row."""
    across = rows["sketch"].view("<u2")
    bands = np.empty((BANDS, len(rows)), np.uint16)
    bands[-1] = rows["facts"]
    for start in range(0, len(rows), _ROWS_A_TRANSPOSE):
        bands[:-1, start : start + _ROWS_A_TRANSPOSE] = across[start : start + _ROWS_A_TRANSPOSE].T
    return bands


def _keys(band: NDArray[np.uint16], following: NDArray[np.uint16]) -> NDArray[np.uint64]:
    return (band.astype(np.uint32) << 16 | following).astype(np.uint64)
