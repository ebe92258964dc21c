"""From matches to a state for each segment, whether they were estimated or measured exactly."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

# The paper's threshold, at which a lightly edited sentence still counts as read.
DEFAULT_THRESHOLD = 0.8
# A similarity of 1 is kept for exact copies, though different texts can share every trigram.
_MOST_INEXACT = 0.999

STATES: tuple[Literal["new"], Literal["changed"], Literal["read"]] = ("new", "changed", "read")

_MATCH = np.dtype(
    [
        ("query", np.intp),
        ("similarity", float),
        ("same_facts", bool),
        ("exact", bool),
        ("read_at", np.int64),
        ("order", np.int64),
        ("source", np.int64),
    ]
)


class Verdicts(NamedTuple):
    states: NDArray[np.intp]
    """Positions in `STATES`."""
    similarities: NDArray[np.float64]
    exact: NDArray[np.bool_]
    sources: NDArray[np.int64]
    """-1 for a new segment."""

    def take(self, at: NDArray[np.intp]) -> Verdicts:
        return Verdicts(self.states[at], self.similarities[at], self.exact[at], self.sources[at])


def matches(
    queries: NDArray[np.intp],
    sources: ArrayLike,
    similarity: ArrayLike = 1,
    *,
    same_facts: ArrayLike = True,
    exact: bool = False,
    read_at: ArrayLike = 0,
    order: ArrayLike = 0,
) -> NDArray[np.void]:
    """A table of matches. `order` settles which of two equal times came first."""
    table = np.empty(len(queries), _MATCH)
    columns = queries, similarity, same_facts, exact, read_at, order, sources
    for name, column in zip(_MATCH.names or (), columns, strict=True):
        table[name] = column
    return table


def reported_similarity(
    measured: NDArray[np.float64], exact: NDArray[np.bool_]
) -> NDArray[np.float64]:
    return np.where(exact, 1, measured.round(3).clip(max=_MOST_INEXACT))


def judge(count: int, tables: Sequence[NDArray[np.void]], threshold: float) -> Verdicts:
    """Each query's verdict comes from the earliest of its best matches."""
    found = np.concatenate([np.empty(0, _MATCH), *tables])
    similarity = reported_similarity(found["similarity"], found["exact"])
    state = (similarity >= threshold) * (1 + found["same_facts"])
    ranked = np.lexsort((found["order"], found["read_at"], -similarity, -state, found["query"]))
    best = ranked[np.diff(found["query"][ranked], prepend=-1) != 0]
    queries = found["query"][best]

    verdicts = Verdicts(
        np.zeros(count, np.intp), np.zeros(count), np.zeros(count, bool), np.full(count, -1)
    )
    verdicts.states[queries] = state[best]
    verdicts.similarities[queries] = similarity[best]
    verdicts.exact[queries] = found["exact"][best]
    verdicts.sources[queries] = np.where(state[best], found["source"][best], -1)
    return verdicts
