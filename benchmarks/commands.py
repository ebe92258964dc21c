"""Each command's whole time, process start included, on a usual page and a tenfold one."""

import argparse
import os
import statistics
import subprocess
import time

from benchmarks.corpus import Corpus, add_text_option
from benchmarks.hosting import KIDOKU, as_page, hosted
from benchmarks.tables import Table

HISTORY, PAGE_SIZES, ROUNDS = 100_000, [300, 3_000], 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_text_option(parser)
    corpus = Corpus(parser.parse_args().text)

    with hosted() as host:
        host.client.record(map(as_page, corpus.take(HISTORY)))
        host.client.warm()

        def milliseconds(command: str, size: int) -> float:
            times = []
            for _ in range(ROUNDS):
                for name in "old", "new":
                    html = "".join(f"<p><b>{text}</b></p>" for text in corpus.page(size))
                    (host.home / f"{name}.html").write_text(html, encoding="utf-8")
                environment = os.environ | {"KIDOKU_HOME": str(host.home)}
                started = time.perf_counter()
                arguments = [KIDOKU, *command.split()]
                subprocess.run(
                    arguments, cwd=host.home, env=environment, check=True, capture_output=True
                )
                times.append(1000 * (time.perf_counter() - started))
            return statistics.median(times)

        table = Table("Command", *(f"{size:,} sentences, ms" for size in PAGE_SIZES))
        compare = "compare old.html new.html"
        for command in (
            "check new.html",
            "record new.html",
            compare,
            f"{compare} --measure levenshtein",
        ):
            table.row(f"`{command}`", *(milliseconds(command, size) for size in PAGE_SIZES))
        table = Table("Command", "ms")
        for command in "--help", "history", "forget new.html", "demo":
            table.row(f"`{command}`", milliseconds(command, 3))


if __name__ == "__main__":
    main()
