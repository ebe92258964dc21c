from math import sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kidoku import Page, compare
from kidoku.errors import TooLargeError
from tests.prose import sentences

DEFINITIONS = {
    "cosine": lambda a, b: len(a & b) / sqrt(len(a) * len(b)),
    "dice": lambda a, b: 2 * len(a & b) / (len(a) + len(b)),
    "jaccard": lambda a, b: len(a & b) / len(a | b),
    "overlap": lambda a, b: len(a & b) / min(len(a), len(b)),
}
texts = st.text("abc港🌊", min_size=16, max_size=40)


def page(*blocks):
    return Page.from_text("https://a.example/", "\n\n".join(blocks))


def trigrams(text):
    return {f"  {text}  "[at : at + 3] for at in range(len(text) + 2)}


@pytest.mark.parametrize("measure", DEFINITIONS)
@given(old=st.lists(texts, min_size=1, max_size=4), new=texts)
def test_set_measures_follow_their_definitions(measure, old, new):
    expected = max(DEFINITIONS[measure](trigrams(text), trigrams(new)) for text in old)
    (segment,) = compare(page(*old), page(new), measure).segments
    assert segment.similarity == pytest.approx(expected, abs=0.0011)
    assert segment.exact == (new in old)


def test_levenshtein_is_normalised_by_the_longer_text():
    report = compare(page("a" * 18), page("a" * 17 + "bcd"), "levenshtein")
    assert (report.segments[0].similarity, report.segments[0].state) == (0.85, "read")


def test_a_match_with_the_same_figures_beats_a_closer_one_without():
    old = page(
        "The harbour board says that 14 ferries will sail from the north pier in May.",
        "The harbour board said that 19 ferries will sail from the north pier in June.",
    )
    new = page("The harbour board says that 19 ferries will sail from the north pier in May.")
    assert compare(old, new).segments[0].state == "read"
    assert compare(page(old.segments[0].text), new).segments[0].state == "changed"


def test_short_segments_do_not_count_towards_the_share():
    report = compare(page("The ferry left at dawn."), page("Yes. The ferry left at dawn."))
    assert [segment.state for segment in report.segments] == ["short", "read"]
    assert report.read_share == 1


def test_nothing_is_read_against_a_page_of_short_segments():
    (segment,) = compare(page("Yes."), page("The ferry left at dawn.")).segments
    assert (segment.state, segment.source) == ("new", None)


def test_too_many_pairs_are_refused_but_copies_do_not_count():
    old, new = (page(*sentences(10_001, seed, words=3)) for seed in (1, 2))
    with pytest.raises(TooLargeError, match="pairs"):
        compare(old, new, "levenshtein")
    assert compare(old, old, "levenshtein").read_share == 1
