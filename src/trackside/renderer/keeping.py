"""A cache for what is slow and large to draw."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Drawer = TypeVar("Drawer", bound=Callable[..., Any])

# One thread, because drawing a base briefly takes some 100 MB, and the C library then keeps that
# much for every thread that has drawn one.
_easels: dict[int, ThreadPoolExecutor] = {}


def _easel() -> ThreadPoolExecutor:
    """This process's own, as a fork inherits no threads."""
    return _easels.setdefault(os.getpid(), ThreadPoolExecutor(1, "easel"))


def kept(most: int) -> Callable[[Drawer], Drawer]:
    """As `lru_cache`, but misses take turns, so nothing is drawn twice. They must not nest."""

    def decorate(draw: Drawer) -> Drawer:
        unless_drawn_meanwhile = lru_cache(most)(draw)

        @lru_cache(most)  # a hit waits for nobody
        @wraps(draw)
        def in_turn(*arguments: Any) -> Any:
            return _easel().submit(unless_drawn_meanwhile, *arguments).result()

        return cast(Drawer, in_turn)

    return decorate
