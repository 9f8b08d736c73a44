"""The director: it looks at what is stored of a tournament, and does the next thing that is due.

So it needs no event to be reliable, and can be killed at any point.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from random import Random
from typing import Protocol
from weakref import WeakValueDictionary

from trackside.engine.refusal import Refusal
from trackside.games.catalog import Catalog
from trackside.games.game import GameMap
from trackside.support.clock import Clock
from trackside.support.failures import Unavailable
from trackside.support.rate_limit import RateLimit
from trackside.support.tasks import Tasks
from trackside.tables.changes import tournament_tables, tournaments
from trackside.tables.model.hours import MINUTE, Times
from trackside.tables.model.table import Committed, Table
from trackside.tables.model.tournaments.rows import Phase, Slot, Tournament, TournamentNotice
from trackside.tables.runtime.transactions import Transactions
from trackside.tables.store.store import Store

_TABLE_GAP_S = 1  # a table of eight costs some twenty requests, of the fifty that a second allows
_RETRY_S = 10 * MINUTE  # after a refusal, as asking again and again is punished


class ChannelGone(Exception):
    """A tournament's own channel has been deleted."""


class FrontEnd(Protocol):
    """Where a front end holds tournaments.

    A failure raises `Unavailable` if it may pass, a `Refusal` if somebody must mend it, or
    `ChannelGone`.
    """

    def reaches(self, guild_id: int) -> bool: ...

    async def who_left(self, guild_id: int, user_ids: Sequence[int]) -> list[int]: ...

    async def thread(self, tournament: Tournament, name: str, after: int) -> int:
        """Finds a thread with that name and an id above `after`, or else opens one."""

    async def show(self, tournament: Tournament) -> int:
        """Brings the tournament's post up to date, and returns its id."""

    async def tell(self, tournament: Tournament, notice: TournamentNotice) -> None: ...


