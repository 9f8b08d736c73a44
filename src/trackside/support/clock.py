"""The time, and timers."""

import asyncio
import time
from collections.abc import Callable
from contextvars import Context
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    """The real time. Anything with these methods can stand in for it."""

    def now(self) -> float:
        return time.time()

    def asleep(self) -> float:
        """Seconds that the machine has slept or skipped ahead. Compare two readings."""
        return time.time() - time.monotonic()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Timer:
        # In a context of its own: it does not belong to the request that happened to set it.
        return Context().run(asyncio.get_running_loop().call_later, seconds, callback)
