"""Comparing pages by exact measures, with no account or server."""

from collections.abc import Iterable, Iterator

from ..errors import InvalidInputError
from ..text.exact import MEASURES, Measure, judge_exactly
from ..text.verdicts import DEFAULT_THRESHOLD, STATES
from .pages import Page
from .reports import Report, Source, Verdict, report_on


def compare(
    old: Page, new: Page, measure: Measure = "cosine", threshold: float = DEFAULT_THRESHOLD
) -> Report:
    """How `new` looks to someone who has read `old`."""
    return next(compare_all([old], [new], measure, threshold))


def compare_all(
    old: Iterable[Page], new: Iterable[Page], measure: Measure, threshold: float
) -> Iterator[Report]:
    """How each new page looks to someone who has read all the old ones, in order."""
    if measure not in MEASURES:
        raise InvalidInputError(f"{measure!r} is not a measure. Give one of {', '.join(MEASURES)}.")
    if not 0 < threshold <= 1:
        raise InvalidInputError(f"The threshold is {threshold}. Give one above 0, up to 1.")
    first_read: dict[str, Source] = {}
    for page in old:
        source = Source(page.url, page.title, page.read_at)
        for text in page.judged:
            first_read.setdefault(text, source)
    pages, sources = list(new), [*first_read.values(), None]
    asked = [text for page in pages for text in page.judged]
    found = judge_exactly(list(first_read), asked, measure, threshold)
    verdicts: Iterator[Verdict] = (
        (STATES[state], similarity, exact, sources[source])
        for state, similarity, exact, source in zip(*(c.tolist() for c in found), strict=True)
    )
    return (report_on(page, verdicts) for page in pages)
