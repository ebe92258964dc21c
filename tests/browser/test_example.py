"""The example on the welcome and options pages shows what Python decides. It needs no browser."""

import json

import pytest

import kidoku
from tests.conftest import CHECKOUT

ARTICLES = json.loads((CHECKOUT / "extension/src/example/articles.json").read_bytes())


@pytest.mark.parametrize("language", ARTICLES)
def test_the_example_has_the_verdicts_of_compare(language):
    first, second = (ARTICLES[language][which]["sentences"] for which in ("first", "second"))
    space = "" if language == "ja" else " "
    old = kidoku.Page.from_text("https://first.example/", space.join(first))
    new = kidoku.Page.from_text("https://second.example/", space.join(s["text"] for s in second))

    assert second == [
        {
            "text": s.text,
            "verdict": {"state": s.state, "exact": s.exact, "similarity": round(s.similarity, 2)},
        }
        for s in kidoku.compare(old, new).segments
    ]
