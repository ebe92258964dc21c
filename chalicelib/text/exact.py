"""Judging one text against another by exact measures, which need both texts."""

from collections.abc import Callable, Sequence
from typing import Literal, get_args

import numpy as np

from ..errors import TooLargeError
from .facts import FactFinder
from .measures import Numbers, SetMeasure, set_similarity
from .verdicts import Verdicts, judge, matches

type Measure = SetMeasure | Literal["levenshtein"]
MEASURES = (*get_args(SetMeasure.__value__), "levenshtein")

# Pairs of sentences whose similarities are in memory at once.
_PAIRS_AT_ONCE = 2_000_000
# Every sentence that is not a copy is measured against every old one. These take about a minute.
MAX_SET_PAIRS = 600_000_000
MAX_LEVENSHTEIN_PAIRS = 100_000_000


def judge_exactly(
    old: list[str], new: Sequence[str], measure: Measure, threshold: float
) -> Verdicts:
    """Verdicts for the folded segments `new`, whose sources are positions in `old`."""
    known = {text: position for position, text in enumerate(old)}
    copied = np.array([known.get(text, -1) for text in new], np.intp)
    copies, rest = np.flatnonzero(copied >= 0), np.flatnonzero(copied < 0)
    found = [matches(copies, copied[copies], exact=True)]
    limit = MAX_LEVENSHTEIN_PAIRS if measure == "levenshtein" else MAX_SET_PAIRS
    if len(old) * len(rest) > limit:
        raise TooLargeError(
            f"{len(old):,} old sentences by {len(rest):,} differing ones is over {limit:,} pairs. "
            "Compare smaller parts, or record the old text and check the new."
        )
    if old and len(rest):
        asked = [new[position] for position in rest.tolist()]
        finder, spellings = FactFinder(), dict[str, int]()
        old_facts, new_facts = (
            np.array([spellings.setdefault(finder.facts_of(t), len(spellings)) for t in texts])
            for texts in (old, asked)
        )
        similarities = _measurer(old, asked, measure)
        step = max(1, _PAIRS_AT_ONCE // len(old))
        for start in range(0, len(asked), step):
            some = slice(start, start + step)
            table = similarities(some)
            found.append(matches(rest[some], table.argmax(1), table.max(1), same_facts=False))
            table *= new_facts[some, None] == old_facts
            found.append(matches(rest[some], table.argmax(1), table.max(1)))
    return judge(len(new), found, threshold)


def trigram_counts(folded: Sequence[str]) -> Numbers:
    """The size of each text's set of trigrams."""
    padded = (f"  {text}  " for text in folded)
    return np.array([len(set(zip(p, p[1:], p[2:], strict=False))) for p in padded], float)


def _measurer(old: list[str], new: list[str], measure: Measure) -> Callable[[slice], Numbers]:
    """A function from some of `new` to their similarities with all of `old`."""
    # Each library takes longer to import than most comparisons take, so only one is imported.
    if measure == "levenshtein":
        from rapidfuzz import distance, process

        scorer = distance.Levenshtein.normalized_similarity
        return lambda some: process.cdist(new[some], old, scorer=scorer, dtype=float, workers=-1)

    from scipy import sparse

    texts = old + new
    points = np.frombuffer(f"  {'  '.join(texts)}  ".encode("utf-32-le"), "<u4").astype(np.int64)
    _, trigrams = np.unique(
        points[:-2] << 42 | points[1:-1] << 21 | points[2:], return_inverse=True
    )
    owners = np.repeat(np.arange(len(texts)), [len(text) + 2 for text in texts])
    sets = sparse.csr_array((np.ones(len(owners), bool), (owners, trigrams))).astype(np.float32)
    sizes = np.diff(sets.indptr).astype(float)
    old_sets, new_sets = sets[: len(old)].T.tocsr(), sets[len(old) :]
    old_sizes, new_sizes = sizes[: len(old)], sizes[len(old) :]
    return lambda some: set_similarity(
        measure,
        (new_sets[some] @ old_sets).toarray().astype(float),
        new_sizes[some, None],
        old_sizes,
    )
