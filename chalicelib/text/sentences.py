"""Cutting a block of tidied text into sentences."""

import re
from bisect import bisect
from collections.abc import Iterator

from . import scheme
from .folding import JOINERS

# Lengths in code points. Past the longest, one edited clause would hide in a similar whole.
LONGEST = 400
SHORTEST_CLAUSE = 60
# An abbreviation and the word after it are looked for this far from a full stop.
_WORD_REACH = 16

_SPACED_STOPS = ".!?…؟۔।॥։።။។"
_UNSPACED_STOPS = "。！？｡"
_CLOSERS = "\"')\\]’”“»«）」』】〉》"
_TAIL = rf"[{_CLOSERS}{JOINERS}]*+(?:\[[0-9]{{1,3}}\])*+"
_THAI = "\u0e01-\u0eff"
_STOPS = f"[{_SPACED_STOPS}{_UNSPACED_STOPS}]"

_STOP = re.compile(rf"{_STOPS}{_STOPS}*+{_TAIL}")
_STOP_OR_THAI_SPACE = re.compile(rf"{_STOP.pattern}|(?<=[{_THAI}])(?= [{_THAI}])")
_HAS_THAI = re.compile(f"[{_THAI}]")
_QUOTED = re.compile(r"「[^「」]*+」|『[^『』]*+』|（[^（）]*+）")
# After a closing bracket, a particle or a comma carries the sentence on.
_CARRIES_ON = re.compile("[\u3041-\u3096、，]")
_WORD_BEFORE = re.compile(r"[^ \"'(\[‘“/-]*\Z")
_WORD_AFTER = re.compile(r"[\"'(\[‘“„«]*([^ ,.:;!?'’]*)(\.?)")
_INITIALS = re.compile(r"(?:[a-zа-я]\.)*[a-zа-я]")
_LIST_NUMBER = re.compile(r"[0-9]{1,3}(?:\.[0-9]{1,3})*")
_CLAUSE_BREAKS = [
    re.compile(pattern)
    for pattern in (f"[{_UNSPACED_STOPS}]|[.!?] ", "[;:؛] |[；：]| [-–—] ", "[,،] |[、，]", " ")
]


def cut(block: str) -> list[str]:
    """The sentences of a tidied block, in order. Only the spaces between them are left out."""
    sentences: list[str] = []
    start = 0
    for end in (*_sentence_ends(block), len(block)):
        sentence = block[start:end].strip(" ")
        start = end
        if len(sentence) > LONGEST:
            sentences.extend(_clauses(sentence))
        elif sentence:
            sentences.append(sentence)
    return sentences


def _sentence_ends(block: str) -> Iterator[int]:
    plain = block.isascii()
    quote_edges = [] if plain else [edge for q in _QUOTED.finditer(block) for edge in q.span()]
    # A pattern that begins with one class of characters is scanned several times as fast.
    stops = _STOP if plain or not _HAS_THAI.search(block) else _STOP_OR_THAI_SPACE
    start = 0
    for stop in stops.finditer(block):
        at, end = stop.span()
        if end == len(block):
            return
        edge = bisect(quote_edges, at)
        if edge % 2 and end < quote_edges[edge]:
            continue
        if at == end:
            # Thai has no full stop, and puts a space after clauses as well as sentences.
            ends = at - start >= SHORTEST_CLAUSE
        elif block[at] in _UNSPACED_STOPS:
            ends = block[end - 1] in _UNSPACED_STOPS + "]" or not _CARRIES_ON.match(block, end)
        else:
            ends = block[end] == " " and _ends_spaced_sentence(block, start, at, end)
        if ends:
            yield end
            start = end + (block[end] == " ")


def _ends_spaced_sentence(block: str, start: int, at: int, end: int) -> bool:
    after = _WORD_AFTER.match(block, end + 1, end + 1 + _WORD_REACH)
    assert after
    following, dotted = after.groups()
    if block[end + 1] == "." or _is_lower_case(following[:1]):
        return False
    if block[at:end] != ".":
        return True

    before = _WORD_BEFORE.search(block, max(start, at - _WORD_REACH), at)
    assert before
    word, following = before[0].lower(), following.lower()
    if word in scheme.NEVER_FINAL:
        return False
    if word in scheme.BEFORE_NUMBER and "0" <= following[:1] <= "9":
        return False
    if word in scheme.SELDOM_FINAL or _INITIALS.fullmatch(word):
        return following in scheme.OPENERS and not dotted
    if _LIST_NUMBER.fullmatch(word):
        is_day = len(word) <= 2 and following in scheme.AFTER_ORDINAL
        return before.start() > start and not is_day
    return True


def _is_lower_case(letter: str) -> bool:
    # Latin, Greek, Cyrillic and Armenian. Georgian has capitals but starts no sentence with one.
    return letter < "\u0590" and letter != letter.upper()


def _clauses(sentence: str) -> Iterator[str]:
    start = 0
    while len(sentence) - start > LONGEST:
        first = start + SHORTEST_CLAUSE
        end = last = min(start + LONGEST, len(sentence) - SHORTEST_CLAUSE)
        for pattern in _CLAUSE_BREAKS:
            if breaks := [found.end() for found in pattern.finditer(sentence, first, last)]:
                end = breaks[-1]
                break
        yield sentence[start:end].strip(" ")
        start = end
    yield sentence[start:].strip(" ")
