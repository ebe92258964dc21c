"""Judging a page's rows against a history."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..sealing.rows import Rows
from ..text.measures import SetMeasure
from ..text.units import Unit, by_unit
from ..text.verdicts import Verdicts, judge, matches
from .readings import Mask, Positions, fingerprints
from .similarity import estimate, set_sizes
from .views import PageRead, Part, View

# Below this cosine, about, bands find too few matches for the nearest one to mean anything.
_LEAST_REPORTED = {"cosine": 0.5, "dice": 0.5, "jaccard": 1 / 3}
# A frequent band gives only its nearest rows. This many matches that are forgotten or outside the
# time window may have crowded out one that counts, so the query is asked again without them.
_CROWD = 64


class Matches(NamedTuple):
    verdicts: Verdicts
    """Its sources are positions in `pages`."""
    pages: list[PageRead]


def match(
    view: View,
    rows: Rows,
    measure: SetMeasure,
    threshold: float,
    unit: Unit = "sentence",
    groups: Sequence[int] = (),
) -> Matches:
    _, first, position = np.unique(fingerprints(rows), return_index=True, return_inverse=True)
    queries = rows.take(first)
    parts = [part for part in view.parts if len(part.shard.readings.rows)]

    found = []
    unmatched = np.ones(len(queries), bool)
    for number, part in enumerate(parts):
        asked, equal = part.shard.equal(queries)
        found.append(_matches(number, part, asked, equal, exact=True))
        unmatched[asked[found[-1]["source"] >= 0]] = False
    # Nothing beats an exact copy, so only the other queries are searched for.
    rest = np.flatnonzero(unmatched)

    for number, part in enumerate(parts):
        tables = list(_near_matches(number, part, queries, rest, measure))
        hidden = np.concatenate([rest[:0], *(t["query"][t["source"] < 0] for t in tables)])
        crowded = np.flatnonzero(np.bincount(hidden) >= _CROWD)
        if len(crowded) and part.visible.any():
            tables += _near_matches(number, part, queries, crowded, measure, part.visible)
        found += tables

    seen = [table.compress(table["source"] >= 0) for table in found]
    verdicts = judge(len(queries), seen, threshold).take(position)
    verdicts = by_unit(unit, verdicts, groups, lambda: set_sizes(rows), threshold)
    sources, renumbered = np.unique(np.append(-1, verdicts.sources), return_inverse=True)
    pages = [_page(parts[source >> 32], source & 0xFFFF_FFFF) for source in sources[1:].tolist()]
    return Matches(verdicts._replace(sources=renumbered[1:] - 1), pages)


def _near_matches(
    number: int,
    part: Part,
    queries: Rows,
    chosen: Positions,
    measure: SetMeasure,
    among: Mask | None = None,
) -> Iterator[NDArray[np.void]]:
    for asked, similar in part.shard.similar(queries.take(chosen), among):
        these, those = queries.take(chosen[asked]), part.shard.readings.rows.take(similar)
        similarity = estimate(these, those, measure)
        near = np.flatnonzero(similarity >= _LEAST_REPORTED[measure])
        same_facts = these["facts"][near] == those["facts"][near]
        pairs = chosen[asked[near]], similar[near]
        yield _matches(number, part, *pairs, False, similarity[near], same_facts)


def _matches(
    number: int,
    part: Part,
    queries: Positions,
    rows: Positions,
    exact: bool,
    similarity: NDArray[np.float64] | float = 1,
    same_facts: NDArray[np.bool_] | bool = True,
) -> NDArray[np.void]:
    """A row that no visible recording holds gets the source -1."""
    readers = part.shard.earliest_readers(rows, part.visible)
    return matches(
        queries,
        number << 32 | readers,
        similarity,
        same_facts=same_facts,
        exact=exact,
        read_at=part.recordings["read_at"][readers],
        order=part.recordings["sequence"][readers],
    )


def _page(part: Part, reader: int) -> PageRead:
    return PageRead.of(part.recordings, part.shard.readings.labels, reader)
