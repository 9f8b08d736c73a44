"""All the tables: one change at a time to each, then its letters and its computers' moves."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace
from json import JSONDecodeError
from pathlib import Path
from weakref import WeakValueDictionary

from trackside.engine.record import Record
from trackside.engine.refusal import Refusal
from trackside.games.catalog import Catalog
from trackside.games.game import GameMap
from trackside.support.clock import Clock
from trackside.support.failures import log_failure
from trackside.support.tasks import Tasks
from trackside.support.workers.pool import usable_cores
from trackside.tables.changes import lobby, plans, timeouts, turns
from trackside.tables.changes.votes import open_questions
from trackside.tables.model import turn_clocks
from trackside.tables.model.hours import Times
from trackside.tables.model.notices import NOTICES, QuestionsClosed, reader_of
from trackside.tables.model.pace import NO_CLOCK, PACES
from trackside.tables.model.rows import Address, Status, TableRow
from trackside.tables.model.table import Caller, Change, Table
from trackside.tables.runtime.computers import Computers
from trackside.tables.runtime.delivery import Sender
from trackside.tables.runtime.outbox import Outbox
from trackside.tables.runtime.reviews import Reviews
from trackside.tables.runtime.scheduler import Scheduler
from trackside.tables.store.store import Store

log = logging.getLogger(__name__)

MAX_OPEN_TABLES = 1000  # in one server


def secret_seed() -> int:
    return secrets.randbits(128)


class Tables:
    def __init__(
        self,
        store: Store,
        catalog: Catalog,
        carrier: Sender,
        seeds: Callable[[], int] = secret_seed,
        workers: int | None = None,
        clock: Clock | None = None,
    ) -> None:
        self.store = store
        self.catalog = catalog
        self.seeds = seeds
        workers = workers or usable_cores()
        self.computers = Computers(workers)
        self.reviews = Reviews(store, max(1, workers // 4))
        self.clock = clock or Clock()
        self.timekeeper = Scheduler(store.alarms, self.clock, self._ring)
        self.courier = Outbox(store, carrier, self, self.clock)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._thinking = Tasks(self._move_by_itself, self.clock)

    @classmethod
    async def open(
        cls,
        path: Path,
        catalog: Catalog,
        carrier: Sender,
        seeds: Callable[[], int] = secret_seed,
        workers: int | None = None,
        clock: Clock | None = None,
    ) -> "Tables":
        return cls(await Store.open(path), catalog, carrier, seeds, workers, clock)

    async def resume(self) -> None:
        """Takes up what the last run left undone."""
        await self.timekeeper.start()
        await self.courier.resume()
        for table_id in await self.store.tables_awaiting_computers():
            self._thinking.ask(table_id)

    async def settle(self) -> None:
        """Returns once no alarm rings, no move makes itself and no letter is under way."""
        all_errands = self.timekeeper.errands, self._thinking, self.courier.errands
        while tasks := [task for errands in all_errands for task in errands.tasks]:
            await asyncio.wait(tasks)

    async def stand_down(self) -> None:
        """From now on nothing happens by itself, but that letters are delivered."""
        await self.timekeeper.stop()
        await self._thinking.stop()

    async def close(self) -> None:
        await self.stand_down()
        self.computers.workers.close()
        await self.reviews.close()
        await self.courier.stop()
        await self.store.close()

    async def find(self, caller: Caller) -> Table:
        row = await self.store.table_in(caller.channel_id)
        if row is None:
            remedy = "Open one with `/new`. If the game is in a thread, go there first."
            raise Refusal("no-game", "There is no game in this channel.", remedy)
        if caller.table_id not in (None, row.id):
            why = "That button belongs to an earlier game."
            raise Refusal("old-game", why, "`/board` shows this channel's latest.")
        return await self._table_of(row)

    async def find_any(self, caller: Caller) -> Table:
        """The game that a button belongs to, whatever has been played here since."""
        if caller.table_id is None:
            return await self.find(caller)
        row = await self.store.table(caller.table_id)
        if row is None or row.channel_id != caller.channel_id:
            why = "That button belongs to no game of this channel."
            raise Refusal("no-game", why, "`/board` shows this channel's latest.")
        return await self._table_of(row)

    async def find_past(self, caller: Caller) -> Table:
        table = await self.find_any(replace(caller, table_id=caller.table_id or 0))
        if table.row.status.is_open:  # its progress would betray the hands
            why = "This game is not over."
            raise Refusal("not-over", why, "Its last post will have a **Review** button.")
        return table

    async def find_anywhere(self, table_id: int) -> Table:
        """For a button that is pressed away from its game. A restoring may have lost that."""
        row = await self.store.table(table_id)
        if row is None:
            raise Refusal("no-game", "That button belongs to no game.", "`/games` lists yours.")
        return await self._table_of(row)

    async def load(self, table_id: int) -> Table:
        return await self._table_of(await self._row(table_id))

    async def open_games_of(self, user_id: int) -> list[Table]:
        return [await self.load(each) for each in await self.store.people.open_tables(user_id)]

    async def visit(self, caller: Caller) -> None:
        """Somebody is here, so whatever got stuck in this channel is worth another try."""
        self.courier.visit(caller.channel_id)
        row = await self.store.table_in(caller.channel_id)
        if row and row.moves_by_itself:
            self._thinking.ask(row.id)

    async def check_room(self, guild_id: int) -> None:
        if await self.store.open_in(guild_id) >= MAX_OPEN_TABLES:
            why = f"This server has {MAX_OPEN_TABLES:,} open games, which is the most."
            raise Refusal("too-many-games", why, "Finish or `/end` one first.")

    async def open_table(
        self,
        caller: Caller,
        game_map: GameMap,
        options: Mapping[str, object],
        pace: str = NO_CLOCK.name,
    ) -> Change:
        async with self._lock(caller.channel_id):
            await self._check_free(caller)
            return await self._commit(lobby.open_table(caller, game_map, options, pace))

    async def rematch(self, caller: Caller) -> Change:
        """The first to ask opens its lobby, and the others join that."""
        async with self._lock(caller.channel_id):
            past = await self.find_past(caller)
            latest = await self.find(replace(caller, table_id=None))
            if latest.row.rematch_of == past.row.id and latest.row.status is Status.LOBBY:
                return await self._commit(lobby.join(latest, caller), latest)
            await self._check_free(caller)
            asked_before = await self.store.has_rematch(past.row)
            return await self._commit(lobby.rematch(past, caller, asked_before))

    async def discard_unposted(self, lobby_row: TableRow) -> bool:
        """Deletes a lobby as if it had never been opened, unless it has been posted or begun."""
        async with self._lock(lobby_row.channel_id):
            row = await self._row(lobby_row.id)
            if row.lobby_message_id or row.snapshot:
                return False
            await self.store.discard_lobby(row.id)
        await self.courier.forget_if_clear(row.channel_id)
        return True

    async def change(self, caller: Caller, decide: Callable[[Table], Change]) -> Change:
        """Stores what `decide` makes of the caller's table. A `Refusal` changes nothing."""
        async with self._lock(caller.channel_id):
            table = await self.find(caller)
            return await self._commit(await asyncio.to_thread(decide, table), table)

    async def change_stored(self, table_id: int, decide: Callable[[Table], Change | None]) -> None:
        while True:
            async with self._lock(channel_id := await self.store.channel_of(table_id)):
                table = await self.load(table_id)
                if table.row.channel_id != channel_id:  # it moved while we waited for the lock
                    continue
                if change := await asyncio.to_thread(decide, table):
                    await self._commit(change, table)
                return

    async def move_to(
        self, caller: Caller, table_id: int, decide: Callable[[Table], Change]
    ) -> None:
        """For a change that brings an open table to the caller's channel."""
        async with self._lock(caller.channel_id):
            await self._check_free(caller)
            # Had it come here and ended meanwhile, we would wait for the lock that we hold.
            (await self.load(table_id)).check_open()
            await self.change_stored(table_id, decide)

    async def record(self, table: Table) -> Record:
        return await self.reviews.record(table)

    def _lock(self, channel_id: int) -> asyncio.Lock:
        return self._locks.setdefault(channel_id, asyncio.Lock())

    async def _check_free(self, caller: Caller) -> None:
        row = await self.store.table_in(caller.channel_id)
        if row and row.status.is_open:
            raise Refusal(
                "channel-busy",
                "This channel has a game already; `/board` shows it.",
                "Use `/new` with `thread`, or another channel, or have its host `/end` it.",
            )
        await self.check_room(caller.guild_id)

    async def _row(self, table_id: int) -> TableRow:
        row = await self.store.table(table_id)
        if row is None:
            raise LookupError(f"Table {table_id} is not in the store.")
        return row

    async def _table_of(self, row: TableRow) -> Table:
        readers = [*row.users, *(watcher.user_id for watcher in row.watchers)]
        profiles = await self.store.people.profiles(readers)
        if not PACES[row.pace].allows_rest:
            for user_id in profiles.keys() & row.users:
                profiles[user_id] = replace(profiles[user_id], quiet=None, vacation_until=0)
        times = Times(self.clock.now(), profiles, self.timekeeper.outages())
        return Table(turn_clocks.counted(row, times), await self._map_of(row), times)

    async def _map_of(self, row: TableRow) -> GameMap | None:
        try:
            return await asyncio.to_thread(self.catalog.from_source, row.map_source)
        except (Refusal, JSONDecodeError):
            return None
        except Exception as error:
            log_failure(log, f"The map of table {row.id} cannot be loaded.", error)
            return None

    async def _commit(self, change: Change, before: Table | None = None) -> Change:
        times = before.times if before else Times(self.clock.now())
        row = turn_clocks.scheduled(change.row, times)
        if before and (lapsed := open_questions(before.row) - open_questions(row)):
            change = replace(
                change, letters=(*change.letters, QuestionsClosed(tuple(sorted(lapsed))))
            )
        letters = [
            (
                Address(True, user)
                if (user := reader_of(each))
                else Address(False, row.channel_id),
                NOTICES.dump_json(each).decode(),
            )
            for each in change.letters
        ]
        row = await self.store.save(row, change.move, letters, times.now, change.remarks)
        for address, _ in letters:
            self.courier.errands.ask(address)
        if row.moves_by_itself:
            self._thinking.ask(row.id)
        self.timekeeper.expect(row.due_at)
        return replace(change, row=row)

    async def _move_by_itself(self, table_id: int) -> None:
        """A plan's move or a computer's. Any commit asks for the next, or for this one anew."""
        seen = await self.load(table_id)
        if seen.row.plan_to_follow is not None:
            await self.change_stored(table_id, plans.follow)
        elif (seat := seen.row.computer_to_move) is not None:
            step = await self.computers.step(seen, seat, self.seeds())  # without the lock
            await self.change_stored(
                table_id, lambda table: turns.play_computer(table, seat, step, seen.row.version)
            )

    async def _ring(self, table_id: int) -> None:
        untold = await self.courier.untold(await self._row(table_id))
        await self.change_stored(table_id, lambda table: timeouts.when_due(table, untold))
