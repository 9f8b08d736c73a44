"""Background work that exists only while there is some to do."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Hashable
from typing import Generic, TypeVar

from trackside.support.clock import Clock, Timer
from trackside.support.failures import Unavailable, log_failure

Key = TypeVar("Key", bound=Hashable)

log = logging.getLogger(__name__)

_FIRST_PAUSE = 1
_MAX_PAUSE_S = 300


class Tasks(Generic[Key]):
    """At most one task per key. Asked again while it runs, it runs once more.

    Given a clock, it tries again what has failed, after ever longer pauses.
    """

    def __init__(self, work: Callable[[Key], Awaitable[None]], clock: Clock | None = None) -> None:
        self._work = work
        self._clock = clock
        self._asked: set[Key] = set()
        self._running: dict[Key, asyncio.Task[None]] = {}
        self._timers: dict[Key, Timer] = {}
        self._pauses: dict[Key, float] = {}  # of those that are failing
        self._logged: dict[Key, type[Exception]] = {}
        self._stopped = False

    def ask(self, key: Key) -> None:
        if timer := self._timers.pop(key, None):
            timer.cancel()
        self._asked.add(key)
        if key not in self._running and not self._stopped:
            self._running[key] = asyncio.create_task(self._run(key))

    async def run(self, keys: Collection[Key], seconds: float) -> None:
        """Asks for the keys' work and waits for it, which goes on if it takes longer than that."""
        for key in keys:
            self.ask(key)
        if tasks := [self._running[key] for key in keys if key in self._running]:
            await asyncio.wait(tasks, timeout=seconds)

    def ask_later(self, key: Key, seconds: float) -> None:
        if self._clock and key not in self._timers and not self._stopped:
            self._timers[key] = self._clock.call_later(seconds, lambda: self.ask(key))

    async def _run(self, key: Key) -> None:
        try:
            while key in self._asked:
                self._asked.discard(key)
                await self._work(key)
                self._pauses.pop(key, None)
                self._logged.pop(key, None)
        except Exception as error:
            self._failed(key, error)
        finally:
            del self._running[key]

    def _failed(self, key: Key, error: Exception) -> None:
        # The store logs its own faults, and says how to mend them.
        if not isinstance(error, Unavailable) and self._logged.get(key) is not type(error):
            self._logged[key] = type(error)
            log_failure(log, f"Work for {key} failed, and will be tried again.", error)
        pause = self._pauses.get(key, _FIRST_PAUSE)
        self._pauses[key] = min(2 * pause, _MAX_PAUSE_S)
        self.ask_later(key, pause)

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return list(self._running.values())

    async def finish(self, seconds: float) -> None:
        """Waits for what is under way, but no longer than that."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while self.tasks and (left := deadline - loop.time()) > 0:
            await asyncio.wait(self.tasks, timeout=left)

    async def stop(self) -> None:
        """What is left undone is still in the store, and is taken up at the next start."""
        self._stopped = True
        while self._timers:
            self._timers.popitem()[1].cancel()
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)
        self._running.clear()  # of those that were cancelled before they began
