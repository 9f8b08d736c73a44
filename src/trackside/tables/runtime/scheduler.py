"""The scheduler: one timer for all reminders and timeouts, which also notes the bot's outages."""

import logging
from collections.abc import Awaitable, Callable
from math import inf

from trackside.support.clock import Clock, Timer
from trackside.support.failures import Unavailable, log_failure
from trackside.support.tasks import Tasks
from trackside.tables.model.hours import DAY, HOUR, MINUTE, Span
from trackside.tables.store.schedule import ScheduleStore

log = logging.getLogger(__name__)

_HEARTBEAT_S = HOUR  # after a crash, players are given up to this much more than the outage
_MIN_OUTAGE_S = MINUTE  # a sleep of the machine's, or a timer's lateness, that is no outage
_OUTAGES_KEPT_S = 60 * DAY


class Scheduler:
    def __init__(
        self, store: ScheduleStore, clock: Clock, ring: Callable[[int], Awaitable[None]]
    ) -> None:
        self.tasks = Tasks(self._tick)
        self._store = store
        self._clock = clock
        self._handle_due = ring
        self._outages: list[Span] = []
        self._up_at = clock.now()  # when the bot was last known to be within reach
        self._noted_at = -inf
        self._asleep = clock.asleep()  # at that time
        self._down = False  # since `_up_at`, and not yet noted
        self._started = False
        self._standing = False
        self._timer: Timer | None = None
        self._wake_at = inf

    async def start(self) -> None:
        for began, ended in await self._store.outages():
            if ended is None:
                self._up_at, self._down = began, True
            else:
                self._outages.append((began, ended))
        self._started = True
        self.tasks.ask("clocks")

    async def stop(self) -> None:
        running, self._started = self._started, False
        await self.tasks.stop()
        if running and not self._is_down():
            try:
                await self._note_up()
            except Exception as error:
                log_failure(log, "The time of stopping could not be stored.", error)
        self._arm(inf)

    def stand(self) -> None:
        """Stops every clock until `go`, as players cannot reach the bot."""
        if not self._is_down():
            self._up_at = self._clock.now()
        self._down = self._standing = True

    def go(self) -> None:
        self._standing = False
        self.tasks.ask("clocks")

    def outages(self) -> tuple[Span, ...]:
        ongoing = [(self._up_at, self._clock.now())] if self._is_down() else []
        return (*self._outages, *ongoing)

    def expect(self, due_at: float | None) -> None:
        if due_at is not None and due_at < self._wake_at:
            self._arm(due_at)

    def _is_down(self) -> bool:
        lost = self._clock.now() - self._wake_at, self._clock.asleep() - self._asleep
        return self._down or max(lost) > _MIN_OUTAGE_S

    def _arm(self, when: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._wake_at = None, inf
        if self._started and not self._standing and when < inf:
            now = self._clock.now()
            self._wake_at = max(now, when)
            self._timer = self._clock.call_later(
                self._wake_at - now, lambda: self.tasks.ask("clocks")
            )

    async def _tick(self, _: str) -> None:
        self._down = self._is_down()
        self._arm(inf)
        if self._standing or not self._started:
            return
        try:
            if self._down or self._clock.now() >= self._noted_at + _HEARTBEAT_S:
                await self._note_up()
            due_at = await self._run_due()
        except Exception as error:
            # Most likely the disk, and then nobody can move either.
            log_failure(log, "The clocks stand until the database works again.", error)
            self._down = True
            self.expect(self._clock.now() + MINUTE)
        else:
            self.expect(
                min(due_at, self._noted_at + _HEARTBEAT_S, self._clock.now() + _HEARTBEAT_S)
            )

    async def _note_up(self) -> None:
        now = self._clock.now()
        await self._store.note_up(now, self._up_at if self._down else None, now - _OUTAGES_KEPT_S)
        self._outages = [span for span in self.outages() if span[1] >= now - _OUTAGES_KEPT_S]
        self._up_at = self._noted_at = now
        self._down, self._asleep = self._standing, self._clock.asleep()

    async def _run_due(self) -> float:
        """Deals with every table that is due, and returns the time at which the next will be."""
        while not self._standing and (first := await self._store.first_due()):
            due_at, table_id = first
            if due_at > self._clock.now():
                return due_at
            try:
                await self._handle_due(table_id)
            except Unavailable:
                raise
            except Exception as error:
                await self._store.postpone(table_id, self._clock.now() + HOUR)
                log_failure(log, f"The clocks of table {table_id} wait for an hour.", error)
        return inf
