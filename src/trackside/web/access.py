"""Who may ask the live board for anything: the holder of a link who can see the game's channel."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from cachetools import TTLCache

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.support.failures import log_failure
from trackside.support.rate_limit import RateLimit
from trackside.support.tasks import Tasks
from trackside.tables.model.table import Table
from trackside.tables.service import Tables
from trackside.web import limits
from trackside.web.links import Grant, Links

log = logging.getLogger(__name__)

# Given a server, a channel and a user. None means that Discord has not said.
CanSee = Callable[[int, int, int], Awaitable[bool | None]]
_Viewer = tuple[int, int, int]

RECHECK_S = 300
TRUSTED_S = 3600  # while Discord does not answer
_RETRY_S = 30  # likewise
_TIMEOUT_S = 3  # of a request, for Discord's answer
_CHECKS_PER_S = 10  # of Discord's 50 requests, as when every page comes back after a restart
_MAX_PEOPLE = 10_000


class Access:
    def __init__(self, tables: Tables, links: Links, can_see: CanSee) -> None:
        self._tables = tables
        self._links = links
        self._can_see = can_see
        self._rates: TTLCache[int, RateLimit] = TTLCache(_MAX_PEOPLE, 60)
        now = tables.clock.now
        self._answers: TTLCache[_Viewer, tuple[bool, float]] = TTLCache(_MAX_PEOPLE, TRUSTED_S, now)
        self._tried: TTLCache[_Viewer, bool] = TTLCache(_MAX_PEOPLE, _RETRY_S, now)
        self._asking = Tasks(self._ask_discord)
        self._checks = RateLimit(1 / _CHECKS_PER_S, burst=_CHECKS_PER_S)

    async def admit(self, key: str, table_id: int) -> tuple[Grant, Table]:
        """What a key grants, and its table; or a `Refusal`."""
        grant = await self._links.read(key, table_id)
        self._count_request(grant.user_id)
        table = await self._tables.load(table_id)
        if self._is_due(viewer := (*table.row.venue, grant.user_id)):
            await self._asking.run([viewer], _TIMEOUT_S)
        self.check_can_see(grant, table)
        return grant, table

    async def close(self) -> None:
        await self._asking.stop()

    def _count_request(self, user_id: int) -> None:
        fresh = RateLimit(1 / limits.REQUESTS_PER_S, limits.REQUEST_BURST)
        rate = self._rates[user_id] = self._rates.get(user_id, fresh)
        if rate.wait(now := time.monotonic()):
            why = f"Your pages have asked more than {limits.REQUESTS_PER_S} times a second."
            raise Refusal("too-fast", why, "Wait a moment, and try again.")
        rate.book(now)

    def _is_due(self, viewer: _Viewer) -> bool:
        if (known := self._answers.get(viewer)) is None:
            return True
        return self._tables.clock.now() - known[1] >= RECHECK_S and viewer not in self._tried

    async def _ask_discord(self, viewer: _Viewer) -> None:
        if not self._is_due(viewer):
            return
        await asyncio.sleep(self._checks.book(time.monotonic()))
        self._tried[viewer] = True
        try:
            if (answer := await self._can_see(*viewer)) is not None:
                self._answers[viewer] = answer, self._tables.clock.now()
        except Exception as error:
            log_failure(log, "Asking who can see a channel failed.", error)

    def check_can_see(self, grant: Grant, table: Table) -> None:
        """Goes by Discord's last answer, so that no move waits for the next."""
        if table.row.stranded:
            why = "This game's channel has been deleted."
            raise Refusal("cannot-see", why, "In Discord, `/games` shows what can be done.")
        viewer = *table.row.venue, grant.user_id
        visible, _ = self._answers.get(viewer, (None, 0))
        if visible is not None and self._is_due(viewer):
            self._asking.ask(viewer)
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
