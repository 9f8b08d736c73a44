"""A thread-safe cache for images that are slow and large to draw."""

import ctypes
import platform
from collections.abc import Callable
from functools import cache, lru_cache, wraps
from threading import RLock
from typing import Any, TypeVar, cast

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

_M_MMAP_THRESHOLD = -3  # see mallopt(3)
_lock = RLock()  # one for all, as drawing a board's base briefly takes some 100 MB


def cached(most: int) -> Callable[[FunctionT], FunctionT]:
    """An `lru_cache` whose misses take a lock, so that two threads never draw the same image."""

    def decorate(draw: FunctionT) -> FunctionT:
        draw_once = lru_cache(most)(draw)

        @lru_cache(most)  # a hit waits for nobody
        @wraps(draw)
        def locked(*arguments: Any) -> Any:
            with _lock:
                _release_large_buffers()
                return draw_once(*arguments)

        return cast(FunctionT, locked)

    return decorate


@cache
def _release_large_buffers() -> None:
    """Has glibc return freed images' memory at once, which it would keep for each thread."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**20)
