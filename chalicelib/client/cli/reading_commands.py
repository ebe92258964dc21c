"""record, check, compare, history, forget and retention."""

import sys
import time
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import TYPE_CHECKING

import click

from ...errors import InvalidInputError, KidokuError
from .options import json_option, moment, pages_argument, period
from .output import counted, import_progress, print_json, say

if TYPE_CHECKING:
    from ...text import exact
    from ..client import Measure
    from ..pages import Page

_PAGE_HELP = """A PAGE is an .html, .txt or .md file, a URL, a folder of such files, or a
.jsonl file with {url, text or html, title?, read_at?} on each line."""
_THRESHOLD_HELP = "The similarity from which a sentence counts as read.  [default: 0.8]"


@click.command(epilog=_PAGE_HELP)
@pages_argument
@click.option("--replace", is_flag=True, help="Drop what was recorded of these pages before.")
@json_option
def record(pages: tuple[str, ...], replace: bool, as_json: bool) -> None:
    """Add pages to your history.

    \b
    kidoku record https://example.com/story notes.md
    kidoku record archive.jsonl
    """
    from ..client import Client
    from ..files import read_pages

    stored: list[str] = []
    times: list[float] = []
    with Client() as client, import_progress(as_json) as (count_read, count_stored):

        def reading() -> Iterator[Page]:
            for page in read_pages(*pages):
                count_read()
                times.extend([page.read_at.timestamp()] if page.read_at else [])
                yield page

        def acknowledge(urls: list[str]) -> None:
            count_stored(len(urls))
            stored.extend(urls)
            for url in urls if as_json else ():
                print_json({"url": url})

        days = client.retention()
        try:
            client.record(reading(), replace=replace, on_stored=acknowledge)
        except (KidokuError, KeyboardInterrupt, BrokenPipeError) as error:
            if not stored:
                raise
            cause = error if isinstance(error, KidokuError) else "Interrupted."
            done = f"The first {counted(len(stored), 'page')} went in; repeating them is harmless."
            raise KidokuError(f"{cause} {done}") from None
    if not as_json:
        click.echo(f"Recorded {stored[0] if len(stored) == 1 else counted(len(stored), 'page')}")
    if days and (expired := sum(time.time() - read_at > days * 86_400 for read_at in times)):
        say(f"Not kept, being older than your retention period: {counted(expired, 'page')}.")


@click.command(epilog=_PAGE_HELP)
@pages_argument
@click.option(
    "--since", type=moment, metavar="WHEN", help="Count only reading since 30d, or a date."
)
@click.option("--until", type=moment, metavar="WHEN", help="Count only reading before then.")
@click.option(
    "--measure",
    type=click.Choice(["cosine", "dice", "jaccard"], case_sensitive=False),
    default="cosine",
    show_default=True,
)
@click.option("--threshold", type=click.FloatRange(0.5, 1), help=_THRESHOLD_HELP)
@json_option
def check(
    pages: tuple[str, ...],
    since: datetime | None,
    until: datetime | None,
    measure: Measure,
    threshold: float | None,
    as_json: bool,
) -> None:
    """Show what is new to you in pages. This records nothing.

    \b
    kidoku check https://example.org/same-story
    kidoku check --since 30d --json draft.md
    """
    from ...text.verdicts import DEFAULT_THRESHOLD
    from ..client import Client
    from ..files import read_pages
    from .rendering import show

    with Client() as client:
        for report in client.check_all(
            read_pages(*pages),
            since=since,
            until=until,
            measure=measure,
            threshold=threshold or DEFAULT_THRESHOLD,
        ):
            show(report, as_json)


@click.command(epilog=_PAGE_HELP)
@click.argument("old")
@click.argument("new")
@click.option(
    "--measure",
    type=click.Choice(
        ["cosine", "dice", "jaccard", "overlap", "levenshtein"], case_sensitive=False
    ),
    default="cosine",
    show_default=True,
)
@click.option("--threshold", type=click.FloatRange(0, 1, min_open=True), help=_THRESHOLD_HELP)
@json_option
def compare(
    old: str, new: str, measure: exact.Measure, threshold: float | None, as_json: bool
) -> None:
    """Show what the page NEW adds to the page OLD, by exact measures. Needs no account.

    \b
    kidoku compare terms-2025.html terms-2026.html --measure levenshtein
    """
    from ...text.verdicts import DEFAULT_THRESHOLD
    from ..comparing import compare_all
    from ..files import read_pages
    from .rendering import show

    chosen = threshold or DEFAULT_THRESHOLD
    for report in compare_all(read_pages(old), read_pages(new), measure, chosen):
        show(report, as_json)


@click.command()
@click.option(
    "--limit",
    type=click.IntRange(1, sys.maxsize, clamp=True),
    metavar="N",
    help="Only the latest N pages.",
)
@json_option
def history(limit: int | None, as_json: bool) -> None:
    """List the pages you have read, the latest first."""
    from ..client import Client
    from .rendering import local_time, named

    source = None
    with Client() as client:
        for source in islice(client.history(), limit):
            if as_json:
                print_json(source)
            elif source.read_at:
                click.echo(f"{local_time(source.read_at)}  {named(source)}")
    if source is None and not as_json:
        say("Your history is empty. `kidoku record PAGE` adds to it.")


@click.command()
@click.argument("urls", metavar="URL...", nargs=-1, required=True)
@json_option
def forget(urls: tuple[str, ...], as_json: bool) -> None:
    """Erase pages from your history, on every device.

    A sentence that you also read on another page stays read. A recorded file or folder can be
    named by its path.
    """
    from ..client import Client
    from ..files import urls_of

    addresses = [url for named in urls for url in urls_of(named)]
    with Client() as client:
        found = client.forget(*addresses)
    for url, was_there in zip(addresses, found, strict=True):
        if as_json:
            print_json({"url": url, "found": was_there})
        else:
            click.echo(f"Forgot {url}" if was_there else f"Not in your history: {url}")


@click.command()
@click.argument("keep", metavar="[PERIOD|off]", required=False)
@json_option
def retention(keep: str | None, as_json: bool) -> None:
    """Show or set how long your history is kept. At first it is kept for ever.

    Setting a period erases all older reading at once, and cannot be undone.

    \b
    kidoku retention 2y
    kidoku retention off
    """
    from ..client import Client

    length = period(keep or "")
    if keep is not None and keep.lower() != "off" and (not length or length.seconds):
        raise InvalidInputError(
            f"{keep!r} is not a period of whole days. Write 90d, 6mo, 2y or off."
        )
    with Client() as client:
        if keep is not None:
            client.set_retention(length.days if length else None)
        days = client.retention()
    if as_json:
        print_json({"days": days})
    else:
        click.echo(f"Your history is kept for {counted(days, 'day') if days else 'ever'}.")


COMMANDS = [record, check, compare, history, forget, retention]
