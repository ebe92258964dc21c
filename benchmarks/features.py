"""Would words, or weighted morphemes, tell an edited sentence from a new one better than trigrams?

Reads JSON Lines of `{old_text, new_text}`, gzipped or not. The labels come from position alone, so
they favour no feature. Between two unchanged sentences, one sentence that stands in the place of
one other is an edit. A sentence that stands in the place of none is new, and so is an old
sentence to the rest of its own text. Each is scored by its best cosine against the old text.
"""

import argparse
import gzip
import json
import re
import time
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import mannwhitneyu

from benchmarks.corpus import trigrams
from benchmarks.tables import Table
from kidoku import Page

type Features = Callable[[str], dict[str, float]]

FALSE_SHARE = 0.05
RESAMPLES = 500
# Particles, auxiliaries and symbols carry little of a sentence's content.
LIGHT_PARTS, LIGHT_WEIGHT = ("助詞", "助動詞", "記号"), 0.25


def word_grams(*lengths: int) -> Features:
    def features(text: str) -> dict[str, float]:
        words = ["", *re.findall(r"\w+", text), ""]
        return {
            " ".join(words[at : at + n]): 1 for n in lengths for at in range(len(words) - n + 1)
        }

    return features


def morphemes(light_weight: float) -> Features:
    from janome.tokenizer import Tokenizer

    tokenizer: Any = Tokenizer()
    return lambda text: {
        token.base_form: light_weight if token.part_of_speech.startswith(LIGHT_PARTS) else 1
        for token in tokenizer.tokenize(text)
    }


def labelled(paths: list[Path]) -> Iterator[tuple[list[str], list[tuple[str, bool]]]]:
    """Each old text's sentences, with the new text's sentences and whether each is an edit."""
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as rows:
            for row in map(json.loads, rows):
                old, new = (
                    Page.from_text("about:blank", row[f"{v}_text"]).judged for v in ("old", "new")
                )
                asked = [
                    (text, kind == "replace")
                    for kind, a, b, c, d in SequenceMatcher(None, old, new, False).get_opcodes()
                    if kind == "insert" or (kind == "replace" and b - a == d - c == 1)
                    if a > 0 and b < len(old)
                    for text in new[c:d]
                    if text not in old
                ]
                if asked:
                    yield old, asked + [(text, False) for text in old[:: len(old) // 10 + 1]]


def best_cosine(asked: dict[str, float], known: list[tuple[dict[str, float], float]]) -> float:
    shared = (sum(asked[f] * other[f] for f in asked.keys() & other) / n for other, n in known)
    return max(shared) / norm(asked)


def norm(features: dict[str, float]) -> float:
    return float(sum(weight**2 for weight in features.values()) ** 0.5) or 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=["english", "japanese"])
    parser.add_argument("pairs", type=Path, nargs="+")
    options = parser.parse_args()

    kinds: dict[str, Features] = {"Character trigrams": lambda t: dict.fromkeys(trigrams(t), 1)}
    if options.language == "english":
        kinds |= {
            "Words": word_grams(1),
            "Word pairs": word_grams(2),
            "Word triples": word_grams(3),
        }
        kinds["Words and pairs"] = word_grams(1, 2)
    else:
        kinds |= {"Morphemes": morphemes(1), "Weighted morphemes": morphemes(LIGHT_WEIGHT)}

    documents = list(labelled(options.pairs))
    edits = np.array([edit for _, asked in documents for _, edit in asked])
    print(f"{edits.sum():,} edited and {(~edits).sum():,} new sentences")
    table = Table(
        "Features", "AUC", f"Edits found, {FALSE_SHARE:.0%} of new matched", "µs a sentence"
    )
    chance = np.random.default_rng(0)
    for name, features in kinds.items():
        best, seconds, count = [], 0.0, 0
        for old, asked in documents:
            started = time.perf_counter()
            known = list(map(features, old))
            seconds, count = seconds + time.perf_counter() - started, count + len(old)
            normed = {text: (each, norm(each)) for text, each in zip(old, known, strict=True)}
            for text, _ in asked:
                others = [each for other, each in normed.items() if other != text]
                best.append(best_cosine(features(text), others))
        edited, new = np.array(best)[edits], np.array(best)[~edits]
        auc = mannwhitneyu(edited, new).statistic / len(edited) / len(new)
        found = [
            (
                chance.choice(edited, len(edited))
                > np.quantile(chance.choice(new, len(new)), 1 - FALSE_SHARE)
            ).mean()
            for _ in range(RESAMPLES)
        ]
        table.row(
            name, f"{auc:.3f}", f"{np.mean(found):.1%} ± {np.std(found):.1%}", 1e6 * seconds / count
        )


if __name__ == "__main__":
    main()
