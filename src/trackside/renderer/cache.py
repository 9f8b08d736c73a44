"""A cache for what is slow and large to draw."""

import ctypes
import platform
from collections.abc import Callable
from functools import cache, lru_cache, wraps
from threading import RLock
from typing import Any, TypeVar, cast

Drawer = TypeVar("Drawer", bound=Callable[..., Any])

_M_MMAP_THRESHOLD = -3  # see mallopt(3)
_drawing = RLock()  # one for all, as drawing a board's base briefly takes some 100 MB


def cached(most: int) -> Callable[[Drawer], Drawer]:
    """As `lru_cache`, but threads that miss take turns, so that nothing is drawn twice."""

    def decorate(draw: Drawer) -> Drawer:
        unless_drawn_meanwhile = lru_cache(most)(draw)

        @lru_cache(most)  # a hit waits for nobody
        @wraps(draw)
        def in_turn(*arguments: Any) -> Any:
            with _drawing:
                _give_back_large_buffers()
                return unless_drawn_meanwhile(*arguments)

        return cast(Drawer, in_turn)

    return decorate


@cache
def _give_back_large_buffers() -> None:
    """Left to itself, glibc keeps freed pictures' memory, separately for each thread that draws."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**20)
