"""Many open pages of the live board, in a process of their own so that they delay no stopwatch."""

import asyncio
import json
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from multiprocessing import get_context
from threading import Thread
from time import monotonic

from tests.support.live_board import Page, browser
from tests.support.waiting import until

_AT_ONCE = 8  # the bot asks Discord about each newcomer, and only ten times a second


class OpenPage:
    """Asks what `static/play.js` asks. It decodes no picture, which a phone would do itself."""

    def __init__(self, page):
        self.page = page
        self.events = {}  # the latest of each name, unparsed
        self.step = {}
        self.stamp = None
        self.heard_at = 0
        self._unread = bytearray()
        self._news = asyncio.Event()

    async def open(self):
        events = await self.page.session.get(
            f"{self.page.address}events", headers=self.page.headers
        )
        assert events.status == 200, await events.text()
        self._tasks = asyncio.gather(self._read(events), self._keep_up())

    def close(self):
        if self._tasks.done():
            self._tasks.result()
        self._tasks.add_done_callback(lambda tasks: tasks.cancelled() or tasks.exception())
        self._tasks.cancel()

    async def _read(self, events):
        async for chunk in events.content.iter_any():
            self._unread += chunk
            while b"\n" in chunk and (end := self._unread.find(b"\n\n")) >= 0:
                name, _, data = bytes(self._unread[:end]).partition(b"\ndata: ")
                del self._unread[: end + 2]
                self._hear(name.removeprefix(b"event: ").decode(), data)
        raise ConnectionError("The bot ended a page's events.")

    def _hear(self, name, data):
        if name != "heartbeat":
            self.events[name], self.heard_at = data, monotonic()
        if name == "you":
            self.stamp = json.loads(data)["stamp"]
            self._news.set()

    async def _keep_up(self):
        while await self._news.wait():
            self._news.clear()
            if self.stamp != self.step.get("stamp"):
                draft = {key: self.step[key] for key in ("text", "decision") if self.step}
                answer = await self.page.ask("step", **draft)
                # Refused, the page goes back to the first step.
                self.step = await self.page.get("step") if answer.rule else answer.data
                self.heard_at = monotonic()

    def shows(self):
        """Its table and any public picture, or None while it is catching up."""
        if self._tasks.done():
            self._tasks.result()
        pictured = "board" in self.events or self.step
        if pictured and not self._unread and self.stamp == self.step.get("stamp"):
            return self.events["table"], self.events.get("board")
        return None


class _Audience:
    async def open(self, links):
        session, self.table = browser(), None
        self.pages = [OpenPage(Page(session, link)) for link in links]
        for first in range(0, len(links), _AT_ONCE):
            await asyncio.gather(*(page.open() for page in self.pages[first : first + _AT_ONCE]))
        await self.caught_up()

    def _agreed(self):
        """The table that every page shows, with one picture for all who only watch."""
        shown = [page.shows() for page in self.pages]
        if None in shown or any(table != shown[0][0] for table, _ in shown):
            return None
        boards = [board for _, board in shown if board]
        return shown[0][0] if all(board == boards[0] for board in boards) else None

    async def caught_up(self):
        await until(lambda: self._agreed() not in (None, self.table))
        self.table = self._agreed()
        return max(page.heard_at for page in self.pages), json.loads(self.table)["scenes"]


def _begin():
    global _loop, _audience
    _loop, _audience = asyncio.new_event_loop(), _Audience()
    Thread(target=_loop.run_forever, daemon=True).start()


def _call(verb, *arguments):
    return asyncio.run_coroutine_threadsafe(getattr(_audience, verb)(*arguments), _loop).result()


@asynccontextmanager
async def audience(links):
    """Opens a page for each link. Gives a function that waits until all show a newer table, and
    returns when the last of them had it whole, by `monotonic`, and how many scenes it has."""
    with ProcessPoolExecutor(1, get_context("spawn"), _begin) as process:
        call = partial(asyncio.get_running_loop().run_in_executor, process, _call)
        await call("open", links)
        yield partial(call, "caught_up")
