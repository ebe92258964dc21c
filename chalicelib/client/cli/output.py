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
def import_progress() -> Iterator[tuple[Callable[[], None], Callable[[], None]]]:
    """Two counters, for pages read and pages stored, drawn as bars on a terminal."""
    if not sys.stderr.isatty():
        yield (lambda: None), (lambda: None)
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

        def stored() -> None:
            total = bars.tasks[reading].completed
            bars.update(reading, total=total)
            bars.update(storing, total=total, advance=1)

        yield (lambda: bars.advance(reading)), stored
