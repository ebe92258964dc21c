"""demo, serve and invite."""

import shlex
import signal
import time
from contextlib import closing, suppress
from pathlib import Path

import click

from .options import data_option, json_option
from .output import print_json, say

_NEXT_STEPS = """
Leave this running, and use the invite once, in either place:
  In your browser   `kidoku extension` shows how to load the extension, which asks for it.
  In a terminal     `kidoku signup` asks for it. Then try `kidoku record` and `kidoku check`.
"""


@click.command()
@json_option
def demo(as_json: bool) -> None:
    """See the main job, with no set-up.

    Starts a throwaway server, records a news story, and checks another site's copy of it.
    """
    from ..demo import READ_FIRST, run_demo
    from .rendering import show

    say(f"You read “{READ_FIRST.title}”. Later, you open this copy on another site:\n")
    show(run_demo(), as_json)
    say("Nothing was kept. To start for real, run `kidoku serve`.")


@click.command()
@data_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="0 takes any free port.  [default: the one this data last used, at first 8719]",
)
@json_option
def serve(data: Path, port: int | None, as_json: bool) -> None:
    """Run the server on this computer, until stopped."""
    from ...local.folder import DataFolder

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), closing(DataFolder(data, create=True)) as folder:
        last_port = folder.port
        with folder.served(port) as address:
            say(f"Kidoku is running at {address}, with its data in {data}. Ctrl-C stops it.")
            invite = None if folder.has_accounts() else folder.invite()
            if as_json:
                print_json({"api": address, "invite": invite})
            elif invite:
                click.echo(f"Invite: {invite}")
            if invite:
                say(_NEXT_STEPS)
            else:
                say(f"For another account, run: kidoku invite --data {shlex.quote(str(data))}")
                if last_port != folder.port:
                    say(f"Devices and setup codes from before still look for port {last_port}.")
            while True:
                time.sleep(3600)


@click.command()
@data_option
@json_option
def invite(data: Path, as_json: bool) -> None:
    """Make an invite for one new account on this computer's server."""
    from ...accounts.invites import LIFETIME_DAYS
    from ...local.folder import DataFolder

    with closing(DataFolder(data, create=False)) as folder:
        code = folder.invite()
    if as_json:
        print_json({"invite": code})
    else:
        click.echo(code)
        say(f"It works once, within {LIFETIME_DAYS} days, in the extension or in `kidoku signup`.")


COMMANDS = [demo, serve, invite]
