"""The life of the tables: opening and closing them, and all that happens without a request."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Self

from trackside.games.catalog import Catalog
from trackside.support.clock import Clock
from trackside.support.failures import log_failure
from trackside.support.tasks import Tasks
from trackside.tables.changes import plans, timeouts, turns
from trackside.tables.model.hours import Times
from trackside.tables.model.rows import Status, TableRow, Venue
from trackside.tables.model.table import Committed, Table
from trackside.tables.model.updates import GameEnded, TableChanged, Update
from trackside.tables.runtime.computers import Computers
from trackside.tables.runtime.delivery import Sender, SentMessages, SentPosts
from trackside.tables.runtime.director import Director
from trackside.tables.runtime.outbox import Outbox
from trackside.tables.runtime.reviews import Reviews
from trackside.tables.runtime.scheduler import Scheduler
from trackside.tables.runtime.transactions import Transactions
from trackside.tables.store.store import Store

log = logging.getLogger(__name__)


def secret_seed() -> int:
    return secrets.randbits(128)


class Runtime:
    """Follows each stored change with its notices, its timeouts and its computers' moves."""

    def __init__(
        self,
        store: Store,
        catalog: Catalog,
        seeds: Callable[[], int] = secret_seed,
        workers: int | None = None,
        clock: Clock | None = None,
    ) -> None:
        self.catalog = catalog
        self.seeds = seeds
        self.clock = clock or Clock()
        self.computers = Computers(workers or 1)
        self.reviews = Reviews(store, self.computers.workers)
        self.scheduler = Scheduler(store.alarms, self.clock, self._handle_due)
        self.sent_messages: SentMessages = store
        self.sent_posts: SentPosts = store.posts
        self._store = store
        self._transactions = Transactions(store, catalog, self._times, self._follow_up)
        self.director = Director(store, self._transactions, catalog, self.clock, seeds)
        self._thinking = Tasks(self._move_by_itself, self.clock)
        self._outbox: Outbox | None = None  # while a front end delivers
        self._listeners: dict[object, Callable[[Update], None]] = {}

    @classmethod
    async def open(
        cls,
        path: Path,
        catalog: Catalog,
        seeds: Callable[[], int] = secret_seed,
        workers: int | None = None,
        clock: Clock | None = None,
    ) -> Self:
        return cls(await Store.open(path), catalog, seeds, workers, clock)

    async def resume(self) -> None:
        """Starts the clocks, and the computers' turns that the last run left undone."""
        await self.scheduler.start()
        await self.resume_computers()

    async def resume_computers(self) -> None:
        """Starts any computer's turn that is owed, as when a request was cancelled as it ended."""
        for table_id in await self._store.tables_awaiting_computers():
            self._thinking.ask(table_id)

    def start_delivery(
        self, sender: Sender, reaches: Callable[[int], bool] = lambda guild_id: True
    ) -> Outbox:
        """Sends new notices from now on. The outbox's `resume` sends those that are owed."""
        self._outbox = Outbox(self._store, sender, self._transactions, self.clock, reaches)
        return self._outbox

    async def finish_delivery(self, seconds: float) -> None:
        """Waits for the notices that are under way, but no longer than that."""
        if self._outbox:
            await self._outbox.tasks.finish(seconds)

    async def stop_delivery(self) -> None:
        """Leaves notices in the store until delivery starts again. Nobody times out meanwhile."""
        outbox, self._outbox = self._outbox, None
        if outbox:
            await outbox.stop()

    def subscribe(self, listener: Callable[[Update], None]) -> Callable[[], object]:
        """Calls a listener after each stored change, until the returned function is called.

        It must not block. It hears nothing of changes that were made before it subscribed.
        """
        key = object()
        self._listeners[key] = listener
        return lambda: self._listeners.pop(key, None)

    def reaches(self, row: TableRow) -> bool:
        """Whether notices can get to a table's venue."""
        return self._reaches(row.venue)

    def _reaches(self, venue: Venue) -> bool:
        return self._outbox is not None and self._outbox.reaches_venue(venue)

    async def retry_stuck(self, venue: Venue) -> None:
        """Tries a venue's unsent notices and failed computer's move again, as somebody is there."""
        if self._outbox:
            self._outbox.visit(venue.channel_id)
        if self._thinking.failing:
            table_id = await self._store.table_id_in(venue.channel_id)
            if table_id is not None and table_id in self._thinking.failing:
                self._thinking.ask(table_id)

    async def settle(self) -> None:
        """Returns once no timeout, no computer's move and no notice is under way."""
        kinds = self.scheduler.tasks, self._thinking, self._outbox and self._outbox.tasks
        while tasks := [
            task for kind in (*kinds, self.director.tasks) if kind for task in kind.tasks
        ]:
            await asyncio.wait(tasks)

    async def stand_down(self) -> None:
        """Stops the clocks and the computers. Notices are still delivered."""
        await self.scheduler.stop()
        await self.director.stop()
        await self._thinking.stop()

    async def close(self) -> None:
        await self.stand_down()
        await self.reviews.close()  # and with it the workers, which the computers share
        await self.stop_delivery()
        await self._store.close()

    def _times(self) -> Times:
        return Times(self.clock.now(), outages=self.scheduler.outages())

    def _follow_up(self, change: Committed) -> None:
        row = change.row
        if self._outbox:
            self._outbox.send(change)
        self.computers.note_change(row)
        if row.moves_by_itself:
            self._thinking.ask(row.id)
        self.scheduler.expect(row.due_at)
        self.director.follow(change)
        self._publish(TableChanged(change.table))
        if change.before.row.status is Status.PLAYING and not row.status.is_open:
            self._publish(GameEnded(change.table))

    def _publish(self, update: Update) -> None:
        for listener in [*self._listeners.values()]:
            try:
                listener(update)
            except Exception as error:  # the change is stored, so its caller must hear that it is
                log_failure(log, "A listener to the tables failed.", error)

    async def _move_by_itself(self, table_id: int) -> None:
        """Plays one move of a plan or a computer. It runs again after each commit that needs it."""
        if row := await self._store.table(table_id):  # unless erased with its only player
            async with self.computers.turn_at(row):
                await self._make_move(await self._transactions.table_of(row))

    async def _make_move(self, seen: Table) -> None:
        tables, table_id = self._transactions, seen.row.id
        if seen.row.plan_to_follow is not None:
            await tables.change_stored(table_id, plans.follow)
        elif (seat := seen.row.computer_to_move) is not None:
            step = await self.computers.step(seen, seat, self.seeds())  # without the lock
            await tables.change_stored(
                table_id, lambda table: turns.play_computer(table, seat, step, seen.row.version)
            )

    async def _handle_due(self, table_id: int) -> None:
        if (row := await self._store.table(table_id)) is None:  # a lobby was discarded meanwhile
            return
        untold = await self._outbox.untold(row) if self._outbox else row.users
        await self._transactions.change_stored(table_id, lambda t: timeouts.handle_due(t, untold))
