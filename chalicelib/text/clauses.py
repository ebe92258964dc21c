"""Cutting a sentence into clauses, none of which is too short to judge."""

import re

from .folding import fold
from .segments import is_short

# An unspaced mark between two digits is part of a figure or a time.
_BREAK = re.compile("[,;:،؛] |[、，；：](?![0-9０-９])|(?<![0-9０-９])[、，；：]| [-–—] |—")


def clauses_of(sentence: str) -> list[str]:
    """The clauses of a tidied sentence, in order. Only the spaces between them are left out."""
    clauses, start = [], 0
    for found in _BREAK.finditer(sentence):
        clause, rest = sentence[start : found.end()].strip(" "), sentence[found.end() :].strip(" ")
        if not (is_short(fold(clause)) or is_short(fold(rest))):
            clauses.append(clause)
            start = found.end()
    return [*clauses, sentence[start:].strip(" ")]
