"""The figures and negations of a sentence: the parts whose edit is a correction."""

import re

from . import scheme

NEGATION = "¬"

_DIGITS = "".join(f"{zero}-{chr(ord(zero) + 9)}" for zero in scheme.ZEROS)
_TO_ASCII = {ord(zero) + value: str(value) for zero in scheme.ZEROS for value in range(10)}
_TO_ASCII |= {ord("٫"): ".", ord("٬"): ","}
# Latin, Greek, Cyrillic, Arabic, Devanagari and Hangul: the scripts of the word lists.
_LETTER = "a-z\xdf-\xf6\xf8-\u052f\u0620-\u065f\u0900-\u0963\uac00-\ud7a3"
_SCALES = {"k": "e3", "m": "e6", "mn": "e6", "b": "e9", "bn": "e9", "tn": "e12"}
_MEANINGS = (
    scheme.NUMBER_WORDS
    | dict.fromkeys(scheme.NEGATIONS | scheme.NEGATION_MARKS, NEGATION)
    # Alone, 一 is far more often part of a word than a count, as "one" is in English.
    | {"一": ""}
)

_WORDS = sorted(scheme.NEGATIONS | scheme.NUMBER_WORDS.keys())
_CURRENCIES = "$£¥€₩₹"
_HAN_NUMERALS = "〇一二三四五六七八九十百千万萬億亿兆两兩"
_INITIALS = "".join(sorted({word[0] for word in _MEANINGS}))

_FACT = re.compile(
    # The look-ahead changes no result. It spares trying each alternative at each character.
    rf"(?=[-.{_CURRENCIES}{_DIGITS}{_HAN_NUMERALS}{_INITIALS}u])(?:"
    rf"(?P<sign>(?<![^ (\[])-)?(?P<currency>[{_CURRENCIES}])?"
    rf"(?P<number>(?:(?<![^ (\[{_CURRENCIES}-])\.)?"
    rf"[{_DIGITS}]++(?:[.,٫٬][{_DIGITS}]++)*+)"
    rf"(?:(?P<scale>{'|'.join(_SCALES)})(?![a-z])|(?P<hangul>[십백천만억조]+))?"
    rf"|[{_CURRENCIES}]|[{_HAN_NUMERALS}]+"
    rf"|{'|'.join(sorted(scheme.NEGATION_MARKS))}"
    rf"|(?<![{_LETTER}])(?:"
    rf"(?P<un>un(?!{'|'.join(sorted(scheme.NOT_NEGATED_BY_UN))})[a-z]{{3,}})"
    rf"|{'|'.join(map(re.escape, _WORDS))}"
    rf")(?![{_LETTER}]))"
)
_THOUSANDS = re.compile(r",(?=[0-9]{3}(?![0-9]))")
_REMEMBERED_WORDS = 50_000


class FactFinder(dict[str, str]):
    """Finds facts word by word, remembering each word: no fact spans a space, and words repeat."""

    def facts_of(self, folded: str) -> str:
        """The figures and negations of folded text, in order, each in one spelling."""
        return " ".join(filter(None, map(self.__getitem__, folded.split(" "))))

    def __missing__(self, word: str) -> str:
        if len(self) >= _REMEMBERED_WORDS:
            self.clear()
        facts = self[word] = " ".join(filter(None, map(_spell, _FACT.finditer(word))))
        return facts


def _spell(fact: re.Match[str]) -> str:
    if fact["un"]:
        return NEGATION
    if not fact["number"]:
        return _MEANINGS.get(fact[0], fact[0])
    number = _THOUSANDS.sub("", fact["number"].translate(_TO_ASCII))
    number = f"0{number}" if number.startswith(".") else number
    figure = (fact["sign"] or "") + (fact["currency"] or "") + number + (fact["hangul"] or "")
    return f"{figure} {_SCALES[fact['scale']]}" if fact["scale"] else figure
