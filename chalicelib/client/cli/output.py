"""Results go to standard output, and everything else to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click


def say(message: str) -> None:
    click.echo(message, err=True)


def print_json(value: object) -> None:
    import msgspec

    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@contextmanager
def import_progress(as_json: bool) -> Iterator[tuple[Callable[[], None], Callable[[int], None]]]:
    """Two counters, for pages read and pages stored, drawn as bars on a terminal."""
    # Bars would draw over results that go to the same terminal.
    if not sys.stderr.isatty() or (as_json and sys.stdout.isatty()):
        yield (lambda: None), (lambda count: None)
        return

    from rich import progress
    from rich.console import Console

    columns = "{task.description}", progress.BarColumn(), progress.MofNCompleteColumn()
    with progress.Progress(
        *columns,
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bars:
        reading, storing = (
            bars.add_task("Reading", total=None),
            bars.add_task("Storing", total=None),
        )

        def stored(count: int) -> None:
            total = bars.tasks[reading].completed
            bars.update(reading, total=total)
            bars.update(storing, total=total, advance=count)

        yield (lambda: bars.advance(reading)), stored
