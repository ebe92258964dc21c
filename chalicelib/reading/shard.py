"""Some blocks of a history, in memory and arranged for search."""

import threading
from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..sealing.rows import Rows
from .bands import RUN, BandIndex
from .memory import release_freed_memory
from .readings import Mask, Positions, Readings, fingerprints, spans
from .similarity import MOST_GLANCE_BITS, glances

# Measured, with the band index. Labels and recordings come on top.
_BYTES_A_ROW = 156
_BYTES_A_MEMBER = 8
_BYTES_A_RECORDING = 110
# Rows are in the order of their fingerprints, so keeping one in eight is enough to find them.
_ROWS_A_FENCE = 8
# From this many rows, a first search is much quicker without building the whole index.
_LAZY_ROWS = 30_000
# A query's number shares 32 bits with a row's.
_QUERY_BITS = 8
_QUERIES_AT_ONCE = 2**_QUERY_BITS
# This keeps a comparison's arrays near the processor.
_PAIRS_AT_ONCE = 6_000


class Shard:
    def __init__(self, readings: Readings, block_of: NDArray[np.uint64]) -> None:
        self.readings = readings = readings.distinct()
        self.block_of = block_of
        """For each recording, the id of the block that holds it."""
        self.blocks = frozenset(np.unique(block_of).tolist())
        self.nbytes = (
            _BYTES_A_ROW * len(readings.rows)
            + _BYTES_A_MEMBER * len(readings.members)
            + _BYTES_A_RECORDING * len(block_of)
            + sum(map(len, readings.labels))
        )
        self._fences = fingerprints(readings.rows[::_ROWS_A_FENCE])
        self._glances = glances(readings.rows)
        self._readers, self._reader_starts = _readers_by_row(readings)
        self._index: BandIndex | None = None
        self._indexing = threading.Lock()
        self._searched = False

    @classmethod
    def merged(cls, shards: Sequence[Self], live: frozenset[int]) -> Self:
        kept = [(shard, shard.in_blocks(live)) for shard in shards]
        rows = sum(len(shard.readings.rows) for shard in shards)
        return cls(
            Readings.joined([shard.readings.only(mask) for shard, mask in kept], rows),
            np.concatenate([shard.block_of[mask] for shard, mask in kept]),
        )

    def in_blocks(self, live: frozenset[int]) -> Mask:
        return np.isin(self.block_of, np.array(list(self.blocks - live), np.uint64), invert=True)

    def index(self) -> BandIndex:
        with self._indexing:
            if self._index is None:
                self._index = BandIndex(self.readings.rows)
                release_freed_memory(self.nbytes)
            return self._index

    def equal(self, queries: Rows) -> tuple[Positions, Positions]:
        """Pairs of a query and the row that equals it."""
        prints, rows = fingerprints(queries), self.readings.rows
        firsts = (np.searchsorted(self._fences, prints, "right") - 1) * _ROWS_A_FENCE
        nearby = firsts[:, None] + np.arange(_ROWS_A_FENCE)
        found = fingerprints(rows.take(nearby.ravel(), mode="clip")).reshape(nearby.shape)
        equal = found == prints[:, None]
        asked = np.flatnonzero(equal.any(axis=1))
        return asked, firsts[asked] + equal[asked].argmax(axis=1)

    def similar(
        self, queries: Rows, among: Mask | None = None
    ) -> Iterator[tuple[Positions, Positions]]:
        """Pairs of a query and a row that may well resemble it, some at a time.

        With `among`, only those recordings' rows compete, at the cost of indexing them afresh.
        """
        if not len(queries):
            return
        first, self._searched = not self._searched, True
        numbers = None if among is None else np.flatnonzero(self.readings.rows_held(among))
        if numbers is not None:
            index = BandIndex(self.readings.rows.take(numbers), only_for=queries)
        elif first and self._index is None and len(self.readings.rows) >= _LAZY_ROWS:
            index = BandIndex(self.readings.rows, only_for=queries)
        else:
            index = self.index()
        for start in range(0, len(queries), _QUERIES_AT_ONCE):
            some = queries[start : start + _QUERIES_AT_ONCE]
            wanted, found = glances(some), []
            for asked, runs in index.candidates(some):
                runs = runs if numbers is None else numbers.astype(np.uint32).take(runs)
                differing = self._glances.take(runs)
                differing ^= wanted.take(asked)[:, None]
                close = np.flatnonzero(np.bitwise_count(differing) <= MOST_GLANCE_BITS)
                found.append(runs.take(close) << _QUERY_BITS | asked.take(close // RUN))
            # In the order of the rows, which are then fetched in one sweep through memory.
            pairs = np.concatenate(found)
            pairs.sort()
            pairs = np.append(pairs[:1], pairs[1:].compress(pairs[1:] != pairs[:-1]))
            for part in np.array_split(pairs.astype(np.intp), len(pairs) // _PAIRS_AT_ONCE + 1):
                yield start + (part & _QUERIES_AT_ONCE - 1), part >> _QUERY_BITS

    def earliest_readers(self, rows: Positions, visible: Mask) -> Positions:
        """For each row, the earliest visible recording that holds it, or -1."""
        readers = self._readers[self._reader_starts[rows]].astype(np.intp)
        hidden = np.flatnonzero(~visible[readers])
        if len(hidden):
            distinct, position = np.unique(rows[hidden], return_inverse=True)
            starts = self._reader_starts[distinct].astype(np.intp)
            lengths = self._reader_starts[distinct + 1] - starts
            everyone = self._readers[spans(starts, lengths)]
            shown = np.append(np.flatnonzero(visible[everyone]), len(everyone))
            ends = np.cumsum(lengths)
            first = shown[np.searchsorted(shown, ends - lengths)]
            found = everyone.take(first, mode="clip").astype(np.intp)
            readers[hidden] = np.where(first < ends, found, -1)[position]
        return readers


def _readers_by_row(readings: Readings) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """The recordings of row 0, earliest first, then those of row 1, and where each row's start."""
    recordings = readings.recordings
    by_time = np.lexsort((recordings["sequence"], recordings["read_at"])).astype(np.uint32)
    ranks = np.empty(len(by_time), np.uint64)
    ranks[by_time] = np.arange(len(by_time))
    pairs = readings.members.astype(np.uint64) << np.uint64(32)
    pairs |= np.repeat(ranks, recordings["count"])
    pairs.sort()
    starts = np.zeros(len(readings.rows) + 1, np.uint32)
    starts[1:] = np.bincount(readings.members, minlength=len(readings.rows)).cumsum()
    return by_time[pairs.astype(np.uint32)], starts
