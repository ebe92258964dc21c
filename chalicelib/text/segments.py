"""From blocks of text to segments, the units that are judged."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .folding import fold, tidy
from .sentences import cut

# Below about three words, menus and stock phrases repeat by chance and say nothing about reading.
SHORTEST_JUDGED = 16

# One Han, kana or Hangul character carries about as much as two letters.
_DENSE = re.compile("[\u3041-\u30ff\u3400-\u9fff\uac00-\ud7a3]")
_LINE_END = re.compile(r"\r\n?|\u2028")
_EMPTY_LINE = re.compile(r"\n[^\S\n]*\n|\u2029")


class Segment(NamedTuple):
    text: str
    folded: str
    short: bool
    block: int


def blocks_of_text(text: str) -> list[str]:
    """In plain text, an empty line ends a block."""
    if "\r" in text or "\u2028" in text:
        text = _LINE_END.sub("\n", text)
    return _EMPTY_LINE.split(text)


def segments_of(blocks: Iterable[str]) -> Iterator[Segment]:
    for number, block in enumerate(blocks):
        for sentence in cut(tidy(block)):
            folded = fold(sentence)
            yield Segment(sentence, folded, is_short(folded), number)


def is_short(folded: str) -> bool:
    missing = SHORTEST_JUDGED - len(folded)
    return missing > 0 and missing > len(_DENSE.findall(folded))
