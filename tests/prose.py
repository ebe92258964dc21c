"""Made-up sentences that resemble each other only when a test wants them to."""

import random
import string


def sentences(count, seed=0, words=12):
    chance = random.Random(seed)

    def word():
        # No u, n, t or s: no word is a number or a negation by accident.
        return "".join(chance.choices(_LETTERS, k=chance.randint(5, 9)))

    return [" ".join(word() for _ in range(words)).capitalize() + "." for _ in range(count)]


def reworded(sentence):
    return sentence.replace(" ", " a ", 1)


_LETTERS = sorted(set(string.ascii_lowercase) - set("unts"))
