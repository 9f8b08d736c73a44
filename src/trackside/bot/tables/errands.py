"""Background work that exists only while there is some to do."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from trackside.bot.tables.failures import log_failure

Key = TypeVar("Key", bound=Hashable)

log = logging.getLogger(__name__)


class Errands(Generic[Key]):
    """At most one task per key. Asked again while it runs, it runs once more."""

    def __init__(self, work: Callable[[Key], Awaitable[None]]) -> None:
        self._work = work
        self._asked: set[Key] = set()
        self._running: dict[Key, asyncio.Task[None]] = {}
        self._stopped = False

    def ask(self, key: Key) -> None:
        self._asked.add(key)
        if key not in self._running and not self._stopped:
            self._running[key] = asyncio.create_task(self._run(key))

    async def _run(self, key: Key) -> None:
        try:
            while key in self._asked:
                self._asked.discard(key)
                await self._work(key)
        except Exception as error:
            log_failure(log, f"Work for {key} failed; the next visit tries it again.", error)
        finally:
            del self._running[key]

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return list(self._running.values())

    async def stop(self) -> None:
        """What is left undone is still in the store, and is taken up at the next start."""
        self._stopped = True
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)
