"""Typed values as bytes: a format byte, then MessagePack."""

import msgspec

from ..errors import UnknownFormatError

FORMAT = 1


def pack(record: msgspec.Struct) -> bytes:
    return bytes([FORMAT]) + msgspec.msgpack.encode(record)


def unpack[T: msgspec.Struct](packed: bytes, kind: type[T]) -> T:
    if packed[0] != FORMAT:
        raise UnknownFormatError("The store holds data from a newer release. Upgrade the server.")
    return msgspec.msgpack.decode(memoryview(packed)[1:], type=kind)
