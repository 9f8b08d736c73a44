"""Keeps a process small, by tuning Python's collector and glibc's allocator."""

import ctypes
import gc
import platform
from functools import cache

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # see mallopt(3)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def tune_memory() -> None:
    """Call it once, after the imports and before any thread starts."""
    gc.freeze()  # a full collection would go through every module, for a tenth of a second
    if libc := _glibc():
        libc.mallopt(_M_ARENA_MAX, 1)  # else each thread keeps what it has freed
        # A turn's picture reuses memory, as fresh pages are slow. Anything larger goes back.
        libc.mallopt(_M_MMAP_THRESHOLD, 4 * 2**20)
        libc.mallopt(_M_TRIM_THRESHOLD, 12 * 2**20)


def release_memory() -> None:
    """Gives the system back what has been freed."""
    if libc := _glibc():
        libc.malloc_trim(0)
