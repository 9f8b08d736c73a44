"""The limit on gateway logins. Discord resets the token of a bot that makes 1,000 in 24 hours.

The first 400 logins in any 24 hours cost nothing. Each further one is made only after a pause of
a 500th of a day, which a killed process has to begin again. So no day holds more than 900.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import aiohttp
import discord

from trackside.bot.gateway.login_ledger import LoginLedger

log = logging.getLogger(__name__)

FREE = 400
PAUSE = 24 * 60 * 60 / 500
_RESERVE = 10  # of those that Discord says are left
_TIMEOUT_S = 10  # seconds for Discord to say so


@dataclass(frozen=True, slots=True)
class Allowance:
    """Discord's own count of logins, which also knows of other machines and a wiped disk."""

    used: int
    left: int
    resets_in: float  # seconds
    shards: int

    @property
    def spent(self) -> bool:
        return self.left < self.shards + _RESERVE


async def allowance_of(client: discord.Client) -> Allowance | None:
    """The bot's allowance of logins; None if Discord, or a proxy, does not say."""
    try:
        async with asyncio.timeout(_TIMEOUT_S):
            shards, _, limit = await client.http.get_bot_gateway()
        left = limit["remaining"]
        return Allowance(limit["total"] - left, left, limit["reset_after"] / 1000, shards)
    except (aiohttp.ClientError, OSError, discord.DiscordException, KeyError, TypeError):
        return None


class LoginBudget:
    def __init__(
        self,
        ledger: LoginLedger,
        clock: Callable[[], float] = time.time,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        self._ledger = ledger
        self._clock = clock
        self._sleep = sleep
        self._granted = 0

    async def wait(self, ask: Callable[[], Awaitable[Allowance | None]]) -> None:
        """Waits until every shard may log in once."""
        while (allowance := await ask()) and allowance.spent:
            pause = max(1, min(allowance.resets_in, PAUSE))
            what = "Discord allows only %d more logins for the next %.0f minutes. Waiting."
            log.warning(what, allowance.left, allowance.resets_in / 60)
            await self._sleep(pause)
        while self._granted < (allowance.shards if allowance else 1):
            if hindrance := self._take_a_free_one(allowance):
                log.warning("Waiting %.0f s before logging in, as %s.", PAUSE, hindrance)
                await self._sleep(PAUSE)
                with suppress(OSError):  # the pause has paid for it
                    self._ledger.note(self._clock())
            self._granted += 1

    async def spend(self, ask: Callable[[], Awaitable[Allowance | None]]) -> bool:
        """Whether one shard may log in at once. If so, it has been counted."""
        if self._granted:
            self._granted -= 1
            return True
        return not self._take_a_free_one(await ask())

    def _take_a_free_one(self, allowance: Allowance | None) -> str:
        """Counts a login that needs no pause and returns nothing, or else says why it needs one."""
        try:
            used = max(len(self._ledger.today(self._clock())), allowance.used if allowance else 0)
            if used >= FREE or (allowance and allowance.spent):
                return f"there have been {used} logins in a day, which looks like a crash loop"
            self._ledger.note(self._clock())
        except OSError as error:
            return f"logins cannot be counted: {error}"
        return ""
