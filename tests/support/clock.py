"""A clock that moves only when a test says so."""

from dataclasses import dataclass
from datetime import UTC, datetime

MINUTE, HOUR, DAY = 60, 3600, 86400


def utc(*moment):
    return datetime(*moment, tzinfo=UTC).timestamp()


@dataclass(eq=False)
class Timer:
    when: float
    callback: object
    timers: list

    def cancel(self):
        if self in self.timers:
            self.timers.remove(self)


class ManualClock:
    def __init__(self):
        self.time = utc(2026, 3, 2, 12)  # a Monday, before the clocks of America and Europe change
        self.timers = []
        self.slept = 0

    def now(self):
        return self.time

    def asleep(self):
        return self.slept

    def call_later(self, seconds, callback):
        self.timers.append(Timer(self.time + seconds, callback, self.timers))
        return self.timers[-1]

    async def advance(self, seconds, settle):
        """Fires each timer at its time, and lets its work finish before the next."""
        until = self.time + seconds
        await settle()
        while self.timers and (first := min(self.timers, key=lambda t: t.when)).when <= until:
            self.time = max(self.time, first.when)
            first.cancel()
            first.callback()
            await settle()
        self.time = until
