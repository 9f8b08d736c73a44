"""Background tasks, one for each key, which are retried when they fail."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Hashable
from typing import Generic, TypeVar

from trackside.support.backoff import pause_after
from trackside.support.clock import Clock, Timer
from trackside.support.failures import Unavailable, log_failure

Key = TypeVar("Key", bound=Hashable)

log = logging.getLogger(__name__)

_FIRST_PAUSE_S = 1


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
        self._failures: Counter[Key] = Counter()  # in a row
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

    def reschedule(self, key: Key, seconds: float) -> None:
        """Like `ask_later`, in place of any time that is set already."""
        if timer := self._timers.pop(key, None):
            timer.cancel()
        self.ask_later(key, seconds)

    async def _run(self, key: Key) -> None:
        try:
            while key in self._asked:
                self._asked.discard(key)
                await self._work(key)
                del self._failures[key]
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
        self._failures[key] += 1
        self.ask_later(key, pause_after(self._failures[key], _FIRST_PAUSE_S))

    def is_running(self, key: Key) -> bool:
        return key in self._running

    @property
    def failing(self) -> Collection[Key]:
        """The keys whose work failed the last time."""
        return self._failures.keys()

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
        """Cancels all work. What is left undone is in the store, and the next start takes it up."""
        self._stopped = True
        while self._timers:
            self._timers.popitem()[1].cancel()
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)
        self._running.clear()  # of those that were cancelled before they began
