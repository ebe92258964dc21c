"""One account's vault: each record's current version, in the order of their last changes."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from ..errors import TooLargeError
from ..store.port import ABSENT, ConflictError, ItemKey, Store, Write
from ..store.records import pack, unpack
from ..store.retries import retrying

# Far more than a person makes by hand. Tombstones count, because they are never purged.
MAX_RECORDS = 20_000
# In base64 and with their ids, these stay well under Lambda's 6 MB.
ANSWER_RECORDS = 1_000
ANSWER_BYTES = 2_000_000
# Of the gateway's 29 seconds.
_WORKING_SECONDS = 20.0


class Version(Struct, frozen=True, array_like=True):
    id: str
    revision: int
    sealed: bytes


class Changes(NamedTuple):
    versions: list[Version]
    sequence: int
    """The cursor for the next call."""
    more: bool


class Head(Struct, frozen=True):
    sequence: int = 0
    """Each applied write takes the next number."""
    previous: int = 0
    """The sequence number before the last commit."""
    records: int = 0


class Pointer(Struct, frozen=True):
    revision: int = 0
    sequence: int = 0


class Vault:
    def __init__(self, store: Store, account: str) -> None:
        self._store = store
        self._head_key = ItemKey(f"vault#{account}", "head")
        self._changes = f"changes#{account}"

    def sync(self, after: int, writes: Sequence[Version]) -> Changes:
        """Apply each write that follows the stored revision, then list what changed."""
        deadline = time.monotonic() + _WORKING_SECONDS
        if writes:
            retrying(lambda: self._write(writes), deadline)
        return retrying(lambda: self._changes_after(after), deadline)

    def _head(self) -> tuple[Head, int]:
        item = self._store.get(self._head_key)
        return (unpack(item.value, Head), item.version) if item else (Head(), ABSENT)

    def _write(self, writes: Sequence[Version]) -> None:
        head, head_version = self._head()
        keys = {write.id: ItemKey(self._head_key.partition, f"id#{write.id}") for write in writes}
        items = self._store.read(keys.values())
        stored = {
            name: unpack(items[key].value, Pointer) if key in items else Pointer()
            for name, key in keys.items()
        }
        applied: dict[str, Version] = {}
        for write in writes:
            if write.revision == applied.get(write.id, stored[write.id]).revision + 1:
                applied[write.id] = write
        if not applied:
            return
        records = head.records + sum(keys[name] not in items for name in applied)
        if records > MAX_RECORDS:
            raise TooLargeError(f"The vault is full: it may have {MAX_RECORDS:,} records.")

        following = Head(head.sequence + len(applied), head.sequence, records)
        commit = [Write(self._head_key, pack(following), head_version)]
        for sequence, write in enumerate(applied.values(), start=following.previous + 1):
            key, expected = keys[write.id], ABSENT
            if key in items:
                expected = items[key].version
                commit.append(Write(self._change_key(stored[write.id].sequence), None))
            commit.append(Write(key, pack(Pointer(write.revision, sequence)), expected))
            commit.append(Write(self._change_key(sequence), pack(write), ABSENT))
        self._store.commit(commit)

    def _changes_after(self, after: int) -> Changes:
        head, _ = self._head()
        if after >= head.sequence:
            return Changes([], head.sequence, more=False)
        # A scan is no snapshot. It may meet a record twice, or miss one that is being changed, so
        # the cursor never passes the head that was read before it.
        found: dict[int, Version] = {}
        size, reached, more = 0, head.sequence, False
        for key, item in self._store.scan(self._changes, self._change_key(after).sort):
            size += len(item.value)
            if len(found) == ANSWER_RECORDS or size > ANSWER_BYTES:
                reached, more = min(max(found), reached), True
                break
            found[int(key.sort)] = unpack(item.value, Version)
        # DynamoDB may show a transaction's head a moment before its other items.
        if any(number not in found for number in range(max(after, head.previous) + 1, reached + 1)):
            raise ConflictError
        latest = {version.id: number for number, version in found.items()}
        return Changes([found[number] for number in sorted(latest.values())], reached, more)

    def _change_key(self, sequence: int) -> ItemKey:
        return ItemKey(self._changes, f"{sequence:010}")
