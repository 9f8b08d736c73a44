"""All the tables: one change at a time to each, then its letters and its computers' moves."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from json import JSONDecodeError
from pathlib import Path
from weakref import WeakValueDictionary

from trackside.bot.games.catalog import Catalog
from trackside.bot.games.game import GameMap
from trackside.bot.store.rows import Address, OutboxRow, TableRow
from trackside.bot.store.store import Store
from trackside.bot.tables import lobby, turns
from trackside.bot.tables.computers import Computers
from trackside.bot.tables.errands import Errands
from trackside.bot.tables.failures import log_failure
from trackside.bot.tables.letters import LETTERS, HandLetter
from trackside.bot.tables.mail import Carrier, Envelope, Fate
from trackside.bot.tables.reviews import Reviews
from trackside.bot.tables.table import Caller, Change, Table
from trackside.bot.workers.pool import usable_cores
from trackside.engine.record import Record
from trackside.engine.refusal import Refusal

log = logging.getLogger(__name__)

_FIRST_PAUSE = 1
_LONGEST_PAUSE = 300


def secret_seed() -> int:
    return secrets.randbits(128)


class Tables:
    def __init__(
        self,
        store: Store,
        catalog: Catalog,
        carrier: Carrier,
        seeds: Callable[[], int] = secret_seed,
        workers: int | None = None,
    ) -> None:
        self.store = store
        self.catalog = catalog
        self.seeds = seeds
        workers = workers or usable_cores()
        self.computers = Computers(workers)
        self.reviews = Reviews(store, max(1, workers // 4))
        self._carrier = carrier
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._deliveries = Errands(self._deliver_all)
        self._thinking = Errands(self._play_computer)

    @classmethod
    async def open(
        cls,
        path: Path,
        catalog: Catalog,
        carrier: Carrier,
        seeds: Callable[[], int] = secret_seed,
        workers: int | None = None,
    ) -> "Tables":
        return cls(await Store.open(path), catalog, carrier, seeds, workers)

    async def resume(self) -> None:
        """Takes up what the last run left undone."""
        for address in await self.store.addresses_owed():
            self._deliveries.ask(address)
        for table_id in await self.store.tables_awaiting_computers():
            self._thinking.ask(table_id)

    async def settle(self) -> None:
        """Returns once no computer is to move and no letter is under way."""
        while tasks := self._thinking.tasks + self._deliveries.tasks:
            await asyncio.wait(tasks)

    async def close(self) -> None:
        await self._thinking.stop()
        self.computers.workers.close()
        await self.reviews.close()
        await self._deliveries.stop()
        await self.store.close()

    async def find(self, caller: Caller) -> Table:
        row = await self.store.table_in(caller.channel_id)
        if row is None:
            raise Refusal("no-game", "There is no game in this channel.", "Open one with `/new`.")
        if caller.table_id not in (None, row.id):
            why = "That button belongs to an earlier game."
            raise Refusal("old-game", why, "`/board` shows this channel's latest.")
        return await self._table_of(row)

    async def find_past(self, caller: Caller) -> Table:
        """The game that a button belongs to, if it is over, whatever has been played here since."""
        row = await self.store.table(caller.table_id or 0)
        if row is None or row.channel_id != caller.channel_id:
            why = "That button belongs to no game of this channel."
            raise Refusal("no-game", why, "`/board` shows this channel's latest.")
        if row.status.is_open:  # its progress would betray the hands
            why = "This game is not over."
            raise Refusal("not-over", why, "Its last post will have a **Review** button.")
        return await self._table_of(row)

    async def visit(self, caller: Caller) -> None:
        """Somebody is here, so whatever got stuck in this channel is worth another try."""
        self._deliveries.ask(Address(False, caller.channel_id))
        row = await self.store.table_in(caller.channel_id)
        if row and row.computer_to_move is not None:
            self._thinking.ask(row.id)

    async def open_table(
        self, caller: Caller, game_map: GameMap, options: Mapping[str, object]
    ) -> Change:
        async with self._lock(caller.channel_id):
            row = await self.store.table_in(caller.channel_id)
            if row and row.status.is_open:
                raise Refusal(
                    "channel-busy",
                    "This channel has a game already; `/board` shows it.",
                    "Use another channel or a thread, or have its host `/end` it.",
                )
            return await self._commit(lobby.open_table(caller, game_map, options))

    async def change(self, caller: Caller, decide: Callable[[Table], Change]) -> Change:
        """Stores what `decide` makes of the caller's table. A `Refusal` changes nothing."""
        async with self._lock(caller.channel_id):
            return await self._commit(await asyncio.to_thread(decide, await self.find(caller)))

    async def record(self, table: Table) -> Record:
        return table.match.record(table.state, await self.store.moves(table.row.id))

    def _lock(self, channel_id: int) -> asyncio.Lock:
        return self._locks.setdefault(channel_id, asyncio.Lock())

    async def _table_of(self, row: TableRow) -> Table:
        try:
            return Table(row, await asyncio.to_thread(self.catalog.from_source, row.map_source))
        except (Refusal, JSONDecodeError):
            return Table(row, None)
        except Exception as error:
            log_failure(log, f"The map of table {row.id} cannot be loaded.", error)
            return Table(row, None)

    async def _stored(self, table_id: int) -> Table:
        row = await self.store.table(table_id)
        if row is None:
            raise LookupError(f"Table {table_id} is not in the store.")
        return await self._table_of(row)

    async def _change_stored(self, table_id: int, decide: Callable[[Table], Change | None]) -> None:
        async with self._lock((await self._stored(table_id)).row.channel_id):
            if change := await asyncio.to_thread(decide, await self._stored(table_id)):
                await self._commit(change)

    async def _commit(self, change: Change) -> Change:
        channel = Address(False, change.row.channel_id)
        letters = [
            (
                Address(True, letter.user_id) if isinstance(letter, HandLetter) else channel,
                LETTERS.dump_json(letter).decode(),
            )
            for letter in change.letters
        ]
        row = await self.store.save(change.row, change.move, letters, time.time())
        for address, _ in letters:
            self._deliveries.ask(address)
        if row.computer_to_move is not None:
            self._thinking.ask(row.id)
        return replace(change, row=row)

    async def _play_computer(self, table_id: int) -> None:
        """One move, thought out without the lock. Any commit asks for the next, or for it anew."""
        seen = await self._stored(table_id)
        if (seat := seen.row.computer_to_move) is not None:
            step = await self.computers.step(seen, seat, self.seeds())
            await self._change_stored(
                table_id, lambda table: turns.play_computer(table, seat, step, seen.row.version)
            )

    async def _deliver_all(self, address: Address) -> None:
        pause = _FIRST_PAUSE
        while row := await self.store.next_letter(address):
            fate = await self._deliver(row)
            if fate is Fate.PARKED:
                return
            if fate is Fate.TRY_AGAIN:
                await asyncio.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)
                continue
            if fate is Fate.DMS_CLOSED:
                await self._change_stored(
                    row.table_id, lambda t: turns.note_closed_dms(t, address.id)
                )
            await self.store.remove_letter(row.id)
            pause = _FIRST_PAUSE

    async def _deliver(self, row: OutboxRow) -> Fate:
        table = await self._stored(row.table_id)
        try:
            return await self._carrier.deliver(
                Envelope(table, LETTERS.validate_json(row.letter), row.nonce)
            )
        except Exception as error:
            # A letter that can never be made must not hold up those behind it.
            log_failure(log, f"Dropped a message of table {row.table_id}.", error)
            return Fate.DROPPED
