"""A thread-safe cache for images that are slow and large to draw."""

from collections.abc import Callable
from functools import lru_cache, wraps
from threading import RLock
from typing import Any, TypeVar, cast

from trackside.renderer.stencil import clear_stamps

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

_lock = RLock()  # one for all, as drawing a board's base briefly takes some 30 MB
_clearers: list[Callable[[], None]] = [clear_stamps]


def cached(most: int) -> Callable[[FunctionT], FunctionT]:
    """An `lru_cache` whose misses take a lock, so that two threads never draw the same image."""

    def decorate(draw: FunctionT) -> FunctionT:
        draw_once = lru_cache(most)(draw)

        @lru_cache(most)  # a hit waits for nobody
        @wraps(draw)
        def locked(*arguments: Any) -> Any:
            with _lock:
                return draw_once(*arguments)

        _clearers.extend((draw_once.cache_clear, locked.cache_clear))
        return cast(FunctionT, locked)

    return decorate


def clear_images() -> None:
    """Empties every cache that `cached` has made, and that of stamps."""
    for clear in _clearers:
        clear()
