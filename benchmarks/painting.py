"""Painting sentences, beside mark.js: with the style, layout and drawing that follow."""

import argparse
import statistics
import tempfile
from itertools import batched
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.browser import CHECKOUT, busy_ms, chromium_path
from benchmarks.corpus import Corpus, add_text_option
from benchmarks.tables import Table
from kidoku.client import bundling

ROUNDS = 9
PAINTERS = {
    "kidoku": "Kidoku",
    "ranges": "mark.js, `markRanges` on the page",
    "paragraphs": "mark.js, `markRanges` on each paragraph",
}
_PAINT = """async (painter) => {
    const started = performance.now();
    await painters[painter]();
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    return performance.now() - started;
}"""


def as_article(sentences: list[str]) -> str:
    """Paragraphs of four sentences, each with one link."""

    def linked(text: str) -> str:
        return f"{text[:8]}<a href=#>{text[8:16]}</a>{text[16:]}"

    fours = batched(sentences, 4, strict=False)
    return "".join(f"<p>{' '.join(map(linked, four))}</p>" for four in fours)


def timed(browser: Browser, script: Path, html: str, painter: str) -> tuple[float, float]:
    page = browser.new_page()
    page.set_content(f"<!doctype html><body>{html}")
    page.add_script_tag(path=script)
    page.evaluate("async () => { window.painters = await painting.prepare() }")
    page.wait_for_timeout(200)
    session = page.context.new_cdp_session(page)
    before = busy_ms(session)
    times = page.evaluate(_PAINT, painter), busy_ms(session) - before
    if not page.evaluate("CSS.highlights.size || document.querySelector('p:last-of-type mark')"):
        raise SystemExit(f"{painter} painted nothing.")
    page.close()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_text_option(parser)
    parser.add_argument("--sentences", type=int, default=1_247)
    options = parser.parse_args()
    html = as_article(Corpus(options.text).unseen[: options.sentences])

    bundling.install(CHECKOUT)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        config = "benchmarks/vite.config.ts"
        bundling.npm(CHECKOUT, "exec", "--", "vite", "build", "-c", config, "--outDir", folder)
        browser = playwright.chromium.launch(executable_path=chromium_path())
        script = Path(folder, "painting.iife.js")
        rounds = [[timed(browser, script, html, name) for name in PAINTERS] for _ in range(ROUNDS)]

    table = Table("Painter", "Until drawn, ms", "Processor time, ms")
    for name, times in zip(PAINTERS.values(), zip(*rounds, strict=True), strict=True):
        table.row(name, *map(statistics.median, zip(*times, strict=True)))


if __name__ == "__main__":
    main()
