"""Keeping glibc's allocator from holding memory that the histories no longer use."""

import ctypes
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
# A search's arrays are smaller than this and reuse the heap. A shard's get pages of their own.
_OWN_PAGES_BYTES = 4_000_000
_SPARE_HEAP_BYTES = 16_000_000


def tune_allocator() -> None:
    """Left alone, glibc keeps up to 64 MB for each thread, which doubles a server's size."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, _OWN_PAGES_BYTES)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, _SPARE_HEAP_BYTES)


def release_freed_memory(built_bytes: int) -> None:
    """Building a large shard leaves gaps in the heap."""
    if _GLIBC and built_bytes >= _SPARE_HEAP_BYTES:
        _GLIBC.malloc_trim(0)
