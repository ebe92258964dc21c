"""settings and retention: what holds for the whole account."""

from typing import TYPE_CHECKING

import click

from ...errors import InvalidInputError
from .options import json_option, period
from .output import counted, print_json

if TYPE_CHECKING:
    from ..settings import Settings

_NAMES = ["threshold", "measure", "window", "unit", "whole-page"]


@click.command()
@click.argument(
    "name", type=click.Choice(_NAMES, case_sensitive=False), metavar="[NAME", required=False
)
@click.argument("value", metavar="VALUE]", required=False)
@json_option
def settings(name: str | None, value: str | None, as_json: bool) -> None:
    """Show or change how pages are judged, on every device.

    \b
    kidoku settings threshold 0.7    from 0.5 to 1
    kidoku settings measure dice     cosine, dice or jaccard
    kidoku settings window 30d       count only recent reading; `off` is all time
    kidoku settings unit clause      sentence, block or clause
    kidoku settings whole-page on    include navigation and footers; `off` leaves them out
    """
    from ..client import Client

    if name and value is None:
        raise click.UsageError(f"Give {name} a value, or no name to see every setting.")
    change = _change(name, value.strip().lower()) if name and value is not None else None
    with Client() as client:
        current = client.change_settings(**change) if change else client.settings()
    if as_json:
        print_json(current)
    else:
        for setting, shown in zip(_NAMES, _shown(current), strict=True):
            click.echo(f"{setting:12}{shown}")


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

    wanted = None if keep is None else _days(keep)
    with Client() as client:
        if keep is not None:
            client.set_retention(wanted)
        days = client.retention()
    if as_json:
        print_json({"days": days})
    else:
        click.echo(f"Your history is kept for {counted(days, 'day') if days else 'ever'}.")


def _change(name: str, typed: str) -> dict[str, object]:
    match name:
        case "threshold":
            return {name: click.FLOAT(typed)}
        case "window":
            return {"window_days": _days(typed) or 0}
        case "whole-page":
            return {"whole_page": click.BOOL(typed)}
        case _:
            return {name: typed}


def _shown(current: Settings) -> list[str]:
    window = f"{current.window_days}d" if current.window_days else "off"
    whole_page = "on" if current.whole_page else "off"
    return [f"{current.threshold:g}", current.measure, window, current.unit, whole_page]


def _days(typed: str) -> int | None:
    if typed.lower() == "off":
        return None
    length = period(typed)
    if not length or length.seconds:
        raise InvalidInputError(
            f"{typed!r} is not a period of whole days. Write 90d, 6mo, 2y or off."
        )
    return length.days


COMMANDS = [settings, retention]
