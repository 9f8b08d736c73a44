"""One page's stream of server-sent events."""

import asyncio
from contextlib import suppress

from aiohttp import web

from trackside.engine.refusal import Refusal
from trackside.support.clock import Clock
from trackside.web import limits
from trackside.web.access import Access
from trackside.web.feed import Feeds, Page, event
from trackside.web.links import Grant

HEARTBEAT_S = 15  # the page takes a longer silence for a lost connection
_HEADERS = {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}


class Streams:
    def __init__(self, feeds: Feeds, access: Access, clock: Clock) -> None:
        self._feeds = feeds
        self._access = access
        self._clock = clock
        self._open: dict[Page, web.Request] = {}

    async def serve(self, request: web.Request, grant: Grant) -> web.StreamResponse:
        """Sends events until the page leaves, stalls or may no longer see the table."""
        self._check_room(grant)
        response = web.StreamResponse(headers=_HEADERS)
        with self._feeds.open(grant) as page:
            self._open[page] = request
            try:
                await page.wake.wait()
                if page.ended:  # while an answer can still say why
                    raise page.ended
                await response.prepare(request)
                with suppress(Refusal):  # the page asks again, and is then told
                    await self._follow(page, response)
            except (TimeoutError, ConnectionError):
                if request.transport:
                    request.transport.abort()  # which frees what it has not read
            finally:
                del self._open[page]
        return response

    def _check_room(self, grant: Grant) -> None:
        # A page that has left keeps its handler until the next heartbeat.
        people = [page.grant.user_id for page, request in self._open.items() if request.transport]
        if people.count(grant.user_id) >= limits.MAX_PAGES_EACH:
            why = f"You have {limits.MAX_PAGES_EACH} boards open, which is the most."
            raise Refusal("too-many-pages", why, "Close one of them.")
        if len(people) >= limits.MAX_PAGES:
            why = f"{limits.MAX_PAGES} boards are open, which is the most."
            raise Refusal("too-many-pages", why, "Play on in Discord, or try again later.")

    async def _follow(self, page: Page, response: web.StreamResponse) -> None:
        sent: dict[str, bytes] = {}
        now = asyncio.get_running_loop().time
        beat = now() + HEARTBEAT_S
        while True:
            due = []
            try:
                async with asyncio.timeout_at(beat):
                    await page.wake.wait()
            except TimeoutError:  # at a steady pace, or a pause would betray a rival's planning
                due, beat = [event("heartbeat", None)], now() + HEARTBEAT_S
            page.wake.clear()
            if page.ended or self._clock.now() >= page.grant.expires:
                return
            if page.table:
                self._access.check_can_see(page.grant, page.table)
            due += (each for name, each in page.events.items() if sent.get(name) != each)
            sent = page.events
            async with asyncio.timeout(limits.IO_TIMEOUT_S):
                for each in due:
                    await response.write(each)
