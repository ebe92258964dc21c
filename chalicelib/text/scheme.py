"""The word and tag lists of scheme 1. The extension bundles the same file.

Rows outlive their text and can never be recomputed, so any change to these lists, to folding or
to cutting is a new scheme version.
"""

import json
from pathlib import Path
from typing import Literal

_SCHEME = json.loads(Path(__file__).with_name("scheme.json").read_bytes())


def _words(name: str) -> frozenset[str]:
    return frozenset(_SCHEME[name].split())


VERSION: Literal[1] = _SCHEME["version"]

BLOCK_TAGS = _words("blockTags")
UNSEEN_TAGS = _words("unseenTags")

NEVER_FINAL = _words("neverFinal")
BEFORE_NUMBER = _words("beforeNumber")
SELDOM_FINAL = _words("seldomFinal")
OPENERS = _words("openers")
AFTER_ORDINAL = _words("afterOrdinal")

ZEROS = _words("zeros")
NEGATIONS = _words("negations")
NEGATION_MARKS = _words("negationMarks")
NOT_NEGATED_BY_UN = _words("notNegatedByUn")
NUMBER_WORDS: dict[str, str] = _SCHEME["numberWords"]
