"""Who may ask the live board for anything: the holder of a link who can see the game's channel."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from cachetools import TTLCache

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.support.rate_limit import RateLimit
from trackside.tables.model.table import Table
from trackside.tables.service import Tables
from trackside.web import limits
from trackside.web.links import Grant, Links

# Given a server, a channel and a user. None means that Discord has not said.
CanSee = Callable[[int, int, int], Awaitable[bool | None]]

RECHECK_S = 300
_TRUSTED_S = 3600  # while Discord does not answer
_CHECKS_PER_S = 10  # of Discord's 50 requests, as when every page comes back after a restart
_MAX_PEOPLE = 10_000


class Access:
    def __init__(self, tables: Tables, links: Links, can_see: CanSee) -> None:
        self._tables = tables
        self._links = links
        self._can_see = can_see
        self._rates: TTLCache[int, RateLimit] = TTLCache(_MAX_PEOPLE, 60)
        self._answers: TTLCache[tuple[int, int], tuple[bool, float]] = TTLCache(
            _MAX_PEOPLE, _TRUSTED_S, tables.clock.now
        )
        self._checks = RateLimit(1 / _CHECKS_PER_S, burst=_CHECKS_PER_S)

    async def admit(self, key: str, table_id: int) -> tuple[Grant, Table]:
        """What a key grants, and its table; or a `Refusal`."""
        grant = await self._links.read(key, table_id)
        self._count_request(grant.user_id)
        table = await self._tables.load(table_id)
        await self.check_can_see(grant, table)
        return grant, table

    def _count_request(self, user_id: int) -> None:
        fresh = RateLimit(1 / limits.REQUESTS_PER_S, limits.REQUEST_BURST)
        rate = self._rates[user_id] = self._rates.get(user_id, fresh)
        if rate.wait(now := time.monotonic()):
            why = f"Your pages have asked more than {limits.REQUESTS_PER_S} times a second."
            raise Refusal("too-fast", why, "Wait a moment, and try again.")
        rate.book(now)

    async def check_can_see(self, grant: Grant, table: Table) -> None:
        row, now = table.row, self._tables.clock.now()
        if row.stranded:
            why = "This game's channel has been deleted."
            raise Refusal("cannot-see", why, "In Discord, `/games` shows what can be done.")
        key = row.channel_id, grant.user_id
        visible, at = self._answers.get(key, (None, 0))
        if visible is None or now - at >= RECHECK_S:
            await asyncio.sleep(self._checks.book(time.monotonic()))
            if (answer := await self._can_see(*row.venue, grant.user_id)) is not None:
                visible, _ = self._answers[key] = answer, now
        if visible is None:
            why = "Discord has not said who can see this game's channel."
            raise Refusal("no-connection", why, "Try again in a moment.")
        if not visible:
            remedy = "Ask an admin of its server to let you in, and reload five minutes later."
            raise Refusal("cannot-see", "You can no longer see this game's channel.", remedy)


def seat_of(grant: Grant, table: Table) -> Seat:
    if (seat := grant.seat_at(table)) is None:
        remedy = "If you have a seat, `/board` in the game's channel gives you a link for it."
        raise Refusal("only-watching", "This link is only for watching.", remedy)
    return seat
