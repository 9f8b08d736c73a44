"""Working through the outbox: a task for each channel or DM, and its letters in order."""

import asyncio
import logging
from collections.abc import Callable
from typing import Protocol

from trackside.bot.store.rows import Address, OutboxRow
from trackside.bot.store.store import Store
from trackside.bot.tables import turns, watchers
from trackside.bot.tables.errands import Errands
from trackside.bot.tables.failures import log_failure
from trackside.bot.tables.letters import LETTERS, Letter, Reminder, Report
from trackside.bot.tables.mail import Carrier, Envelope, Fate
from trackside.bot.tables.table import Change, Table

log = logging.getLogger(__name__)

_FIRST_PAUSE = 1
_LONGEST_PAUSE = 300


class _Tables(Protocol):
    async def load(self, table_id: int) -> Table: ...

    async def change_stored(
        self, table_id: int, decide: Callable[[Table], Change | None]
    ) -> None: ...


class Courier:
    def __init__(self, store: Store, carrier: Carrier, tables: _Tables) -> None:
        self.errands = Errands(self._deliver_all)
        self._store = store
        self._carrier = carrier
        self._tables = tables

    async def _deliver_all(self, address: Address) -> None:
        pause = _FIRST_PAUSE
        while row := await self._store.next_letter(address):
            fate, letter = await self._deliver(row)
            if fate is Fate.PARKED:
                return
            if fate is Fate.TRY_AGAIN:
                await asyncio.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)
                continue
            if letter and fate in (Fate.DMS_CLOSED, Fate.BARRED):
                await self._tables.change_stored(row.table_id, _unreachable(address.id, letter))
            await self._store.remove_letter(row.id)
            pause = _FIRST_PAUSE

    async def _deliver(self, row: OutboxRow) -> tuple[Fate, Letter | None]:
        table = await self._tables.load(row.table_id)
        try:
            letter = LETTERS.validate_json(row.letter)
            if not _called_for(table, letter):
                return Fate.DROPPED, letter
            return await self._carrier.deliver(Envelope(table, letter, row.nonce)), letter
        except Exception as error:
            # A letter that can never be made must not hold up those behind it.
            log_failure(log, f"Dropped a message of table {row.table_id}.", error)
            return Fate.DROPPED, None


def _called_for(table: Table, letter: Letter) -> bool:
    """A letter may have waited long, and the table has gone on."""
    if isinstance(letter, Report):
        return any(watcher.user_id == letter.user_id for watcher in table.row.watchers)
    if isinstance(letter, Reminder):
        number = table.find_seat(letter.user_id)
        if number is None or table.row.paused or not table.row.seats[number].present:
            return False
        resting = letter.number > 0 and table.times.resting(letter.user_id)
        return table.row.seats[number].waiting_since == letter.waiting_since and not resting
    return True


def _unreachable(user_id: int, letter: Letter) -> Callable[[Table], Change | None]:
    if isinstance(letter, Report):
        return lambda table: watchers.unwatch(table, user_id)
    return lambda table: turns.note_closed_dms(table, user_id)
