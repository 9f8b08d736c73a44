"""Working through the outbox: a task for each channel or DM, and its letters in order."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Protocol

from trackside.support.clock import Clock
from trackside.support.failures import Unavailable, log_failure
from trackside.support.rate_limit import RateLimit
from trackside.support.tasks import Tasks
from trackside.tables.changes import handover, relocate, turns, watchers
from trackside.tables.model.notices import NOTICES, Notice, Post, Reminder, WatcherPost, pinged_by
from trackside.tables.model.rows import Address, OutboxRow, TableRow
from trackside.tables.model.table import Change, Table
from trackside.tables.runtime.delivery import Delivery, Envelope, Sender
from trackside.tables.runtime.parking import Parking
from trackside.tables.store.store import Store

log = logging.getLogger(__name__)

_FIRST_PAUSE = 1
_MAX_PAUSE_S = 300


class _Tables(Protocol):
    async def load(self, table_id: int) -> Table: ...

    async def change_stored(
        self, table_id: int, decide: Callable[[Table], Change | None]
    ) -> None: ...


class Outbox:
    def __init__(
        self, store: Store, carrier: Sender, tables: _Tables, clock: Clock | None = None
    ) -> None:
        self._clock = clock or Clock()
        self.errands = Tasks(self._deliver_all, self._clock)
        self.parking = Parking(self._clock, self.errands.ask)
        self.reaches: Callable[[int], bool] = lambda guild_id: True  # the carrier may know better
        self._store = store
        self._carrier = carrier
        self._tables = tables
        self._gone: set[Address] = set()
        # What piled up in an outage is spaced out, to leave room for the games that are live.
        self._late: set[Address] = set()
        self._backlog = RateLimit(gap=0.1, burst=10)
        # Letters that are dealt with, while the store cannot say so. They must not go twice.
        self._settled: dict[int, tuple[Delivery, Notice | None]] = {}

    async def resume(self) -> None:
        self.parking.restore(await self._store.parked())
        for address in await self._store.addresses_owed():
            if address not in self.parking:
                self._late.add(address)
                self.errands.ask(address)

    async def stop(self) -> None:
        self.parking.stop()
        await self.errands.stop()

    def visit(self, channel_id: int) -> None:
        """Whatever is stuck there is worth another try."""
        self.parking.wake(_channel(channel_id))
        self.errands.ask(_channel(channel_id))

    async def flush(self, channel_id: int, seconds: float) -> None:
        """Tries all that a channel is owed, and waits for the outcome, but no longer than that."""
        self.parking.wake(_channel(channel_id))
        await self.errands.run([_channel(channel_id)], seconds)

    async def forget_if_clear(self, channel_id: int) -> None:
        """Unparks a channel that is owed nothing any more."""
        if not await self.owes(channel_id):
            self.parking.leave(_channel(channel_id))

    def hasten(self, channel_id: int) -> None:
        self.parking.hasten(_channel(channel_id))

    def is_parked(self, channel_id: int) -> bool:
        return _channel(channel_id) in self.parking

    def note_deleted(self, channel_id: int) -> None:
        self._gone.add(_channel(channel_id))
        self.errands.ask(_channel(channel_id))

    async def owes(self, channel_id: int) -> bool:
        return await self._store.next_letter(_channel(channel_id)) is not None

    async def untold(self, row: TableRow) -> set[int]:
        """The players whose ping has not reached the channel, or who cannot reach the bot."""
        if not self.reaches(row.guild_id):
            return set(row.users)
        owed = await self._store.letters_owed(row.id, _channel(row.channel_id))
        return {user for letter in owed for user in pinged_by(NOTICES.validate_json(letter))}

    async def _deliver_all(self, address: Address) -> None:
        if address in self._gone:
            await self._strand(address)
        if self.parking.bars(address):
            return
        pause = _FIRST_PAUSE
        while row := await self._store.next_letter(address):
            if address in self._late and (wait := self._backlog.book(time.monotonic())):
                await asyncio.sleep(wait)
                if not (row := await self._store.next_letter(address)):  # as after `/forget-me`
                    continue
            fate, letter = self._settled.get(row.id) or await self._deliver(row)
            if fate is Delivery.PARKED:
                await self._park(row)
                break
            if fate is Delivery.TRY_AGAIN:
                self._late.add(address)
                await asyncio.sleep(pause)
                pause = min(2 * pause, _MAX_PAUSE_S)
            else:
                await self._strike_off(row, fate, letter)
                pause = _FIRST_PAUSE
        else:
            self.parking.leave(address)
        self._late.discard(address)

    async def _deliver(self, row: OutboxRow) -> tuple[Delivery, Notice | None]:
        try:
            table = await self._tables.load(row.table_id)
            letter = NOTICES.validate_json(row.letter)
            if not (_leads_to(row.address, table) and _called_for(table, letter)):
                return Delivery.DROPPED, letter
            envelope = Envelope(table, letter, row.nonce, row.id, row.lines_sent)
            return await self._carrier.deliver(envelope), letter
        except (Unavailable, MemoryError):  # the machine's fault, which will pass
            raise
        except Exception as error:
            # A letter that can never be made must not hold up those behind it.
            log_failure(log, f"Dropped a message of table {row.table_id}.", error)
            return Delivery.DROPPED, None

    async def _park(self, row: OutboxRow) -> None:
        self.parking.park(row.address, row.guild_id)
        await self._store.park(row.id, self._clock.now())

    async def _strike_off(self, row: OutboxRow, fate: Delivery, letter: Notice | None) -> None:
        self._settled[row.id] = fate, letter
        if fate is Delivery.GONE:
            await self._strand(row.address)
        elif letter and fate in (Delivery.DMS_CLOSED, Delivery.BARRED):
            await self._tables.change_stored(row.table_id, _unreachable(row.address.id, letter))
        elif fate is Delivery.LEFT and isinstance(letter, Reminder):
            free = partial(handover.left_server, user_id=letter.user_id)
            await self._tables.change_stored(row.table_id, free)
        await self._store.remove_letter(row.id)
        del self._settled[row.id]
        self.parking.leave(row.address)

    async def _strand(self, channel: Address) -> None:
        row = await self._store.table_in(channel.id)
        if row and row.status.is_open:
            strand = partial(relocate.note_channel_deleted, channel_id=channel.id)
            await self._tables.change_stored(row.id, strand)
        self._gone.discard(channel)
        self.parking.leave(channel)


def _channel(channel_id: int) -> Address:
    return Address(False, channel_id)


def _leads_to(address: Address, table: Table) -> bool:
    return address.private or (address.id == table.row.channel_id and not table.row.stranded)


def _called_for(table: Table, letter: Notice) -> bool:
    """A letter may have waited long, and the table has gone on."""
    if isinstance(letter, Post) and letter.question == "join":
        return table.row.lobby_message_id is not None  # else the lobby was refused, and is undone
    if isinstance(letter, WatcherPost):
        return any(watcher.user_id == letter.user_id for watcher in table.row.watchers)
    if isinstance(letter, Reminder):
        number = table.find_seat(letter.user_id)
        if number is None or table.row.paused or not table.row.seats[number].present:
            return False
        resting = letter.number > 0 and table.times.resting(letter.user_id)
        return table.row.seats[number].waiting_since == letter.waiting_since and not resting
    return True


def _unreachable(user_id: int, letter: Notice) -> Callable[[Table], Change | None]:
    if isinstance(letter, WatcherPost):
        return lambda table: watchers.unwatch(table, user_id)
    return lambda table: turns.note_closed_dms(table, user_id)
