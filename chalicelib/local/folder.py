"""A local server's data folder: its store, its log, and the address that its codes carry."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from ..accounts.accounts import account_ids
from ..accounts.invites import create_invite
from ..api.calls import wall_clock
from ..errors import InvalidInputError
from ..sealing.codes import Code, CodeKind
from ..store.port import ItemKey, Write
from ..store.records import pack, unpack
from ..store.sqlite import SqliteStore
from .server import serving

DEFAULT_PORT = 8719
_STORE_NAME = "kidoku.sqlite3"
_SETTINGS = ItemKey("server", "settings")


class Settings(Struct):
    port: int


class DataFolder:
    def __init__(self, path: Path, *, create: bool) -> None:
        if not create and not (path / _STORE_NAME).exists():
            raise InvalidInputError(
                f"No server keeps its data in {path}. Run `kidoku serve` first."
            )
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.store = SqliteStore(path / _STORE_NAME)
        self._log = path / "requests.log"

    @property
    def port(self) -> int | None:
        """Where this data was last served. Setup codes and devices expect it there."""
        item = self.store.get(_SETTINGS)
        return unpack(item.value, Settings).port if item else None

    @contextmanager
    def served(self, port: int | None = None) -> Iterator[str]:
        """Serve this data until the block ends, and yield the address."""
        wanted = (self.port or DEFAULT_PORT) if port is None else port
        with serving(self.store, self._log, wanted) as bound:
            if bound != self.port:
                self.store.commit([Write(_SETTINGS, pack(Settings(bound)))])
            yield self.address

    @property
    def address(self) -> str:
        if self.port is None:
            raise InvalidInputError("This data has never been served. Run `kidoku serve` first.")
        return f"http://127.0.0.1:{self.port}"

    def has_accounts(self) -> bool:
        return any(account_ids(self.store))

    def invite(self) -> str:
        return Code(CodeKind.INVITE, self.address, create_invite(self.store, wall_clock())).reveal()

    def close(self) -> None:
        self.store.close()
