"""How much of a history was new when it was read, and which sites repeat the others."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .readings import Mask, Positions, fingerprints
from .views import PageRead, View

# Fewer rows than this can be a quotation or a stock notice.
LEAST_ROWS_OF_A_COPY = 3
# One copied page is a syndicated story. A second makes it a habit.
LEAST_COPIES_OF_A_MIRROR = 2
# From this share, a page's rows or a site's pages are mostly second-hand.
COPIED_SHARE = 1 / 2
# With the longest labels, this many still fit in an answer.
MAX_MIRRORS = 200


class Mirror(NamedTuple):
    latest_copy: PageRead
    pages: int
    copied: int


class Summary(NamedTuple):
    fresh: list[int]
    repeated: list[int]
    mirrors: list[Mirror]


class Occurrences(NamedTuple):
    """Each row of each recording once: equal rows side by side, the earliest reader's first."""

    readers: Positions
    first: Mask


def summarise(view: View, boundaries: Sequence[int]) -> Summary:
    """Counts of rows for each interval between boundaries, and the whole history's mirrors."""
    recordings, labels = view.visible()
    by_time = np.lexsort((recordings["sequence"], recordings["read_at"]))
    recordings, labels = recordings[by_time], labels[by_time]
    ranks = np.empty(len(by_time), np.uint64)
    ranks[by_time] = _first_uploads(recordings)
    found = _occurrences(view, ranks)

    # What was read before the first boundary, or from the last, falls in a bin that is cut off.
    bins = np.searchsorted(boundaries, recordings["read_at"], "right")
    fresh, repeated = (
        np.bincount(bins[found.readers[which]], minlength=len(boundaries) + 1)[1:-1].tolist()
        for which in (found.first, ~found.first)
    )
    return Summary(fresh, repeated, _mirrors(recordings, labels, found))


def _first_uploads(recordings: NDArray[np.void]) -> Positions:
    """For each, the first with its id: a retry and a long recording's pieces all count as one."""
    _, first, same = np.unique(recordings["id"].view("<u8"), return_index=True, return_inverse=True)
    return first[same]


def _occurrences(view: View, ranks: NDArray[np.uint64]) -> Occurrences:
    # A rank takes the low bits of a row's fingerprint, so that one sort orders both.
    rank_bits = np.uint64(2 ** len(ranks).bit_length() - 1)
    pieces = [np.empty(0, np.uint64)]
    for part in view.parts:
        readings, counts = part.shard.readings, part.recordings["count"]
        own, ranks = np.split(ranks, [np.count_nonzero(part.visible)])
        prints = fingerprints(readings.rows)[readings.members[np.repeat(part.visible, counts)]]
        pieces.append(prints & ~rank_bits | np.repeat(own, counts[part.visible]))
    words = _distinct(np.concatenate(pieces))
    return Occurrences((words & rank_bits).astype(np.intp), _run_starts(words & ~rank_bits))


def _mirrors(
    recordings: NDArray[np.void], labels: NDArray[np.object_], found: Occurrences
) -> list[Mirror]:
    sites, site_of = np.unique(recordings["site"].view("<u8"), return_inverse=True)
    pages, page_of = np.unique(recordings["page"].view("S16"), return_inverse=True)
    last_read = np.zeros(len(pages), np.intp)
    np.maximum.at(last_read, page_of, np.arange(len(page_of)))
    site_of_page = site_of[last_read]

    held = _distinct((found.first.cumsum() - 1) << 32 | page_of[found.readers])
    row, page = held >> 32, held & 0xFFFF_FFFF
    second_hand = site_of[found.readers[found.first]][row] != site_of_page[page]
    rows = np.bincount(page, minlength=len(pages))
    borrowed = np.bincount(page[second_hand], minlength=len(pages))
    copies = np.flatnonzero((rows >= LEAST_ROWS_OF_A_COPY) & (borrowed >= COPIED_SHARE * rows))

    total = np.bincount(site_of_page, minlength=len(sites))
    copied = np.bincount(site_of_page[copies], minlength=len(sites))
    latest = np.zeros(len(sites), np.intp)
    np.maximum.at(latest, site_of_page[copies], last_read[copies])
    chosen = np.flatnonzero((copied >= LEAST_COPIES_OF_A_MIRROR) & (copied >= COPIED_SHARE * total))
    chosen = chosen[np.lexsort((-latest[chosen], -copied[chosen]))][:MAX_MIRRORS]
    pages_read = (PageRead.of(recordings, labels, at) for at in latest[chosen].tolist())
    return list(
        map(Mirror, pages_read, total[chosen].tolist(), copied[chosen].tolist(), strict=True)
    )


def _distinct[T: np.integer](words: NDArray[T]) -> NDArray[T]:
    """Sorts in place, in a fraction of the time that `np.unique` takes to hash."""
    words.sort()
    return words[_run_starts(words)]


def _run_starts(words: NDArray[np.integer]) -> Mask:
    starts = np.ones(len(words), bool)
    starts[1:] = words[1:] != words[:-1]
    return starts
