"""When a player's clock runs: not in their quiet hours or vacation, nor while the bot is down."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from heapq import merge
from math import inf
from zoneinfo import ZoneInfo

from trackside.tables.model.rows import Profile

MINUTE, HOUR, DAY = 60, 3600, 86400

Span = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Hours:
    profile: Profile
    outages: Sequence[Span] = ()  # in order

    def counted(self, start: float, end: float) -> float:
        """For how many seconds the clock runs between two times."""
        total = 0.0
        for began, ended in self._running(start):
            if began >= end:
                break
            total += min(ended, end) - began
        return total

    def after(self, start: float, seconds: float) -> float:
        """The first time at which the clock has run for that long, and is running."""
        left = max(0, seconds)
        for began, ended in self._running(start):
            if left < ended - began:
                break
            left -= ended - began
        return began + left

    def stands_at(self, moment: float) -> bool:
        return self.after(moment, 0) > moment

    def _running(self, start: float) -> Iterator[Span]:
        # Clocks are counted up to the moment a vacation is booked, so its start does not matter.
        at = max(start, self.profile.vacation_until)
        for began, ended in merge(self.outages, self._quiet(at)):
            if began > at:
                yield at, began
            at = max(at, ended)
        yield at, inf

    def _quiet(self, start: float) -> Iterator[Span]:
        if self.profile.quiet is None:
            return
        (begins, ends), zone = self.profile.quiet, tzinfo_of(self.profile.zone)
        day = datetime.fromtimestamp(start, zone).date() - timedelta(1)
        while True:
            last_day = day + timedelta(ends <= begins)
            yield min(_readings(day, begins, zone)), max(_readings(last_day, ends, zone))
            day += timedelta(1)


def tzinfo_of(zone: str) -> tzinfo:
    """The rules of a stored zone. The database has no names for offsets such as `UTC+05:30`."""
    if zone.startswith(("UTC+", "UTC-")):
        return datetime.strptime(zone, "UTC%z").tzinfo or UTC
    return ZoneInfo(zone)


def _readings(day: date, minute: int, zone: tzinfo) -> list[float]:
    """Both moments that a time of day can mean on the night that clocks change."""
    hour, minute = divmod(minute, 60)
    return [datetime.combine(day, time(hour, minute, fold=f), zone).timestamp() for f in (0, 1)]


@dataclass(frozen=True, slots=True)
class Times:
    """The moment at which a table was loaded, and all that its clocks depend on."""

    now: float = 0
    profiles: Mapping[int, Profile] = field(default_factory=dict)
    outages: Sequence[Span] = ()

    def profile(self, user_id: int | None) -> Profile:
        return self.profiles.get(user_id or 0) or Profile()

    def hours(self, user_id: int | None) -> Hours:
        return Hours(self.profile(user_id), self.outages)

    def resting(self, user_id: int) -> bool:
        """Whether a user is in their quiet hours, or on vacation."""
        return Hours(self.profile(user_id)).stands_at(self.now)
