"""Keeps a process small, by tuning Python's collector and glibc's allocator."""

import ctypes
import gc
import platform
import time
from threading import Thread

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # see mallopt(3)

_TRIM_GAP_S = 1
_IDLE_CPU_S = 0.01  # less work than this has freed little


def tune_memory(reused_mb: int = 4) -> None:
    """Freezes the collector and tunes malloc. Call it after the imports, before any thread.

    Freed blocks of up to `reused_mb` are kept for a while, as fresh pages are slow.
    """
    gc.freeze()  # a full collection would go through every module, for a tenth of a second
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)  # else each thread keeps what it has freed
        libc.mallopt(_M_MMAP_THRESHOLD, reused_mb * 2**20)
        libc.mallopt(_M_TRIM_THRESHOLD, 3 * reused_mb * 2**20)
        Thread(target=_keep_trimming, args=[libc], daemon=True).start()


def _keep_trimming(libc: ctypes.CDLL) -> None:
    """Gives the system back what has been freed in the middle of the heap."""
    trimmed_at = 0.0
    while True:
        time.sleep(_TRIM_GAP_S)
        if time.process_time() > trimmed_at + _IDLE_CPU_S:
            libc.malloc_trim(0)
            trimmed_at = time.process_time()
