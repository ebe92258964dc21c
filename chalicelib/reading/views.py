"""A history as one request sees it: shards, and which of their recordings count."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .manifest import Manifest, of_pages
from .readings import RECORDING, Mask
from .shard import Shard


class PageRead(NamedTuple):
    page: bytes
    label: bytes
    read_at: int


class Holding(NamedTuple):
    """What a history has of some pages. A block that is not loaded is taken to have them all."""

    pages: set[bytes]
    recordings: list[bytes]
    """Their ids, in the order of arrival."""
    blocks: frozenset[int]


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
        return self._where(lambda r: (r["sequence"] <= after) | ~of_pages(r, [page]))

    def _where(self, test: Callable[[NDArray[np.void]], Mask]) -> View:
        parts = [Part(part.shard, part.visible & test(part.recordings)) for part in self.parts]
        return View(self.manifest, parts, self.unloaded)

    def holding(self, pages: Collection[bytes]) -> Holding:
        held = [(part, of_pages(part.recordings, pages)) for part in self.parts]
        shown = [part.recordings[mask & part.visible] for part, mask in held]
        recordings = np.sort(np.concatenate([np.empty(0, RECORDING), *shown]), order="sequence")
        return Holding(
            pages=set(pages if self.unloaded else recordings["page"].tolist()),
            recordings=recordings["id"].tolist(),
            blocks=self.unloaded.union(
                *(part.shard.block_of[mask].tolist() for part, mask in held)
            ),
        )

    def pages(self, before: tuple[int, bytes] | None, limit: int) -> list[PageRead]:
        """Each page's last reading, newest first, from just after the position `before`."""
        if not self.parts:
            return []
        recordings = np.concatenate([part.recordings[part.visible] for part in self.parts])
        labels = np.concatenate([part.shard.readings.labels[part.visible] for part in self.parts])
        pages, times = recordings["page"].view("S16"), recordings["read_at"]
        order = np.lexsort((recordings["sequence"], times, pages))
        last = order[np.append(pages[order][1:] != pages[order][:-1], True)[: len(order)]]
        if before:
            time, page = before
            last = last[(times[last] < time) | ((times[last] == time) & (pages[last] < page))]
        chosen = last[times[last].argsort(kind="stable")][::-1][:limit]
        columns = recordings["page"][chosen].tolist(), labels[chosen], times[chosen].tolist()
        return list(map(PageRead, *columns, strict=True))
