"""The review and the GIF of a game that is over. A review is worked out once, and then kept."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar
from zlib import crc32

from trackside.engine.game import Seat
from trackside.engine.record import Record
from trackside.engine.refusal import Refusal, no_review
from trackside.engine.user_action import Phrase, UserAction
from trackside.games.gif import gif_job
from trackside.games.match_spec import MatchSpec
from trackside.renderer.chart import Moment
from trackside.support.failures import log_failure
from trackside.support.workers.pool import Priority, WorkerFailure, Workers
from trackside.tables.model.codec import decode, encode
from trackside.tables.model.table import Table
from trackside.tables.runtime import review_jobs
from trackside.tables.store.store import Store

T = TypeVar("T")
Places = frozenset[int] | None  # in a record, of some of a seat's moves; None for all

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Progress:
    moments: tuple[Moment, ...]


@dataclass(frozen=True, slots=True)
class Verdict:
    lessons: tuple[review_jobs.JudgedTurn, ...]  # the costliest first
    judged: int
    unjudged: int  # turns on which the computer failed


class Reviews:
    def __init__(self, store: Store, workers: Workers) -> None:
        self._store = store
        self.workers = workers
        self._under_way: dict[tuple[int, str], asyncio.Task[Any]] = {}

    async def close(self) -> None:
        tasks = list(self._under_way.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self.workers.close()

    async def progress(self, table: Table) -> Progress:
        async def work(spec: MatchSpec, record: Record) -> Progress:
            return Progress(await self._run(partial(review_jobs.progress, spec, record)))

        return await self._once(table, "progress", Progress, work)

    async def has_verdict(self, table: Table, seat: Seat, moves: Places = None) -> bool:
        return await self._store.review(table.row.id, _part(seat, moves)) is not None

    async def verdict(self, table: Table, seat: Seat, moves: Places = None) -> Verdict:
        judge = partial(self._judge, seat, moves)
        return await self._once(table, _part(seat, moves), Verdict, judge)

    async def film(self, table: Table) -> bytes:
        """The game as an animated GIF. It is not kept, as it is large and shows names."""

        async def work() -> bytes:
            record = await self.record(table)
            spec, names, colours = MatchSpec.of(table.match), table.names, table.colours
            job = partial(gif_job, spec, names, colours, record, usernames=table.usernames)
            try:
                return await self._run(job, Priority.LOW)
            except WorkerFailure as failure:
                log_failure(log, f"The GIF of table {table.row.id} failed.", failure)
                remedy = "Try again. If it fails again, tell whoever runs the bot."
                raise Refusal("no-film", "I could not finish the GIF.", remedy) from None

        return await self._shared(table, f"film of {table.names} {table.usernames}", work)

    async def _judge(self, seat: Seat, moves: Places, spec: MatchSpec, record: Record) -> Verdict:
        lessons, unjudged = [], 0
        # A turn at a time, so that several reviews take turns at the workers.
        for turn in await self._run(partial(review_jobs.turns_of, spec, record, seat)):
            if moves is not None and turn.move not in moves:
                continue
            try:
                lessons.append(await self._run(partial(review_jobs.judge, spec, turn)))
            except WorkerFailure as failure:
                if unjudged:  # one may be a fault in that position; more is a broken review
                    raise
                unjudged += 1
                log_failure(log, f"A review leaves out move {turn.move + 1}.", failure)
        return Verdict(review_jobs.costliest(lessons), len(lessons), unjudged)

    async def record(self, table: Table) -> Record:
        return table.match.record(table.state, await self._store.moves(table.row.id))

    async def _run(self, job: Callable[[], T], priority: Priority = Priority.NORMAL) -> T:
        try:
            return await self.workers.run(job, priority)
        except WorkerFailure:  # what is found is kept for good, so it is worth a second try
            return await self.workers.run(job, priority)

    async def _once(
        self,
        table: Table,
        part: str,
        kind: type[T],
        work: Callable[[MatchSpec, Record], Awaitable[T]],
    ) -> T:
        return await self._shared(table, part, partial(self._cached, table, part, kind, work))

    async def _shared(
        self, table: Table, part: str, work: Callable[[], Coroutine[Any, Any, T]]
    ) -> T:
        key = table.row.id, part
        if key not in self._under_way:
            self._under_way[key] = asyncio.create_task(work())
            self._under_way[key].add_done_callback(lambda _: self._under_way.pop(key))
        found: T = await asyncio.shield(self._under_way[key])
        return found

    async def _cached(
        self,
        table: Table,
        part: str,
        kind: type[T],
        work: Callable[[MatchSpec, Record], Awaitable[T]],
    ) -> T:
        if not table.loads:
            why = "This game cannot be reviewed: it is damaged, or from another release."
            raise Refusal("no-review", why, "Its record is attached to its last post.")
        if not table.match.reviewable:
            raise no_review(table.map.game.title)
        if (stored := await self._store.review(table.row.id, part)) is not None:
            kept: T = decode(kind, stored)
            return kept
        try:
            found = await work(MatchSpec.of(table.match), await self.record(table))
        except WorkerFailure as failure:
            log_failure(log, f"The review of table {table.row.id} failed.", failure)
            remedy = Phrase(
                "Press {} again. If it fails again, tell whoever runs the bot.", UserAction.REVIEW
            )
            raise Refusal("no-review", "I could not finish the review.", remedy) from None
        await self._store.save_review(table.row.id, part, encode(kind, found))
        return found


def _part(seat: Seat, moves: Places) -> str:
    """The key under which a verdict is stored."""
    some = "" if moves is None else f" moves {crc32(repr(sorted(moves)).encode()):x}"
    return f"seat {seat}{some}"
