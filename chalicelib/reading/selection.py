"""Naming some of a history's recordings, in order to forget them."""

from collections.abc import Collection

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from .readings import Mask, Recording

END_OF_TIME = 2**63 - 1


class Selection(Struct, frozen=True, omit_defaults=True):
    """The union of its parts."""

    pages: frozenset[bytes] = frozenset()
    sites: frozenset[bytes] = frozenset()
    recordings: frozenset[bytes] = frozenset()
    since: int = 0
    until: int = 0
    """What was read from `since` and before this, which by default is nothing."""

    def has(self, recording: Recording) -> bool:
        return (
            recording.page in self.pages
            or recording.site in self.sites
            or recording.id in self.recordings
            or self.since <= recording.read_at < self.until
        )

    def among(self, recordings: NDArray[np.void]) -> Mask:
        times = recordings["read_at"]
        chosen: Mask = (times >= self.since) & (times < self.until)
        for field, ids in ("page", self.pages), ("site", self.sites), ("id", self.recordings):
            if ids:
                chosen |= one_of(recordings[field], ids)
        return chosen


def one_of(column: NDArray[np.void], ids: Collection[bytes]) -> Mask:
    return np.isin(column, np.frombuffer(b"".join(ids), column.dtype))
