"""A thread of the live board's own, so that no number of pages takes those of Discord's answers."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import inf
from typing import TypeVar

from trackside.web.refusals import busy

T = TypeVar("T")


class JobQueue:
    """Runs jobs one at a time, and refuses any past the most that may wait."""

    def __init__(self, max_waiting: float = inf) -> None:
        self._thread = ThreadPoolExecutor(1, "live-board")
        self._room = max_waiting

    async def run(self, job: Callable[[], T]) -> T:
        if self._room <= 0:
            raise busy()
        self._room -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        finally:
            self._room += 1

    def close(self) -> None:
        self._room = -inf
        self._thread.shutdown(wait=False)
