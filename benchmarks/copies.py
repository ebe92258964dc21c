"""Scroll through a saved page, then count what is painted of a copy with other markup."""

import argparse
import random
from html import escape
from itertools import groupby
from pathlib import Path

from benchmarks.browser import saved_page, signed_in_browser
from benchmarks.hosting import hosted
from benchmarks.tables import Table
from kidoku import Page
from kidoku.text.segments import Segment

# Each place is in view for two of these, which is more than the dwell time and its sampling.
STEP_MS = 700
_SCROLL = """() => {
    scrollBy(0, innerHeight / 3);
    return scrollY + innerHeight < document.documentElement.scrollHeight - 1;
}"""
_PAINTED = """() => [...CSS.highlights].filter(([name]) => name.startsWith("kidoku-read"))
    .flatMap(([, ranges]) => [...ranges])
    .map((range) => range.startContainer.parentElement.closest("[data-number]").dataset.number)"""


def copy_of(segments: list[Segment]) -> str:
    """Other blocks, other inline elements, soft hyphens and other white space."""
    chance = random.Random(0)

    def restyled(word: str) -> str:
        cut, tag = chance.randint(0, len(word)), chance.choice(["b", "a", "span", "em"])
        split = f"{escape(word[:cut])}<{tag}>&shy;{escape(word[cut:])}</{tag}>"
        return split if chance.random() < 0.2 else escape(word)

    html = []
    for _, block in groupby(enumerate(segments), key=lambda pair: pair[1].block):
        spans = (
            f"<span data-number={number}>{'\n  '.join(map(restyled, s.text.split(' ')))}</span>"
            for number, s in block
        )
        tag = chance.choice(["div", "li", "blockquote"])
        html.append(f"<{tag}>{' '.join(spans)}</{tag}>")
    return "".join(html)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, nargs="+", help="saved .html or .html.gz files")
    table = Table("Page", "Sentences copied", "Painted", "Share")
    for path in parser.parse_args().pages:
        html = saved_page(path)
        original = Page.from_html("https://original.example/", html).content
        with hosted() as host, signed_in_browser(host) as browser:
            page = browser.context.new_page()
            browser.load(page, html)
            browser.tooltip(page)
            page.wait_for_timeout(2 * STEP_MS)
            while page.evaluate(_SCROLL):
                page.wait_for_timeout(STEP_MS)
            page.wait_for_timeout(3 * STEP_MS)
            copy = browser.context.new_page()
            browser.load(copy, copy_of(original))
            browser.tooltip(copy)
            painted = set(map(int, copy.evaluate(_PAINTED)))
        judged = {number for number, segment in enumerate(original) if not segment.short}
        found = len(judged & painted)
        table.row(path.name, len(judged), found, f"{found / len(judged):.1%}")


if __name__ == "__main__":
    main()
