"""Tidying text for display, and folding it for comparison.

Character classes are spelled out as ranges, because Python and browsers ship different versions
of Unicode and disagree on what `\\s` means.
"""

import re
import unicodedata

# Han, kana and their punctuation: scripts in which a line break is not a space.
UNSPACED = "\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff"

# These shape their neighbours (emoji, Persian), so they are shown but never compared.
JOINERS = "\u034f\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e01ef"

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u115f\u1160\u17b4\u17b5\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufeff\uffa0\ufff9-\ufffb]"
)
# Tatweel only stretches Arabic letters.
_UNCOMPARED = re.compile(f"[{JOINERS}\u0640]")
_SINGLE_QUOTES = re.compile("[\u2018-\u201b\u02bc]")
_DOUBLE_QUOTES = re.compile("[\u201c-\u201f]")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
# Attached to punctuation or to an unspaced script, "[3]" is a footnote. In "items[3]" it is not.
_FOOTNOTES = re.compile(rf"(?<=[.,;:!?\"'{UNSPACED}])(?:\[[0-9]{{1,3}}\])+")
_WRAP = re.compile(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")


def tidy(text: str) -> str:
    """Drop invisible and control characters, and collapse white space."""
    if text.isprintable() and text.isascii() and "  " not in text:
        return text.strip()
    return " ".join(_INVISIBLE.sub("", text).split())


def fold(tidied: str) -> str:
    """Reduce tidied text to the form in which two renderings of one sentence are equal."""
    text = tidied
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _UNCOMPARED.sub("", text))
        text = _DASHES.sub("-", _DOUBLE_QUOTES.sub('"', _SINGLE_QUOTES.sub("'", text)))
        if " " in text:
            text = _WRAP.sub("", " ".join(text.split()))
    if "[" in text:
        text = _FOOTNOTES.sub("", text)
    return text.lower()
