"""Kidoku shows a reader only what is new to them."""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import KidokuError

if TYPE_CHECKING:
    from .client.client import Client
    from .client.comparing import compare
    from .client.enrolment import create_account
    from .client.files import read_pages
    from .client.pages import Page
    from .client.reports import JudgedSegment, Mirror, Report, Source
    from .client.settings import Settings

__all__ = [
    "Client",
    "JudgedSegment",
    "KidokuError",
    "Mirror",
    "Page",
    "Report",
    "Settings",
    "Source",
    "compare",
    "create_account",
    "read_pages",
]

# Imported on first use, so that neither Lambda nor `kidoku --help` pays for the client.
_HOMES = {
    "Client": "client",
    "JudgedSegment": "reports",
    "Mirror": "reports",
    "Page": "pages",
    "Report": "reports",
    "Settings": "settings",
    "Source": "reports",
    "compare": "comparing",
    "create_account": "enrolment",
    "read_pages": "files",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".client.{_HOMES[name]}", __name__), name)
