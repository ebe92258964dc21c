"""The manifest: which blocks make up a history, and what is hidden in them but not yet erased."""

from collections.abc import Iterable

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from .readings import Mask, Recording

DAY_MS = 86_400_000


class Entry(Struct, frozen=True, array_like=True):
    id: int
    size: int
    """Bytes, before sealing."""
    first_day: int
    last_day: int
    dirty: bool = False
    """Whether a pending marker may cover something in this block."""


class Marker(Struct, frozen=True, omit_defaults=True):
    """Ends what was recorded of some pages before `sequence`, whenever it arrives."""

    sequence: int
    pages: frozenset[bytes] = frozenset()
    recordings: frozenset[bytes] = frozenset()
    """The ids of replacements made at `sequence`. A late retry of one must not replace again."""

    def ends(self, recording: Recording) -> bool:
        named = recording.page in self.pages or recording.id in self.recordings
        return named and recording.seen < self.sequence


class Manifest(Struct, frozen=True):
    sequence: int = 0
    blocks: tuple[Entry, ...] = ()
    pending: tuple[Marker, ...] = ()
    last_marker: int = 0
    retention_days: int | None = None

    def kept(self, recordings: NDArray[np.void], now: int) -> Mask:
        """Which recordings are neither forgotten, replaced nor past the retention period."""
        kept: Mask = recordings["read_at"] >= self.kept_since(now)
        for marker in self.pending:
            kept &= (recordings["sequence"] >= marker.sequence) | ~of_pages(
                recordings, marker.pages
            )
        return kept

    def kept_since(self, now: int) -> int:
        return now - self.retention_days * DAY_MS if self.retention_days else 0


def of_pages(recordings: NDArray[np.void], pages: Iterable[bytes]) -> Mask:
    return np.isin(recordings["page"], np.frombuffer(b"".join(pages), "V16"))
