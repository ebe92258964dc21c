"""Clauses and blocks, through `compare`, which shares their rules with the matcher."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kidoku import Page, compare
from kidoku.client.comparing import compare_all
from kidoku.text.clauses import clauses_of
from kidoku.text.folding import fold, tidy
from kidoku.text.segments import is_short
from tests.prose import reworded, sentences

LONG, LONGER = sentences(1, seed=1, words=20)[0], sentences(1, seed=2, words=30)[0]
BRIEF, OTHER = sentences(2, words=4)
FIRST, SECOND, THIRD = (sentence[:-1] for sentence in sentences(3, seed=3))


def page(*blocks, name="a"):
    return Page.from_text(f"https://{name}.example/", "\n\n".join(blocks))


def judged(old, new, unit, **options):
    return compare(page(*old), page(*new), unit=unit, **options).segments


def states(*arguments, **options):
    return [segment.state for segment in judged(*arguments, **options)]


pieces = [
    "ferry harbour",
    "quay",
    "夜の便が戻る",
    "1",
    "２",
    " ",
    ", ",
    "; ",
    "、",
    "：",
    "—",
    " - ",
    "🚢",
]


@given(st.lists(st.sampled_from(pieces), min_size=1, max_size=40).map("".join).map(tidy))
def test_clauses_lose_no_text_are_never_short_and_cannot_be_cut_again(sentence):
    clauses = clauses_of(sentence)
    assert "".join(clauses).replace(" ", "") == sentence.replace(" ", "")
    assert clauses == [sentence] or not any(is_short(fold(clause)) for clause in clauses)
    assert clauses_of(clauses[-1]) == clauses[-1:]


def test_a_block_is_judged_by_the_weight_of_its_sentences():
    new = [f"{LONGER} {BRIEF} Yes.", f"{LONG} {OTHER}"]
    assert states([LONGER, OTHER], new, "block") == ["read", "read", "short", "new", "new"]
    first, second, _, _, known = judged([LONGER, OTHER], new, "block")
    assert 0.8 < first.similarity == second.similarity < 1
    assert (first.exact, known.exact, known.source) == (False, False, None)


def test_one_changed_sentence_marks_its_block():
    old, new = (f"{LONG} {FIRST} {figure}." for figure in (14, 19))
    assert states([old], [new], "block") == ["changed", "changed"]


def test_only_a_block_of_exact_copies_reaches_a_threshold_of_one():
    many = " ".join(sentences(150))
    assert {segment.exact for segment in judged([many], [many], "block", threshold=1)} == {True}
    assert set(states([many], [reworded(many)], "block", threshold=1)) == {"new"}


def test_a_new_sentence_in_a_read_block_takes_the_heaviest_match_s_source():
    old = page(LONG, name="light"), page(LONGER, name="heavy")
    (report,) = compare_all(old, [page(f"{LONG} {BRIEF} {LONGER}")], "cosine", 0.8, "block", False)
    assert [s.source.url for s in report.segments] == [old[0].url, old[1].url, old[1].url]


def test_a_very_long_block_is_judged_in_parts():
    texts = sentences(230)
    assert states(texts[:200], [" ".join(texts)], "block") == ["read"] * 200 + ["new"] * 30


def test_each_clause_has_its_own_verdict():
    found = judged([f"{FIRST}, {SECOND}."], [f"{FIRST}, {THIRD}. Yes. {LONG}"], "clause")
    assert [(segment.text, segment.state) for segment in found] == [
        (f"{FIRST},", "read"),
        (f"{THIRD}.", "new"),
        ("Yes.", "short"),
        (LONG, "new"),
    ]


@pytest.mark.parametrize("unit", ["block", "clause"])
def test_a_page_with_nothing_to_judge_is_reported(unit):
    assert states([LONG], ["Yes."], unit) == ["short"]
