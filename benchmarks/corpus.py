"""Text to measure on: generated English or Japanese, or the pages in a folder."""

import argparse
import random
from collections.abc import Callable, Iterator
from itertools import accumulate, batched, count, islice
from pathlib import Path

from kidoku import read_pages

# Two million sentences a year, at 100 pages a day.
SEGMENTS_A_PAGE = 55

_ENGLISH_WORDS = """the of and to a in that is for it was on with as said by at be from are this
have has an will which or but its would their they been were more about after also when into"""
_ONSETS = "t s c p r m d b l f n h w g v st pr tr ch sh th pl gr sp br cl j k y qu"
_VOWELS = "e a i o u ea ou ai ee io"
_CODAS = "n r s l t d m c p g nt ck x"
_ENDINGS = "s ed ing er ly tion al ment ic ate"
_JAPANESE_WORDS = (
    "の は を に が と で も から まで という として について による した する された ている"
)
_JAPANESE_ENDINGS = "した です である している された だった となった という"
_VOCABULARY = 40_000


def add_text_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--text",
        default="english",
        help="english or japanese (generated), repeated (one sentence), numbered (one sentence "
        "with a changing number), or a folder of pages",
    )


class Corpus:
    def __init__(self, text: str) -> None:
        self._chance = random.Random(0)
        self._make = _japanese(self._chance) if text == "japanese" else _english(self._chance)
        self._sentences = self._stream(text)
        self.unseen = list(islice(self._sentences, 20_000))
        """Sentences that `take` never gives, though a folder may repeat itself."""
        self.sample: list[str] = []
        """Some of the sentences that `take` has given."""

    def take(self, wanted: int) -> Iterator[tuple[str, ...]]:
        """This many further sentences, in pages."""
        given = 0
        for page in batched(islice(self._sentences, wanted), SEGMENTS_A_PAGE, strict=False):
            self.sample += self._chance.sample(page, min(len(page), 1 + 1_000_000 // wanted))
            given += len(page)
            yield page
        if given < wanted:
            raise SystemExit(f"The folder is {wanted - given:,} sentences short of that size.")

    def page(self, size: int) -> list[str]:
        """A page that is a third lightly edited, and otherwise unseen. No sentence is a copy."""
        edited = [f"So {text}" for text in self._chance.choices(self.sample, k=size // 3)]
        return edited + self._chance.sample(self.unseen, size - len(edited))

    def rewritten(self) -> tuple[str, str]:
        """A sentence of the history, and the same with up to three stretches replaced."""
        original = edited = self._chance.choice(self.sample)
        for _ in range(self._chance.randint(1, 3)):
            length = self._chance.randint(1, len(original) // 4 + 1)
            at, other = self._chance.randrange(len(edited)), self._chance.choice(self.unseen)
            edited = edited[:at] + other[-length - 1 : -1] + edited[at + length :]
        return original, edited

    def _stream(self, text: str) -> Iterator[str]:
        if text in ("english", "japanese"):
            yield from iter(self._make, None)
        elif text in ("repeated", "numbered"):
            for number in count():
                figure = number if text == "numbered" else 1
                yield f"Ticket {figure} was closed by the night shift, who left a note on the quay."
        else:
            for page in read_pages(Path(text)):
                yield from (segment.text for segment in page.segments if not segment.short)


def _zipf(words: list[str], chance: random.Random) -> Callable[[int], list[str]]:
    """Draws by the Zipf-Mandelbrot law, which gives the commonest word about 4% of a text."""
    weights = list(accumulate(1 / (rank + 2.7) for rank in range(len(words))))
    return lambda length: chance.choices(words, cum_weights=weights, k=length)


def _english(chance: random.Random) -> Callable[[], str]:
    """Real function words and made-up longer ones, as unevenly used as real words are."""
    onsets, vowels, codas, endings = (part.split() for part in (_ONSETS, _VOWELS, _CODAS, _ENDINGS))

    def invent() -> str:
        syllables = (
            chance.choice(onsets)
            + chance.choice(vowels)
            + chance.choice(["", chance.choice(codas)])
            for _ in range(chance.randint(1, 2))
        )
        return "".join(syllables) + chance.choice(["", chance.choice(endings)])

    invented = [invent() for _ in range(_VOCABULARY * 2)]
    words = _zipf([*dict.fromkeys(_ENGLISH_WORDS.split() + invented)][:_VOCABULARY], chance)
    return lambda: " ".join(words(chance.randint(8, 36))).capitalize() + "."


def _japanese(chance: random.Random) -> Callable[[], str]:
    han = _zipf([chr(point) for point in chance.sample(range(0x4E10, 0x9FA0), 2_000)], chance)
    kana = _zipf([chr(point) for point in range(0x30A2, 0x30F4)], chance)
    invented = [han(2) if n % 5 else kana(chance.randint(3, 6)) for n in range(_VOCABULARY)]
    nouns = _zipf(["".join(letters) for letters in invented], chance)
    particles, endings = _zipf(_JAPANESE_WORDS.split(), chance), _JAPANESE_ENDINGS.split()

    def sentence() -> str:
        length = chance.randint(4, 18)
        pairs = map(str.__add__, nouns(length), particles(length), strict=True)
        return "".join(pairs) + chance.choice(endings) + "。"

    return sentence


def trigrams(folded: str) -> list[str]:
    padded = f"  {folded}  "
    return [padded[at : at + 3] for at in range(len(folded) + 2)]


def cosine(one: set[str], other: set[str]) -> float:
    return float(len(one & other) / (len(one) * len(other)) ** 0.5)
