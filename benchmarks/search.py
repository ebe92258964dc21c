"""The matcher beside its peers, in one process each: time, accuracy, memory and bytes stored."""

import argparse
import gc
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks import engines
from benchmarks.corpus import SEGMENTS_A_PAGE, Corpus, add_text_option, cosine, trigrams
from benchmarks.tables import Table
from kidoku.text.folding import fold, tidy

PAGE_SIZE, PAGES, PROBES = 300, 15, 30_000
BINS = [(0.8, 1.0), (0.7, 0.8), (0.6, 0.7)]


class Measured(NamedTuple):
    sketch_ms: float
    search_ms: float
    memory: int
    found: engines.Found


def make(name: str) -> engines.Engine:
    """`kidoku`, or a peer with its bands and rows, such as `rensa:24x4`."""
    if name == "kidoku":
        return engines.Kidoku()
    peer, _, shape = name.partition(":")
    bands, rows = map(int, shape.split("x"))
    return {"rensa": engines.Rensa, "datasketch": engines.Datasketch}[peer](bands, rows)


def lines_of(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8") as lines:
        yield from (line.rstrip("\n") for line in lines)


def prepare(name: str, history: Path, scratch: Path) -> None:
    make(name).prepare(lines_of(history), scratch)


def measure(
    name: str, history: Path, scratch: Path, pages: list[list[str]], probes: list[str]
) -> Measured:
    engine, process = make(name), psutil.Process()
    before = process.memory_info().rss
    engine.load(lines_of(history), scratch)
    # No engine pays for the collector's walks over its index.
    gc.collect()
    gc.freeze()
    sketching, searching = [], []
    for page in pages:
        started = time.perf_counter()
        sketched = engine.sketch(page)
        between = time.perf_counter()
        engine.search(sketched)
        sketching.append(1000 * (between - started))
        searching.append(1000 * (time.perf_counter() - between))
    memory = process.memory_info().rss - before
    found = engine.search(engine.sketch(probes))
    return Measured(statistics.median(sketching), statistics.median(searching), memory, found)


def accuracy(
    history: list[str], probes: list[str], truths: list[float], found: engines.Found
) -> list[object]:
    """Recall in each bin, then how many matches of 0.8 or more name a page with none of 0.5."""
    named = []
    for probe, hit in zip(probes, found, strict=True):
        page = history[hit[0] * SEGMENTS_A_PAGE : (hit[0] + 1) * SEGMENTS_A_PAGE] if hit else []
        asked = set(trigrams(probe))
        named.append(max((cosine(asked, set(trigrams(text))) for text in page), default=0))
    recalls = [
        [best >= low for best, truth in zip(named, truths, strict=True) if low <= truth < high]
        for low, high in BINS
    ]
    wrong = sum(
        bool(hit and hit[1] >= 0.8 and best < 0.5) for hit, best in zip(found, named, strict=True)
    )
    return [*(f"{statistics.mean(hits):.1%}" if hits else None for hits in recalls), wrong]


def apart[**P, R](work: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    with ProcessPoolExecutor(1) as process:
        return process.submit(work, *args, **kwargs).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_text_option(parser)
    parser.add_argument("--size", type=int, default=100_000, help="segments in the history")
    default = ["kidoku", "rensa:24x4", "datasketch:24x4", "simstring"]
    parser.add_argument("--engines", nargs="+", default=default)
    options = parser.parse_args()

    def folded(text: str) -> str:
        return fold(tidy(text))

    corpus = Corpus(options.text)
    history = [folded(text) for page in corpus.take(options.size) for text in page]
    pages = [list(map(folded, corpus.page(PAGE_SIZE))) for _ in range(PAGES)]
    pairs = [tuple(map(folded, corpus.rewritten())) for _ in range(PROBES // 2)]
    probes = [edited for _, edited in pairs] + list(map(folded, corpus.unseen[: PROBES // 2]))
    truths = [cosine(*(set(trigrams(text)) for text in pair)) for pair in pairs]
    truths += [0] * (PROBES // 2)

    table = Table(
        *("Engine", "Sketch, ms", "Search, ms", "Memory, B", "Stored, B"),
        *(f"Found {low}–{high}" for low, high in BINS),
        "Wrongly read",
    )
    for name in options.engines:
        with tempfile.TemporaryDirectory() as folder:
            path, scratch = Path(folder, "history"), Path(folder, "scratch")
            scratch.mkdir()
            if name == "simstring":
                unicode = len(history[0].encode()) > 2 * len(history[0])
                seconds = engines.SimString(history, scratch, unicode).seconds_a_page(pages[:4])
                stored = sum(file.stat().st_size for file in scratch.iterdir()) // options.size
                table.row(name, None, 1000 * seconds, None, stored, *[None] * 4)
                continue
            path.write_text("".join(f"{text}\n" for text in history), encoding="utf-8")
            apart(prepare, name, path, scratch)
            result = apart(measure, name, path, scratch, pages, probes)
            stored = sum(file.stat().st_size for file in scratch.iterdir()) // options.size
        row = result.sketch_ms, result.search_ms, result.memory // options.size, stored or None
        table.row(name, *row, *accuracy(history, probes, truths, result.found))


if __name__ == "__main__":
    main()
