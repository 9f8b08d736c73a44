"""A computer's turn, thought out while its table stays free for everybody else."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from random import Random

from trackside.engine.game import Move, Seat, State, Step
from trackside.games.match_spec import MatchSpec
from trackside.support.executor import Lane, in_thread
from trackside.support.failures import log_failure
from trackside.support.workers.pool import Priority, Workers
from trackside.tables.model.codec import private_json
from trackside.tables.model.rows import TableRow
from trackside.tables.model.table import Table
from trackside.tables.runtime.computer_job import think

log = logging.getLogger(__name__)

_TIMEOUT_S = 30  # seconds: some fifty times the slowest level's usual move
_NICENESS = 10  # on a busy machine, answering people comes first
_MIN_REST_S = 0.25  # after a move at a deserted table, while others wait
_REST_FACTOR = 4  # times as long as that move took


class Computers:
    def __init__(self, size: int) -> None:
        self.workers = Workers(size, _TIMEOUT_S, _NICENESS)
        self._deserted: dict[int, asyncio.Event] = {}  # a queue of tables, whose first may move

    @asynccontextmanager
    async def turn_at(self, row: TableRow) -> AsyncIterator[None]:
        """Holds a move back if no person is present. Such tables share a fifth of the time."""
        if not _is_deserted(row):
            yield
            return
        queue = self._deserted
        queue[row.id] = called = asyncio.Event()
        try:
            if len(queue) > 1:
                await called.wait()
            began = time.monotonic()
            yield
            if len(queue) > 1 and next(iter(queue)) == row.id:
                await asyncio.sleep(max(_MIN_REST_S, _REST_FACTOR * (time.monotonic() - began)))
        finally:
            del queue[row.id]
            if queue:
                next(iter(queue.values())).set()

    def note_change(self, row: TableRow) -> None:
        """Lets a table out of the queue of deserted ones, if a person has come back to it."""
        if row.id in self._deserted and not _is_deserted(row):
            self._deserted[row.id].set()

    async def step(self, table: Table, seat: Seat, seed: int) -> Step[State, Move]:
        """The seat's move and what comes of it. The weakest level stands in for one that fails."""
        level = table.row.seats[seat].level or ""
        weakest = next(iter(table.map.game.levels), level)
        view = await in_thread(Lane.QUICK, table.private_view, seat)
        match = table.match
        if level != weakest:
            try:
                job = partial(
                    think, MatchSpec.of(match), level, private_json(match.rules, view), seed
                )
                priority = Priority.NORMAL if _is_deserted(table.row) else Priority.HIGH
                move = await self.workers.run(job, priority)
                return await in_thread(Lane.QUICK, match.rules.apply, table.state, seat, move)
            except Exception as error:
                what = f"At table {table.row.id}, `{weakest}` plays a turn for `{level}`."
                log_failure(log, what, error)
        move = await asyncio.to_thread(match.computer_move, weakest, view, Random(seed))
        return await in_thread(Lane.QUICK, match.rules.apply, table.state, seat, move)


def _is_deserted(row: TableRow) -> bool:
    return not any(seat.present for seat in row.seats)
