"""The extension's longest task on pages that were read before and so are shaded all over, and the
time that it takes in an idle tab.

Each page is traced from before it loads until it has been shaded, scrolled and dwelt on. Its own
scripts are blocked. Every task from the extension's start on counts, the browser's drawing too.
"""

import argparse
import json
import statistics
from math import inf
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from benchmarks.browser import Browser, busy_ms, saved_page, signed_in_browser
from benchmarks.corpus import Corpus
from benchmarks.hosting import Host, hosted
from benchmarks.painting import as_article
from benchmarks.tables import Table
from kidoku import Page

LONG_TASK_MS = 50
# The search for late shadow roots ends within this.
SETTLING_MS, IDLE_MS = 10_000, 20_000
_SCRIPT = {"EvaluateScript", "FunctionCall", "RunMicrotasks", "RunPostTaskCallback"}


class Measured(NamedTuple):
    longest_ms: float
    total_ms: float
    tooltip: str


def tasks_ms(trace: bytes) -> list[float]:
    """The processor time of each task from the extension's start, in the page and its frames."""
    events = sorted(
        (e for e in json.loads(trace)["traceEvents"] if "dur" in e), key=itemgetter("ts")
    )
    started: dict[int, int] = {}
    for event in events:
        if event["name"] == "EvaluateScript" and event["args"].get("data", {}).get(
            "url", ""
        ).endswith("/page.js"):
            started.setdefault(event["tid"], event["ts"] + event["dur"])
    tasks = []
    for thread, start in started.items():
        own = [e for e in events if e["tid"] == thread and e["ts"] + e["dur"] >= start]
        # Its script is run within the page's own loading, which goes on until its next task.
        scripts = [e for e in own if e["name"] in _SCRIPT]
        loaded = next((e["ts"] for e in scripts if e["ts"] > start), inf)
        # The extension parses no HTML, so a task that does is loading one of the page's frames.
        parsed = [e["ts"] for e in own if e["name"] == "ParseHTML"]
        for task in own:
            begin, end = task["ts"], task["ts"] + task["dur"]
            is_loading = end < loaded or any(begin <= at <= end for at in parsed)
            if task["name"] == "RunTask" and not is_loading:
                tasks.append(task)
        tasks += [e for e in scripts if e["ts"] < start]
    return [task.get("tdur", task["dur"]) / 1000 for task in tasks]


def measure(host: Host, browser: Browser, html: str) -> Measured:
    host.client.record(Page.from_html("https://earlier.example/", html))
    page, chromium = browser.context.new_page(), browser.context.browser
    assert chromium
    chromium.start_tracing(
        categories=["devtools.timeline", "disabled-by-default-devtools.timeline"]
    )
    browser.load(page, html)
    tooltip = browser.tooltip(page)
    for _ in range(3):
        page.mouse.wheel(0, 700)
        page.wait_for_timeout(100)
    page.wait_for_timeout(900)
    tasks = tasks_ms(chromium.stop_tracing())
    page.close()
    return Measured(max(tasks), sum(tasks), tooltip)


def idle_ms(browser: Browser, html: str) -> tuple[float, float]:
    page = browser.context.new_page()
    browser.load(page, html)
    browser.tooltip(page)
    page.wait_for_timeout(SETTLING_MS)
    session = page.context.new_cdp_session(page)
    before = busy_ms(session, "Script"), busy_ms(session)
    page.wait_for_timeout(IDLE_MS)
    return busy_ms(session, "Script") - before[0], busy_ms(session) - before[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, nargs="*", help="saved .html or .html.gz files")
    saved = {str(path): saved_page(path) for path in parser.parse_args().pages}
    sentences = Corpus("english").unseen
    usual = (
        sorted(saved.values(), key=len)[len(saved) // 2] if saved else as_article(sentences[:300])
    )
    groups = {
        "Saved pages": saved,
        "The median page, ten times over": {"tenfold": usual * 10},
        "12,470 generated sentences": {"generated": as_article(sentences[:12_470])},
    }

    with hosted() as host, signed_in_browser(host) as browser:
        rows = []
        for title, pages in groups.items():
            measured = {name: measure(host, browser, html) for name, html in pages.items()}
            for name, one in measured.items():
                if one.longest_ms > LONG_TASK_MS:
                    print(f"{name}: {one.longest_ms:.0f} ms ({one.tooltip})")
            if longest := [one.longest_ms for one in measured.values()]:
                total = statistics.median(one.total_ms for one in measured.values())
                over = sum(ms > LONG_TASK_MS for ms in longest)
                rows.append(
                    (title, len(pages), statistics.median(longest), max(longest), over, total)
                )
        table = Table(
            "Pages",
            "Count",
            "Longest task, median ms",
            "Longest of all, ms",
            "Over 50 ms",
            "All tasks, median ms",
        )
        for row in rows:
            table.row(*row)
        Table("Idle, s", "Script, ms", "All tasks, ms").row(
            IDLE_MS // 1000, *idle_ms(browser, usual)
        )


if __name__ == "__main__":
    main()
