"""The tables as earlier releases offered them: by channel, and with their news already worded."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import wraps
from inspect import isfunction
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from trackside.bot.views import history as history_views
from trackside.bot.views.message import Message
from trackside.bot.views.news import news
from trackside.bot.views.receipts import receipt_text
from trackside.bot.views.times import vacation_status
from trackside.engine.record import Record
from trackside.games.catalog import Catalog
from trackside.support.clock import Clock
from trackside.support.workers.pool import Workers
from trackside.tables import service, users
from trackside.tables.changes import (
    erase_user,
    handover,
    lobby,
    offers,
    pause,
    plans,
    posts,
    relocate,
    timeouts,
    turns,
    undo,
    votes,
    watchers,
)
from trackside.tables.model import history
from trackside.tables.model.codec import read_public
from trackside.tables.model.notices import LobbyNotice, Notice, Post, PrivateNotice, WatcherPost
from trackside.tables.model.preferences.profile import vacation_of
from trackside.tables.model.preferences.time_zones import find_zone, suggest_zones
from trackside.tables.model.receipts import Played
from trackside.tables.model.rows import Address, Profile
from trackside.tables.model.table import Caller, Change, Table
from trackside.tables.runtime import reviews
from trackside.tables.runtime.delivery import Delivery, Envelope, Sender
from trackside.tables.runtime.lifecycle import secret_seed
from trackside.tables.runtime.outbox import Outbox
from trackside.tables.store.outbox import adding_notices
from trackside.tables.store.store import Store
from trackside.wording.history import History, history_of
from trackside.wording.log import order_of_play, told


def _in_words(table: Table, notice: Notice) -> Notice:
    if isinstance(notice, PrivateNotice):
        return replace(notice, text="".join(news(table, [notice.text])))
    if not isinstance(notice, Post | WatcherPost):
        return notice
    view = None if notice.view is None else read_public(table.match.rules, notice.view)
    if isinstance(notice, Post) and notice.waiting and view is not None:
        notice = replace(notice, task=table.match.presenter.task(view))
    return replace(notice, lines=tuple(news(table, notice.lines, view)))


def _worded(before: Table, change: Change) -> Change:
    table = before.having(change.row)
    told: Any = change.told
    if isinstance(told, Played):
        told = table.match.presenter.describe(told.view, told.move)
    elif not isinstance(told, str):
        told = receipt_text(table, told)
    row = replace(change.row, news=tuple(news(table, change.row.news)))
    notices = tuple(_in_words(table, each) for each in change.letters)
    return replace(change, row=row, letters=notices, told=told)


class _Worded:
    """A module of changes, whose functions return their notices and receipts in words."""

    def __init__(self, module: ModuleType) -> None:
        vars(self)["_module"] = module

    def __dir__(self) -> list[str]:
        return dir(self._module)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._module, name, value)

    def __getattr__(self, name: str) -> Any:
        if not isfunction(found := getattr(self._module, name)):
            return found

        @wraps(found)
        def call(*given: Any, **named: Any) -> Any:
            result = found(*given, **named)
            table = next((t for t in (*given, *named.values()) if isinstance(t, Table)), None)
            return _worded(table, result) if table and isinstance(result, Change) else result

        return call


_CHANGES = handover, lobby, offers, pause, plans, posts, relocate, timeouts, turns, undo, votes
globals().update(
    (f"worded_{each.__name__.rpartition('.')[2]}", _Worded(each))
    for each in (*_CHANGES, erase_user, watchers)
)


class _WordedSender:
    def __init__(self, sender: Sender, store: Store) -> None:
        self._sender = sender
        self._store = store

    async def deliver(self, envelope: Envelope) -> Delivery:
        notice = _in_words(envelope.table, envelope.letter)
        outcome = await self._sender.deliver(replace(envelope, letter=notice))
        if isinstance(notice, LobbyNotice) and outcome is Delivery.DELIVERED:
            # A lobby without a message id counts as refused, and such a sender may store none.
            row = await self._store.table(envelope.table.row.id)
            if row and row.lobby_message_id is None:
                await self._store.set_lobby_message(row.id, 0)
        return outcome


class Tables(service.Tables):
    def __init__(
        self,
        store: Store,
        catalog: Catalog,
        carrier: Sender,
        seeds: Callable[[], int] = secret_seed,
        workers: int | None = None,
        clock: Clock | None = None,
    ) -> None:
        super().__init__(store, catalog, seeds, workers, clock)
        self.store = store
        self.timekeeper = self.scheduler
        self.start_delivery(_WordedSender(carrier, store))

    @classmethod
    async def open(  # type: ignore[override]
        cls,
        path: Path,
        catalog: Catalog,
        carrier: Sender,
        seeds: Callable[[], int] = secret_seed,
        workers: int | None = None,
        clock: Clock | None = None,
    ) -> Self:
        return cls(await Store.open(path), catalog, carrier, seeds, workers, clock)

    def start_delivery(self, *given: Any, **named: Any) -> Outbox:
        self.courier = super().start_delivery(*given, **named)
        return self.courier

    async def resume(self) -> None:
        await super().resume()
        await self.courier.resume()

    async def find(self, caller: Caller) -> Table:
        return await self.venues.find(caller)

    async def find_any(self, caller: Caller) -> Table:
        return await self.venues.find_any(caller)

    async def find_past(self, caller: Caller) -> Table:
        return await self.venues.find_past(caller)

    async def find_anywhere(self, table_id: int) -> Table:
        return await self.load(table_id)

    async def open_games_of(self, user_id: int) -> list[Table]:
        return sorted(await self.users.games(user_id), key=lambda table: table.row.id)

    async def record(self, table: Table) -> Record:
        return await self.reviews.record(table)

    async def visit(self, caller: Caller) -> None:
        await self.retry_stuck(caller.venue)

    async def check_room(self, guild_id: int) -> None:
        await self.venues.check_room(guild_id)

    async def rematch(self, caller: Caller) -> Change:
        change = await self.ask_for_rematch((await self.find_past(caller)).row.id, caller)
        return _worded(change.table, change)

    async def change(self, caller: Caller, decide: Callable[[Table], Change]) -> Change:
        async with self.venues.lock(caller.venue):
            change = await self._transactions.change(await self.venues.table_id(caller), decide)
        return await asyncio.to_thread(_worded, change.table, change)

    async def change_stored(self, table_id: int, decide: Callable[[Table], Change | None]) -> None:
        await self._transactions.change_stored(table_id, decide)

    async def move_to(
        self, caller: Caller, table_id: int, decide: Callable[[Table], Change]
    ) -> None:
        async with self.venues.lock(caller.venue):
            await self.venues.check_free(caller.venue)
            (await self.load(table_id)).check_open()
            await self.change_stored(table_id, decide)


class People(users.Users):
    def __init__(self, tables: Tables) -> None:
        vars(self).update(vars(tables.users), _venues=tables.venues)

    async def note(self, caller: Caller, text: str | None = None) -> tuple[int, str]:
        table_id = await vars(self)["_venues"].table_id(caller)
        return table_id, await self.note_on(table_id, caller, text)


def scene_lines(table: Table, scene: history.Scene, first: bool) -> list[str]:
    lines = told(table, ((entry, scene.presenter) for entry in scene.lines))
    return [order_of_play(table), *lines] if first else lines


def scenes(table: Table, log: history.Log) -> list[Any]:
    """The scenes with their lines in words."""
    found: Iterable[tuple[int, Any]] = enumerate(history.scenes(table, log))
    return [replace(each, lines=tuple(scene_lines(table, each, n == 0))) for n, each in found]


def check_lobby(table: Table, remedy: str) -> None:
    table.check_lobby(remedy)


def _history(table: Table, entries: history.Log) -> History:
    table.check_begun()
    return history_of(table, entries)


def log_lines(table: Table, log: history.Log) -> list[str]:
    return history_views.log_lines(_history(table, log))


def log_screen(table: Table, entries: history.Log, page: int) -> Message:
    return history_views.log(_history(table, entries), page)


def replay_screen(
    table: Table, entries: history.Log, place: int, move: int | None = None
) -> Message:
    return history_views.replay(_history(table, entries), place, move)


class Reviews(reviews.Reviews):
    """Reviews with workers of their own."""

    def __init__(self, store: Store, size: int) -> None:
        super().__init__(store, Workers(size, patience=120, niceness=15))


def standing(table: Table, view: Any) -> str:
    return f"-# {table.match.presenter.standing(view)}"


def vacation_in_words(profile: Profile, now: float) -> str:
    return vacation_status(vacation_of(profile, now))


def read_zone(typed: str) -> str:
    return find_zone(typed).zone


def zones_like(typed: str) -> list[str]:
    return list(suggest_zones(typed))


async def channel_of(self: Store, table_id: int) -> int:
    if (row := await self.table(table_id)) is None:
        raise ValueError(f"Table {table_id} is not in the store.")
    return row.channel_id


async def add_letters(db: Any, table_id: int, letters: Sequence[tuple[Address, str]]) -> None:
    for statement in adding_notices(table_id, letters):
        await db.execute_fetchall(*statement)
