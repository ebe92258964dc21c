"""A history as one request sees it: shards, and which of their recordings count."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .manifest import Manifest
from .readings import RECORDING, Mask
from .selection import Selection, one_of
from .shard import Shard


class PageRead(NamedTuple):
    page: bytes
    label: bytes
    read_at: int

    @classmethod
    def of(cls, recordings: NDArray[np.void], labels: NDArray[np.object_], at: int) -> Self:
        recording = recordings[at]
        return cls(recording["page"].tobytes(), labels[at], int(recording["read_at"]))


class Holding(NamedTuple):
    """What a history has of a selection."""

    recordings: NDArray[np.void]
    """The visible ones, in the order of arrival."""
    blocks: frozenset[int]
    """A block that is not loaded is taken to have some."""


class Part(NamedTuple):
    shard: Shard
    visible: Mask

    @property
    def recordings(self) -> NDArray[np.void]:
        return self.shard.readings.recordings


@dataclass(frozen=True)
class View:
    manifest: Manifest
    parts: list[Part]
    unloaded: frozenset[int]
    """The blocks that time or memory left out."""

    @classmethod
    def of(cls, manifest: Manifest, shards: Collection[Shard], now: int) -> Self:
        live = frozenset(entry.id for entry in manifest.blocks)
        parts = [
            Part(shard, shard.in_blocks(live) & manifest.kept(shard.readings.recordings, now))
            for shard in shards
        ]
        return cls(manifest, parts, live.difference(*(shard.blocks for shard in shards)))

    def between(self, since: int | None, until: int | None) -> View:
        view = self if since is None else self._where(lambda r: r["read_at"] >= since)
        return view if until is None else view._where(lambda r: r["read_at"] < until)

    def without_visit(self, page: bytes, after: int) -> View:
        return self._where(lambda r: (r["sequence"] <= after) | ~one_of(r["page"], [page]))

    def _where(self, test: Callable[[NDArray[np.void]], Mask]) -> View:
        parts = [Part(part.shard, part.visible & test(part.recordings)) for part in self.parts]
        return View(self.manifest, parts, self.unloaded)

    def visible(self) -> tuple[NDArray[np.void], NDArray[np.object_]]:
        """The recordings that count, part by part, and their labels."""
        labels = [part.shard.readings.labels[part.visible] for part in self.parts]
        recordings = _joined(part.recordings[part.visible] for part in self.parts)
        return recordings, np.concatenate([np.empty(0, object), *labels])

    def holding(self, selection: Selection) -> Holding:
        held = [(part, selection.among(part.recordings)) for part in self.parts]
        shown = _joined(part.recordings[mask & part.visible] for part, mask in held)
        blocks = self.unloaded.union(*(part.shard.block_of[mask].tolist() for part, mask in held))
        return Holding(shown[shown["sequence"].argsort(kind="stable")], blocks)

    def pages_among(self, pages: frozenset[bytes]) -> frozenset[bytes]:
        return frozenset(self.holding(Selection(pages)).recordings["page"].tolist())

    def pages(self, before: tuple[int, bytes] | None, limit: int) -> list[PageRead]:
        """Each page's last reading, newest first, from just after the position `before`."""
        recordings, labels = self.visible()
        pages, times = recordings["page"].view("S16"), recordings["read_at"]
        order = np.lexsort((recordings["sequence"], times, pages))
        last = order[np.append(pages[order][1:] != pages[order][:-1], True)[: len(order)]]
        if before:
            time, page = before
            last = last[(times[last] < time) | ((times[last] == time) & (pages[last] < page))]
        chosen = last[times[last].argsort(kind="stable")][::-1][:limit]
        columns = recordings["page"][chosen].tolist(), labels[chosen], times[chosen].tolist()
        return list(map(PageRead, *columns, strict=True))


def _joined(recordings: Iterable[NDArray[np.void]]) -> NDArray[np.void]:
    return np.concatenate([np.empty(0, RECORDING), *recordings])
