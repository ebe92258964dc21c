"""What is asked about a page's segments in each unit, and which answers are shown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import batched
from typing import NamedTuple

from .clauses import clauses_of
from .folding import fold
from .segments import Segment
from .units import Unit

# A page with no paragraphs is one block. Judged as a whole it would hide pages of new text, and
# it might not fit in a request.
LONGEST_BLOCK = 200


class Questions(NamedTuple):
    segments: Sequence[Segment]
    """As a report lists them."""
    texts: list[str]
    """Folded, one for each row."""
    groups: list[int]
    """The lengths of the runs of rows that are judged together."""
    shown: list[bool]
    """For each row, whether its verdict is that of the next segment that is not short."""


def questions_of(segments: Sequence[Segment], unit: Unit) -> Questions:
    if unit == "clause":
        return _of_clauses(segments)
    texts = [segment.folded for segment in segments if not segment.short]
    groups = list(_block_lengths(segments)) if unit == "block" else [1] * len(texts)
    return Questions(segments, texts, groups, [True] * len(texts))


def _block_lengths(segments: Sequence[Segment]) -> Iterator[int]:
    for count in Counter(segment.block for segment in segments if not segment.short).values():
        yield from map(len, batched(range(count), LONGEST_BLOCK, strict=False))


def _of_clauses(sentences: Sequence[Segment]) -> Questions:
    segments: list[Segment] = []
    texts: list[str] = []
    groups: list[int] = []
    shown: list[bool] = []
    for sentence in sentences:
        if sentence.short:
            segments.append(sentence)
            continue
        cut = clauses_of(sentence.text)
        several = len(cut) > 1
        clauses = [Segment(text, fold(text), False, sentence.block) for text in cut if several]
        segments += clauses or [sentence]
        texts += [sentence.folded, *(clause.folded for clause in clauses)]
        groups.append(1 + len(clauses))
        shown += [not several] + [True] * len(clauses)
    return Questions(segments, texts, groups, shown)
