"""The interactions that are being answered, so that the bot can finish them before it stops."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from trackside.bot.views.message import Message
from trackside.engine.refusal import Refusal

_REPLY_TIMEOUT_S = 2  # to tell those whose command was cut short


class Draining:
    def __init__(self) -> None:
        self._count = 0
        self._idle = asyncio.Event()
        self._idle.set()
        self._deadline: float | None = None  # once the bot is stopping
        self._limits: set[asyncio.Timeout] = set()

    def check_open(self) -> None:
        if self._deadline is not None:
            why = "I am restarting, so nothing has changed."
            raise Refusal("restarting", why, "Try again in a moment.")

    @contextmanager
    def answering(self) -> Iterator[None]:
        self._count += 1
        self._idle.clear()
        try:
            yield
        finally:
            self._count -= 1
            if not self._count:
                self._idle.set()

    async def do(self, work: Callable[[], Awaitable[Message]]) -> Message:
        """Does the work, and cuts it short if the bot must stop, which is as safe as a crash."""
        limit = asyncio.timeout_at(self._deadline)
        try:
            async with limit:
                self._limits.add(limit)
                message = await work()
        except TimeoutError:
            if not limit.expired():
                raise
            why = "I had to restart before I had finished."
            remedy = "In a moment, see how the game stands with `/board`, and try again if need be."
            raise Refusal("restarting", why, remedy) from None
        finally:
            self._limits.discard(limit)
        return replace(message, sequel=message.sequel and partial(self.do, message.sequel))

    def close(self, seconds: float) -> None:
        """Refuses new interactions, and gives those under way so long to finish."""
        if self._deadline is None:
            self._deadline = asyncio.get_running_loop().time() + seconds
            for limit in self._limits:
                limit.reschedule(self._deadline)

    async def finish(self) -> None:
        """Waits until all are answered, or until a little after their time is up."""
        now = asyncio.get_running_loop().time()
        with suppress(TimeoutError):
            async with asyncio.timeout_at(max(now, self._deadline or now) + _REPLY_TIMEOUT_S):
                await self._idle.wait()