class Director:
    def __init__(
        self,
        store: Store,
        tables: Transactions,
        catalog: Catalog,
        clock: Clock,
        seeds: Callable[[], int],
    ) -> None:
        self.tasks: Tasks[int] | None = None  # while a front end is there
        self._store = store
        self._tables = tables
        self._catalog = catalog
        self._clock = clock
        self._seeds = seeds
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._openings = RateLimit(_TABLE_GAP_S)
        self._sign_up_edits = RateLimit(gap=0.2, burst=20)  # a crowd may join all at once
        self._refused: dict[tuple[int, str], tuple[float, Refusal]] = {}  # with when to try again
        self._out_of_reach: dict[int, set[int]] = {}  # by server

    async def start(self, front_end: FrontEnd) -> None:
        self.tasks = Tasks(partial(self._direct, front_end), self._clock)
        for tournament_id in await self._store.tournaments.unfinished():
            self.ask(tournament_id)

    async def stop(self) -> None:
        tasks, self.tasks = self.tasks, None
        if tasks:
            await tasks.stop()

    def ask(self, tournament_id: int) -> None:
        if self.tasks:
            self.tasks.ask(tournament_id)

    async def flush(self, tournament_id: int, seconds: float) -> None:
        """Tries what is due, even if it was refused just now, and waits for that long at most."""
        for key, (_, refusal) in self._refused.items():
            if key[0] == tournament_id:
                self._refused[key] = 0, refusal
        if self.tasks:
            await self.tasks.run([tournament_id], seconds)

    def hindrance(self, tournament_id: int) -> Refusal | None:
        """What holds a tournament up, until somebody mends it."""
        found = (why for key, (_, why) in self._refused.items() if key[0] == tournament_id)
        return next(found, None)

    def wake(self, guild_id: int) -> None:
        """Goes on with the tournaments of a server that is within reach again."""
        for tournament_id in self._out_of_reach.pop(guild_id, ()):
            self.ask(tournament_id)

    def follow(self, change: Committed) -> None:
        row = change.row
        if row.terms.tournament_id and (row.stranded or not row.status.is_open):
            self.ask(row.terms.tournament_id)

    async def change(
        self, tournament_id: int, decide: Callable[[Tournament], Tournament]
    ) -> Tournament:
        """Stores what `decide` makes of a tournament. A `Refusal` changes nothing."""
        async with self._lock(tournament_id):
            before = await self._store.tournaments.load(tournament_id)
            if (after := await asyncio.to_thread(decide, before)) != before:
                await self._store.tournaments.save(after)
                self.ask(tournament_id)
        return after

    async def map_of(self, tournament: Tournament) -> GameMap:
        return await asyncio.to_thread(self._catalog.from_source, tournament.map_source)

    def _lock(self, tournament_id: int) -> asyncio.Lock:
        return self._locks.setdefault(tournament_id, asyncio.Lock())

    async def _direct(self, front_end: FrontEnd, key: int) -> None:
        tournament = await self._store.tournaments.load(key)
        if not front_end.reaches(tournament.guild_id):
            self._out_of_reach.setdefault(tournament.guild_id, set()).add(key)
            return
        threadless = await self._look_at_tables(tournament)
        try:
            waits = [
                await self._attempt(key, "step", partial(self._step, front_end, key, threadless)),
                await self._attempt(key, "show", partial(self._show, front_end, tournament)),
            ]
            await self.change(key, partial(tournaments.note_held_up, refusal=self.hindrance(key)))
            while (tournament := await self._store.tournaments.load(key)).owed:
                await front_end.tell(tournament, tournament.owed[0])
                await self.change(key, partial(tournaments.note_sent, sent=tournament.owed[0]))
        except ChannelGone:
            await self.change(key, tournaments.note_channel_deleted)
            return
        if min(waits) < inf and tournament.phase.is_open and self.tasks:
            self.tasks.reschedule(key, min(waits))

    async def _attempt(
        self, key: int, part: str, work: Callable[[], Awaitable[float | None]]
    ) -> float:
        """Does the work, unless it was refused lately. Returns the seconds until it is due."""
        refused, now = self._refused.get((key, part)), self._clock.now()
        if refused and refused[0] > now:
            return refused[0] - now
        try:
            if wait := await work():
                return wait
        except Unavailable:
            raise
        except Refusal as refusal:
            self._refused[key, part] = now + _RETRY_S, refusal
            return _RETRY_S
        self._refused.pop((key, part), None)
        return inf

    async def _look_at_tables(self, tournament: Tournament) -> dict[Slot, int | None]:
        """Notes this round's results. Returns the games that need a thread, with any table's id."""
        dealt = await self._store.tournaments.tables(tournament.id)
        threadless: dict[Slot, int | None] = {}
        keep_going = partial(tournament_tables.keep_going, tournament=tournament)
        for slot, pairing in tournament.tables.items():
            if pairing.outcomes:
                continue
            if (table_id := dealt.get(slot)) is None:
                threadless[slot] = None
                continue
            table = await self._tables.load(table_id)
            while await asyncio.to_thread(keep_going, table):
                await self._tables.change_stored(table_id, keep_going)
                table = await self._tables.load(table_id)
            if not table.row.status.is_open or table.row.channel_id != pairing.channel_id:
                await self.change(tournament.id, partial(_noted, slot, table))
            if table.row.status.is_open and table.row.stranded:
                threadless[slot] = table_id
        return threadless

    async def _step(
        self, front_end: FrontEnd, key: int, threadless: dict[Slot, int | None]
    ) -> float | None:
        """Opens one table, or pairs a round. If it is too soon, returns the seconds to wait."""
        tournament, now = await self._store.tournaments.load(key), self._clock.now()
        if tournament.phase is not Phase.RUNNING:
            return None
        for slot, table_id in threadless.items():
            if wait := self._openings.wait(now):
                return wait
            self._openings.book(now)
            await self._open(front_end, tournament, slot, table_id)
            self.ask(key)
            return None
        tables = tournament.tables.values()
        if not all(each.outcomes for each in tables):
            return None
        if (until := max((each.restart_by or 0 for each in tables), default=0)) > now:
            return until - now
        users = [tournament.entrants[number].user_id or 0 for number in tournament.active]
        gone = await front_end.who_left(tournament.guild_id, users)
        info, chance = (await self.map_of(tournament)).info, Random(self._seeds())

        def next_round(latest: Tournament) -> Tournament:
            if (latest.phase, latest.rounds) != (tournament.phase, tournament.rounds):
                return latest  # it was cancelled, or a table restarted, while Discord was asked
            return tournaments.next_round(latest, info, gone, chance)

        await self.change(key, next_round)
        return None

    async def _open(
        self, front_end: FrontEnd, seen: Tournament, slot: Slot, table_id: int | None
    ) -> None:
        """Gives a game a thread, and deals it unless it has begun elsewhere."""
        players = seen.tables[slot].players
        if table_id is None and not set(players) & set(seen.active):
            lost = (tournament_tables.FORFEIT,) * len(players)
            await self.change(seen.id, lambda t: tournaments.note_result(t, slot, lost, (), 0))
            return
        name, game_map = tournament_tables.name_of(seen, slot), await self.map_of(seen)
        # A thread that has never had a table may be left from a run that was killed.
        thread = await front_end.thread(seen, name, 0)
        while await self._store.table_id_in(thread):
            thread = await front_end.thread(seen, name, thread)
        if table_id is not None:
            carry_on = partial(tournament_tables.carry_on, channel_id=thread)
            await self._tables.change_stored(table_id, carry_on)
            return
        async with self._lock(seen.id):  # so that nobody is dealt in who has just been erased
            latest = await self._store.tournaments.load(seen.id)
            if latest.phase is Phase.RUNNING:
                users = [latest.entrants[number].user_id or 0 for number in players]
                times = Times(self._clock.now(), await self._store.people.profiles(users))
                how = latest, slot, thread, game_map, times, self._seeds()
                dealt = await asyncio.to_thread(tournament_tables.deal, *how)
                await self._tables.create(dealt, game_map)

    async def _show(self, front_end: FrontEnd, looked_at: Tournament) -> float | None:
        """Brings the post up to date. If it is too soon, returns the seconds to wait."""
        store, key = self._store.tournaments, looked_at.id
        if not await store.is_stale(key):
            return None
        shown = await store.load(key)
        if shown.post_id and shown.phase is Phase.SIGN_UP:
            if wait := self._sign_up_edits.wait(now := self._clock.now()):
                return wait
            self._sign_up_edits.book(now)
        post_id = await front_end.show(shown) if shown.post_id or shown.phase.is_open else None
        async with self._lock(key):
            latest = await store.load(key)
            # No start looks at one that is over and not stale, so nothing may be left to do.
            stale = latest != shown or latest.phase != looked_at.phase or bool(latest.owed)
            await store.save(replace(latest, post_id=post_id), stale)
        return None


def _noted(slot: Slot, table: Table, tournament: Tournament) -> Tournament:
    pairing = replace(tournament.tables[slot], channel_id=table.row.channel_id)
    tournament = tournament.with_table(slot, pairing)
    if table.row.status.is_open or not tournament.phase.is_open:
        return tournament
    outcomes, absent = tournament_tables.outcomes(table), tournament_tables.absent(table)
    return tournaments.note_result(tournament, slot, outcomes, absent, table.times.now)
