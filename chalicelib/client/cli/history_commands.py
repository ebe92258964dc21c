"""history, mirrors and forget."""

import sys
from datetime import datetime
from itertools import islice

import click

from .options import json_option, moment, start
from .output import print_json, say


@click.command()
@click.option("--search", metavar="WORDS", help="Only pages with these in their title or address.")
@click.option(
    "--limit",
    type=click.IntRange(1, sys.maxsize, clamp=True),
    metavar="N",
    help="Only the latest N pages.",
)
@json_option
def history(search: str | None, limit: int | None, as_json: bool) -> None:
    """List the pages you have read, the latest first."""
    from ..client import Client
    from .rendering import local_time, named

    source = None
    with Client() as client:
        for source in islice(client.history(search or ""), limit):
            if as_json:
                print_json(source)
            elif source.read_at:
                click.echo(f"{local_time(source.read_at)}  {named(source)}")
    if source is None and not as_json:
        empty = "Your history is empty. `kidoku record PAGE` adds to it."
        say("No page in your history has all those words." if search else empty)


@click.command()
@json_option
def mirrors(as_json: bool) -> None:
    """List the sites that keep repeating what you had read elsewhere."""
    from ..client import Client

    with Client() as client:
        found = client.mirrors()
    for mirror in found:
        if as_json:
            print_json(mirror)
        else:
            click.echo(f"{mirror.site}  {mirror.copied:,} of {mirror.pages:,} pages copied")
    if not found and not as_json:
        say("No site in your history keeps repeating the others.")


@click.command()
@click.argument("urls", metavar="[URL]...", nargs=-1)
@click.option("--site", "sites", metavar="HOST", multiple=True, help="Every page of this site.")
@click.option("--since", type=start, metavar="WHEN", help="All reading since 1h, a date, or `all`.")
@click.option("--until", type=moment, metavar="WHEN", help="All reading before then.")
@json_option
def forget(
    urls: tuple[str, ...],
    sites: tuple[str, ...],
    since: datetime | None,
    until: datetime | None,
    as_json: bool,
) -> None:
    """Erase pages, sites or a period from your history, on every device.

    A sentence that you also read on another page stays read. A recorded file or folder can be
    named by its path.

    \b
    kidoku forget https://example.com/story
    kidoku forget --site example.com
    kidoku forget --since 2026-01-01 --until 2026-02-01
    """
    if not (urls or sites or since or until):
        raise click.UsageError("Name what to forget: a URL, --site, --since or --until.")
    if not (since or until):
        _forget_named(urls, sites, as_json)
    elif urls or sites:
        # It would read as "this site, in that period", and erase far more.
        raise click.UsageError("A period covers every site, so give it without a URL or --site.")
    else:
        _forget_period(since, until, as_json)


def _forget_named(urls: tuple[str, ...], sites: tuple[str, ...], as_json: bool) -> None:
    from ...text.addresses import parse_site
    from ..client import Client
    from ..files import urls_of

    addresses = [url for named in urls for url in urls_of(named)]
    hosts = [parse_site(site).site for site in sites]
    with Client() as client:
        found = client.forget(*addresses)
        client.forget_sites(*sites)
    for url, was_there in zip(addresses, found, strict=True):
        if as_json:
            print_json({"url": url, "found": was_there})
        else:
            click.echo(f"Forgot {url}" if was_there else f"Not in your history: {url}")
    for host in hosts:
        if as_json:
            print_json({"site": host})
        else:
            click.echo(f"Your history now has nothing from {host}")


def _forget_period(since: datetime | None, until: datetime | None, as_json: bool) -> None:
    from ..client import Client
    from .rendering import local_time

    with Client() as client:
        client.forget_period(since, until)
    if as_json:
        print_json({"since": since, "until": until})
    else:
        begun = f" since {local_time(since)}" if since and since.timestamp() > 0 else ""
        ended = f" before {local_time(until)}" if until else ""
        click.echo(f"Forgot all that you read{begun}{' and' if begun and ended else ''}{ended}")


COMMANDS = [history, mirrors, forget]
