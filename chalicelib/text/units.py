"""Judging by block or by clause: from each row's own verdict to its unit's."""

from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from .measures import Numbers
from .verdicts import STATES, Verdicts, reported_similarity

type Unit = Literal["sentence", "block", "clause"]

_NEW, _CHANGED, _READ = map(STATES.index, ("new", "changed", "read"))


def by_unit(
    unit: Unit,
    own: Verdicts,
    groups: Sequence[int],
    sizes: Callable[[], Numbers],
    threshold: float,
) -> Verdicts:
    """Still one verdict for each row. `sizes` gives the sizes of the rows' trigram sets."""
    match unit:
        case "sentence":
            return own
        case "block":
            return _by_block(own, groups, sizes(), threshold)
        case "clause":
            return _by_clause(own, groups)


def _by_block(own: Verdicts, groups: Sequence[int], sizes: Numbers, threshold: float) -> Verdicts:
    """Each group is a block's sentences, which weigh as much as their trigram sets' sizes."""
    starts, block_of = _layout(groups)
    mean = np.add.reduceat(own.similarities * sizes, starts) / np.add.reduceat(sizes, starts)
    exact = np.logical_and.reduceat(own.exact, starts)
    similarities = reported_similarity(mean, exact)
    changed = np.logical_or.reduceat(own.states == _CHANGED, starts)
    states = np.where(similarities < threshold, _NEW, np.where(changed, _CHANGED, _READ))
    heaviest = np.lexsort((-sizes, own.states == _NEW, block_of))[starts]

    blocks = Verdicts(states, similarities, exact, own.sources[heaviest]).take(block_of)
    sources = np.where(own.states == _NEW, blocks.sources, own.sources)
    return blocks._replace(sources=np.where(blocks.states == _NEW, -1, sources))


def _by_clause(own: Verdicts, groups: Sequence[int]) -> Verdicts:
    """Each group is a sentence and then its clauses, if it has several."""
    starts, sentence_of = _layout(groups)
    known = (own.states != _NEW).astype(np.intp)
    # A sentence that was recorded before clauses were chosen has no rows for them.
    only_as_a_whole = (known[starts] == 1) & (np.add.reduceat(known, starts) == 1)
    whole = own.exact[starts] | only_as_a_whole
    return own.take(np.where(whole[sentence_of], starts[sentence_of], np.arange(len(known))))


def _layout(groups: Sequence[int]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each group's first row, and each row's group."""
    lengths = np.array(groups, np.intp)
    return lengths.cumsum() - lengths, np.repeat(np.arange(len(lengths)), lengths)
