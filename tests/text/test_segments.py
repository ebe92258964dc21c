import pytest
from hypothesis import given
from hypothesis import strategies as st

from kidoku.text.folding import fold, tidy
from kidoku.text.markup import read_html
from kidoku.text.segments import blocks_of_text, segments_of
from kidoku.text.sentences import LONGEST, cut

PIECES = [
    *".!?…。！「」（）\"')[]1 \n,;-aAあ港ก\u200d\u200b",
    "Dr.",
    "U.S.",
    " The ",
    "[1]",
    "word " * 30,
]
awkward_text = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=120).map("".join)


def folded(text):
    return [segment.folded for segment in segments_of(blocks_of_text(text))]


@given(awkward_text)
def test_cutting_loses_nothing_but_spaces(text):
    block = tidy(text)
    sentences = cut(block)
    assert "".join(sentences).replace(" ", "") == block.replace(" ", "")
    assert all(0 < len(sentence) <= LONGEST for sentence in sentences)


@given(awkward_text)
def test_tidying_twice_changes_nothing_more(text):
    assert tidy(tidy(text)) == tidy(text)


@given(awkward_text, st.sampled_from("\xad\u200b\u200e\u2060\ufeff"), st.integers(0, 200))
def test_an_invisible_character_changes_no_segment(text, invisible, at):
    assert list(segments_of([text[:at] + invisible + text[at:]])) == list(segments_of([text]))


@given(st.lists(st.sampled_from(["<p>", "</p>", "<b>", "<br>", "<pre>", "<table>", "&lt", "x."])))
def test_broken_markup_keeps_its_text(parts):
    blocks = read_html("".join(parts)).blocks
    assert "".join(blocks).count("x.") == parts.count("x.")


def test_markup_may_nest_very_deeply():
    assert read_html("<div><b>" * 3000 + "At the bottom.").blocks == ["At the bottom."]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_empty_line_ends_a_block_and_a_line_break_does_not(line_end):
    text = "A heading\n \nA sentence that\nis wrapped.\n".replace("\n", line_end)
    assert folded(text) == ["a heading", "a sentence that is wrapped."]


def test_two_renderings_of_a_sentence_fold_alike():
    assert fold("“It’s ＦＩＮＥ” – she said.") == fold('"It\'s fine" - she said.')
    assert folded("夜の便が\n戻ってくる。") == folded("夜の便が戻ってくる。")
