"""The stored form of readings: packed, immutable blocks."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct

from ..sealing.rows import ROW, rows_from_bytes
from ..store.records import pack, unpack
from .readings import RECORDING, Readings, Recording

# Under the store's limit for a value, with room for the envelope.
FULL_BYTES = 390_000
_ROW_COST = ROW.itemsize + 2
_RECORDING_COST = RECORDING.itemsize + 5
# Small enough that pieces of one long page fill their blocks well.
_ROWS_A_PIECE = 2_200


class Block(Struct, array_like=True):
    rows: bytes
    recordings: bytes
    members: bytes
    labels: list[bytes]
    label_of: bytes


def encode_block(readings: Readings) -> bytes:
    readings = readings.distinct()
    labels: dict[bytes, int] = {}
    label_of = [labels.setdefault(label, len(labels)) for label in readings.labels]
    members = readings.members.astype("<u2", casting="same_value")
    return pack(
        Block(
            readings.rows.tobytes(),
            readings.recordings.tobytes(),
            members.tobytes(),
            list(labels),
            np.array(label_of, "<u2").tobytes(),
        )
    )


def decode_block(packed: bytes) -> Readings:
    block = unpack(packed, Block)
    return Readings(
        rows_from_bytes(block.rows),
        np.frombuffer(block.recordings, RECORDING),
        np.array(block.labels, object)[np.frombuffer(block.label_of, "<u2")],
        np.frombuffer(block.members, "<u2").astype(np.uint32),
    )


def fill_blocks(recordings: Sequence[Recording], sequence: int) -> Iterator[Readings]:
    """New recordings in groups that each fit a block. A very long one is spread over several."""
    group: list[Recording] = []
    size = 0
    for recording in recordings:
        for start in range(0, max(len(recording.rows), 1), _ROWS_A_PIECE):
            piece = recording._replace(rows=recording.rows[start : start + _ROWS_A_PIECE])
            cost = _RECORDING_COST + len(piece.label) + _ROW_COST * len(piece.rows)
            if size + cost > FULL_BYTES:
                yield Readings.of(group, sequence)
                group, size = [], 0
            group.append(piece)
            size += cost
    if group:
        yield Readings.of(group, sequence)
