import os
import sqlite3
from contextlib import closing

import pytest

from kidoku.errors import UnavailableError, UnknownFormatError
from kidoku.store.port import ItemKey, Write
from kidoku.store.sqlite import SqliteStore

KEY = ItemKey("p", "a")


def test_a_deleted_value_leaves_the_disk(sqlite_store, tmp_path):
    def on_disk():
        return b"".join(path.read_bytes() for path in tmp_path.iterdir())

    mark = os.urandom(16)
    sqlite_store.commit([Write(KEY, mark * 5000)])
    assert mark in on_disk()
    sqlite_store.commit([Write(KEY, None)])
    assert mark not in on_disk()


def test_only_its_owner_can_read_the_file(sqlite_store, tmp_path):
    assert (tmp_path / "store.sqlite3").stat().st_mode & 0o077 == 0


def test_a_full_disk_writes_nothing_and_the_store_carries_on(sqlite_store):
    sqlite_store._connection.execute("PRAGMA max_page_count = 20")
    with pytest.raises(UnavailableError, match="full"):
        sqlite_store.commit([Write(KEY, b"small"), Write(ItemKey("p", "b"), bytes(300_000))])
    assert sqlite_store.get(KEY) is None
    sqlite_store.commit([Write(KEY, b"small")])
    assert sqlite_store.get(KEY).value == b"small"


def test_a_newer_release_s_file_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "newer")) as newer:
        newer.execute("PRAGMA user_version = 2")
    with pytest.raises(UnknownFormatError, match="Upgrade"):
        SqliteStore(tmp_path / "newer")
