"""The outbox: sends the notices owed to each channel or DM in order, and retries failures."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial

from trackside.support.backoff import pause_after
from trackside.support.clock import Clock
from trackside.support.failures import Unavailable, log_failure
from trackside.support.rate_limit import RateLimit
from trackside.support.tasks import Tasks
from trackside.tables.changes import handover, plans, relocate, turns, votes, watchers
from trackside.tables.model.facts import PlanStopped
from trackside.tables.model.notices import (
    NOTICES,
    PROMPTS,
    Notice,
    Post,
    PrivateNotice,
    Reminder,
    WatcherPost,
    address_of,
    pinged_by,
    subject_of,
)
from trackside.tables.model.rows import Address, OutboxRow, TableRow, Venue
from trackside.tables.model.table import Change, Committed, Table
from trackside.tables.runtime.delivery import Delivery, Envelope, Sender
from trackside.tables.runtime.parking import Parking
from trackside.tables.runtime.transactions import Transactions
from trackside.tables.store.store import Store

log = logging.getLogger(__name__)

_FIRST_PAUSE_S = 1


class Outbox:
    """A queue for each channel or DM. `reaches` says whether the sender can get to a server."""

    def __init__(
        self,
        store: Store,
        carrier: Sender,
        tables: Transactions,
        clock: Clock | None = None,
        reaches: Callable[[int], bool] = lambda guild_id: True,
    ) -> None:
        self._clock = clock or Clock()
        self.tasks = Tasks(self._deliver_all, self._clock)
        self.parking = Parking(self._clock, self.tasks.ask)
        self.reaches = reaches
        self.on_clear: Callable[[Address], None] = lambda address: None  # it is owed nothing more
        self._store = store
        self._sender = carrier
        self._tables = tables
        self._gone: set[Address] = set()
        # What piled up in an outage is spaced out, to leave room for the games that are live.
        self._late: set[Address] = set()
        self._backlog = RateLimit(gap=0.1, burst=10)
        # Notices that are dealt with, while the store cannot say so. They must not go twice.
        self._settled: dict[int, tuple[Delivery, Notice | None]] = {}
        self._just_stored: dict[Address, Table] = {}  # saves reading it back for the first notice

    async def resume(self) -> None:
        self.parking.restore(await self._store.parked())
        for address in await self._store.addresses_owed():
            if address not in self.parking:
                self._late.add(address)
                self.tasks.ask(address)

    async def stop(self) -> None:
        self.parking.stop()
        await self.tasks.stop()

    def send(self, change: Committed) -> None:
        """Sends the notices that a change has just stored."""
        before, row = change.before.row, change.row
        # The lobby's message id may be stored meanwhile, and a new reader's profile is not loaded.
        whole = before.snapshot and before.readers == row.readers
        for address in dict.fromkeys(address_of(each, row) for each in change.letters):
            if whole and not self.tasks.is_running(address):
                self._just_stored[address] = change.table
            self.tasks.ask(address)

    def visit(self, channel_id: int) -> None:
        """Tries again whatever is stuck in a channel."""
        self.parking.wake(address := _channel(channel_id))
        if address in self.tasks.failing and not self.tasks.is_running(address):
            self.tasks.ask(address)

    async def flush(self, channel_id: int, seconds: float) -> None:
        """Tries all that a channel is owed, and waits for the outcome, but no longer than that."""
        self.parking.wake(_channel(channel_id))
        await self.tasks.run([_channel(channel_id)], seconds)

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
        self.tasks.ask(_channel(channel_id))

    async def owes(self, channel_id: int) -> bool:
        return await self._store.next_letter(_channel(channel_id)) is not None

    def reaches_venue(self, venue: Venue) -> bool:
        return venue.is_dm or self.reaches(venue.guild_id)

    async def untold(self, row: TableRow) -> set[int]:
        """The players whose ping has not reached the channel, or who cannot reach the bot."""
        if not self.reaches_venue(row.venue):
            return set(row.users)
        owed = await self._store.letters_owed(row.id, _channel(row.channel_id))
        return {user for notice in owed for user in pinged_by(NOTICES.validate_json(notice))}

    async def _deliver_all(self, address: Address) -> None:
        table, failures = self._just_stored.pop(address, None), 0
        if address in self._gone:
            await self._note_gone(address)
            table = None
        if self.parking.bars(address):
            return
        while row := await self._store.next_letter(address):
            if address in self._late and (wait := self._backlog.book(time.monotonic())):
                await asyncio.sleep(wait)
                table, row = None, await self._store.next_letter(address)
                if not row:  # as after its reader has been erased
                    continue
            outcome, notice = self._settled.get(row.id) or await self._deliver(row, table)
            table, failures = None, failures + 1 if outcome is Delivery.TRY_AGAIN else 0
            if outcome is Delivery.PARKED:
                await self._park(row)
                break
            if failures:
                self._late.add(address)
                await asyncio.sleep(pause_after(failures, _FIRST_PAUSE_S))
            else:
                await self._remove(row, outcome, notice)
        else:
            self.parking.leave(address)
            self.on_clear(address)
        self._late.discard(address)

    async def _deliver(self, row: OutboxRow, table: Table | None) -> tuple[Delivery, Notice | None]:
        try:
            if table is None or table.row.id != row.table_id:
                table = await self._tables.load(row.table_id)
            notice = NOTICES.validate_json(row.letter)
            if not (_leads_to(row.address, table, notice) and _is_still_relevant(table, notice)):
                return Delivery.DROPPED, notice
            envelope = Envelope(table, notice, row.nonce, row.id, row.lines_sent)
            return await self._sender.deliver(envelope), notice
        except (Unavailable, MemoryError):  # the machine's fault, which will pass
            raise
        except Exception as error:
            # A notice that can never be made must not hold up those behind it.
            log_failure(log, f"Dropped a message of table {row.table_id}.", error)
            return Delivery.DROPPED, None

    async def _park(self, row: OutboxRow) -> None:
        self.parking.park(row.address, row.guild_id)
        await self._store.park(row.id, self._clock.now())

    async def _remove(self, row: OutboxRow, outcome: Delivery, notice: Notice | None) -> None:
        self._settled[row.id] = outcome, notice
        if outcome is Delivery.GONE:
            await self._note_gone(row.address)
        elif notice and outcome in (Delivery.DMS_CLOSED, Delivery.BARRED):
            await self._tables.change_stored(row.table_id, _unreachable(row.address.id, notice))
        elif outcome is Delivery.LEFT and isinstance(notice, Reminder):
            free = partial(handover.left_server, user_id=notice.user_id)
            await self._tables.change_stored(row.table_id, free)
        await self._store.remove_letter(row.id)
        del self._settled[row.id]
        self.parking.leave(row.address)

    async def _note_gone(self, channel: Address) -> None:
        row = await self._store.table_in(channel.id)
        if row and row.status.is_open:
            note = partial(relocate.note_channel_deleted, channel_id=channel.id)
            await self._tables.change_stored(row.id, note)
        self._gone.discard(channel)
        self.parking.leave(channel)


def _channel(channel_id: int) -> Address:
    return Address(False, channel_id)


def _leads_to(address: Address, table: Table, notice: Notice) -> bool:
    return address.private or (address == address_of(notice, table.row) and not table.row.stranded)


def _is_still_relevant(table: Table, notice: Notice) -> bool:
    """Whether a notice still holds. It may have waited long, while the table went on."""
    if isinstance(notice, Post) and notice.question == "join":
        return table.row.lobby_message_id is not None  # else the lobby was refused, and is undone
    if isinstance(notice, Post) and notice.question in PROMPTS:
        return subject_of(notice.question, notice.seat) in votes.open_questions(table.row)
    if isinstance(notice, WatcherPost):
        return any(watcher.user_id == notice.user_id for watcher in table.row.watchers)
    if isinstance(notice, PrivateNotice) and isinstance(notice.text, PlanStopped):
        number = table.find_seat(notice.user_id)
        return number is not None and plans.stop_of(table, number) == notice.text
    if isinstance(notice, Reminder):
        number = table.find_seat(notice.user_id)
        if number is None or table.row.paused or not table.row.seats[number].present:
            return False
        resting = notice.number > 0 and table.times.resting(notice.user_id)
        return table.row.seats[number].waiting_since == notice.waiting_since and not resting
    return True


def _unreachable(user_id: int, notice: Notice) -> Callable[[Table], Change | None]:
    if isinstance(notice, WatcherPost):
        return lambda table: watchers.unwatch(table, user_id)
    return lambda table: turns.note_closed_dms(table, user_id)
