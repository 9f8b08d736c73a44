"""Keeps the open pages up to date. A table is worded and drawn once, however many show it.

A page is never queued anything: whenever it is ready, it takes the table's latest events.
"""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from cachetools import TTLCache
from pydantic_core import to_json

from trackside.engine.refusal import Refusal
from trackside.support.failures import log_failure
from trackside.support.tasks import Tasks
from trackside.tables.model.table import Table
from trackside.tables.model.updates import LinksRevoked, Update
from trackside.tables.service import Tables
from trackside.web.job_queue import JobQueue
from trackside.web.links import Grant
from trackside.web.refusals import busy, fault
from trackside.web.steps import stamp_of
from trackside.web.views import board_json, table_json
from trackside.wording.history import histories_of

log = logging.getLogger(__name__)

# The answer in Discord goes first, and moves that follow each other at once are drawn as one.
_DELAY_S = 0.15


def event(name: str, data: object) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), to_json(data))


@dataclass(eq=False)
class Page:
    """One open page."""

    grant: Grant
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    events: dict[str, bytes] = field(default_factory=dict)  # the latest of each name
    table: Table | None = None  # that they show
    ended: Refusal | None = None  # why its stream must end


@dataclass
class _Feed:
    pages: set[Page] = field(default_factory=set)
    picture: tuple[object, bytes] = None, b""  # what it shows, and its event


class Feeds:
    def __init__(self, tables: Tables) -> None:
        self.histories = histories_of(tables)
        self._tables = tables
        self._feeds: dict[int, _Feed] = {}
        self._refreshing = Tasks(self._refresh)
        self._jobs = JobQueue()  # not the requests', so that no move waits behind them
        self._logged: TTLCache[int, bool] = TTLCache(1000, 60)  # as pages keep coming back
        self._closed = False
        self._unsubscribe = tables.subscribe(self._note)

    @contextmanager
    def open(self, grant: Grant) -> Iterator[Page]:
        if self._closed:
            raise busy()
        feed, page = self._feeds.setdefault(grant.table_id, _Feed()), Page(grant)
        feed.pages.add(page)
        self._refreshing.ask(grant.table_id)
        try:
            yield page
        finally:
            feed.pages.remove(page)
            if not feed.pages:
                del self._feeds[grant.table_id]

    async def close(self) -> None:
        self._closed = True
        self._unsubscribe()
        await self._refreshing.stop()
        self._jobs.close()
        for feed in self._feeds.values():
            _end(feed.pages, busy())

    def _note(self, update: Update) -> None:
        table_id = update.table_id if isinstance(update, LinksRevoked) else update.table.row.id
        if table_id in self._feeds:
            asyncio.get_running_loop().call_later(_DELAY_S, self._refreshing.ask, table_id)

    async def _refresh(self, table_id: int) -> None:
        if (feed := self._feeds.get(table_id)) is None:
            return
        pages = [*feed.pages]  # one that opens meanwhile asks for another round
        try:
            await self._update(table_id, feed, pages)
        except Exception as error:
            _end(pages, self._refusal_for(table_id, error))

    def _refusal_for(self, table_id: int, error: Exception) -> Refusal:
        if isinstance(error, Refusal):
            return error
        if table_id not in self._logged:
            self._logged[table_id] = True
            log_failure(log, f"Table {table_id} cannot be shown on the live board.", error)
        return fault()

    async def _update(self, table_id: int, feed: _Feed, pages: list[Page]) -> None:
        table = await self._tables.load(table_id)
        live = await self._tables.links.live_nonces(table_id)
        # Such a page asks again, and is then told of its link.
        _end((page for page in pages if page.grant.nonce not in live), busy())
        seats = {page: page.grant.seat_at(table) for page in pages if not page.ended}
        history = await self.histories.of(table)
        shared = await self._jobs.run(lambda: event("table", table_json(history)))
        shown = table.row.snapshot, table.cast
        if None in seats.values() and feed.picture[0] != shown:
            try:
                feed.picture = shown, await self._jobs.run(partial(_picture, table))
            except Exception as error:  # the players' pages have pictures of their own
                watching = (page for page, seat in seats.items() if seat is None)
                _end(watching, self._refusal_for(table_id, error))
        for page, seat in seats.items():
            stamp = None if seat is None else stamp_of(table, seat)
            events = {"you": event("you", {"seat": seat, "stamp": stamp}), "table": shared}
            page.events = events if seat is not None else {**events, "board": feed.picture[1]}
            page.table = table
            page.wake.set()
            await asyncio.sleep(0)  # so that the bot's own work comes between the pages'


def _picture(table: Table) -> bytes:
    return event("board", board_json(table.match.presenter.board(table.public_view())))


def _end(pages: Iterable[Page], why: Refusal) -> None:
    for page in pages:
        page.ended = why
        page.wake.set()
