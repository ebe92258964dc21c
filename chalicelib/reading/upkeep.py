"""Rewriting blocks: erasing what is forgotten or expired, and merging small ones."""

from collections.abc import Sequence

from msgspec.structs import replace

from .blocks import FULL_BYTES
from .ledger import Ledger
from .manifest import DAY_MS, Entry, Manifest, most_rows
from .readings import Readings

# Two tiers, so that a row is rewritten about twice on its way into a full block.
SMALL_BYTES = FULL_BYTES // 16
SMALL_BLOCKS_A_MERGE = 16
# Rewriting a full block takes 1,500 write units, and a new table allows 4,000 a second.
_BLOCKS_AN_ERASURE = 2


def next_step(manifest: Manifest, now: int) -> list[list[Entry]]:
    """The groups of blocks to rewrite next, each into one block. Empty when nothing is due."""
    if due := due_for_erasure(manifest, now):
        return [[entry] for entry in due[:_BLOCKS_AN_ERASURE]]

    by_age = sorted(manifest.blocks, key=lambda entry: entry.last_day)
    small = [entry for entry in by_age if entry.size < SMALL_BYTES]
    if len(small) >= SMALL_BLOCKS_A_MERGE:
        return [_fitting(small)]
    medium = [entry for entry in by_age if SMALL_BYTES <= entry.size <= FULL_BYTES // 2]
    if sum(entry.size for entry in medium) > FULL_BYTES:
        return [_fitting(medium)]
    return []


def due_for_erasure(manifest: Manifest, now: int) -> list[Entry]:
    # Expiry goes by whole days, so a block is rewritten for it at most once a day.
    first_kept_day = manifest.kept_since(now) // DAY_MS
    return [entry for entry in manifest.blocks if entry.dirty or entry.first_day < first_kept_day]


def rewrite(ledger: Ledger, manifest: Manifest, groups: list[list[Entry]], now: int) -> Manifest:
    added, removed, untouched = [], set[Entry](), set[Entry]()
    for group in groups:
        readings = Readings.joined(ledger.blocks(group), most_rows(group))
        kept = manifest.kept(readings.recordings, now) & readings.unrepeated()
        if len(group) == 1 and kept.all():
            untouched.update(group)
            continue
        removed.update(group)
        if kept.any():
            added.append(readings.only(kept))
    entries = tuple(replace(e, dirty=False) if e in untouched else e for e in manifest.blocks)
    return ledger.commit(replace(manifest, blocks=entries), added=added, removed=removed)


def _fitting(entries: Sequence[Entry]) -> list[Entry]:
    """The first entries that fit one block, and one transaction."""
    taken: list[Entry] = []
    for entry in entries[: 4 * SMALL_BLOCKS_A_MERGE]:
        if entry.size + sum(other.size for other in taken) <= FULL_BYTES:
            taken.append(entry)
    return taken
