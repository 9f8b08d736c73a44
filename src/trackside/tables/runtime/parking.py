"""The channels that refuse our posts, and when each may be tried again.

Discord bans an address after 10,000 refused requests in ten minutes. However many channels are
parked, and however often they are woken, they get one try a second between them.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf

from trackside.support.clock import Clock, Timer
from trackside.support.rate_limit import RateLimit
from trackside.tables.model.hours import HOUR, MINUTE
from trackside.tables.model.rows import Address, Parked

_MIN_PAUSE_S = 5
_MAX_PAUSE_S = 6 * HOUR
_PAUSE_IN_DOUBT = MINUTE


@dataclass(slots=True)
class _Parked:
    guild_id: int
    since: float
    tried_at: float = 0
    due_at: float = inf
    passes: int = 0  # tries that it has been granted, and has not yet failed

    def note_try(self, now: float) -> None:
        """Schedules the next try. The pause is the time parked so far, so it outlasts a restart."""
        self.tried_at = now
        self.due_at = now + min(max(now - self.since, _MIN_PAUSE_S), _MAX_PAUSE_S)


class Parking:
    def __init__(self, clock: Clock, try_again: Callable[[Address], None]) -> None:
        self._clock = clock
        self._try_again = try_again
        self._parked: dict[Address, _Parked] = {}
        self._woken: dict[Address, None] = {}  # a queue without repeats
        self._tries = RateLimit(gap=1, burst=10)
        self._unprompted = RateLimit(gap=2)  # which leaves room for those that are woken
        self._timer: Timer | None = None
        self._due_at = inf  # no entry is due before
        self._stopped = False

    def __contains__(self, address: Address) -> bool:
        return address in self._parked

    def bars(self, address: Address) -> bool:
        return address in self._parked and not self._parked[address].passes

    def channels_in(self, guild_id: int) -> list[int]:
        entries = self._parked.items()
        return [at.id for at, entry in entries if entry.guild_id == guild_id and not at.private]

    def restore(self, parked: Iterable[Parked]) -> None:
        for address, guild_id, since, tried_at in parked:
            self._parked[address] = _Parked(guild_id, since)
            self._note_try(address, tried_at)
        self._admit()

    def park(self, address: Address, guild_id: int) -> None:
        now = self._clock.now()
        entry = self._parked.setdefault(address, _Parked(guild_id, now))
        entry.passes = max(0, entry.passes - 1)
        self._note_try(address, now)
        self._admit()

    def leave(self, address: Address) -> None:
        if self._parked.pop(address, None):
            self._woken.pop(address, None)
            if not self._parked:
                self._due_at = inf
                self._admit()

    def wake(self, address: Address) -> None:
        """Tries an address again as soon as the rate allows, as the cause seems to be gone."""
        if address in self._parked and address not in self._woken:
            self._woken[address] = None
            self._admit()

    def hasten(self, address: Address) -> None:
        """Tries an address again within a minute, as the cause may be gone."""
        entry = self._parked.get(address)
        if entry and entry.tried_at + _PAUSE_IN_DOUBT < entry.due_at:
            entry.due_at = entry.tried_at + _PAUSE_IN_DOUBT
            self._due_at = min(self._due_at, entry.due_at)
            self._admit()

    def stop(self) -> None:
        self._stopped = True
        self._admit()

    def _note_try(self, address: Address, now: float) -> None:
        entry = self._parked[address]
        entry.note_try(now)
        self._due_at = min(self._due_at, entry.due_at)

    def _admit(self) -> None:
        """Grants the tries that are due, and sets the one timer for the next."""
        if self._timer:
            self._timer.cancel()
        if self._stopped:
            return
        now = self._clock.now()
        if self._due_at <= now and not self._unprompted.wait(now):
            self._wake_longest_due(now)
        while self._woken and not self._tries.wait(now):
            self._tries.book(now)
            del self._woken[address := next(iter(self._woken))]
            entry = self._parked[address]
            entry.passes = min(entry.passes + 1, 2)  # one may be under way, and too early
            self._note_try(address, now)
            self._try_again(address)
        wait = max(self._due_at - now, self._unprompted.wait(now))
        if self._woken:
            wait = min(wait, self._tries.wait(now))
        if wait < inf:
            self._timer = self._clock.call_later(wait, self._admit)

    def _wake_longest_due(self, now: float) -> None:
        address, entry = min(self._parked.items(), key=lambda each: each[1].due_at)
        self._due_at = entry.due_at
        if entry.due_at <= now:
            self._unprompted.book(now)
            entry.due_at = inf
            self._woken[address] = None
