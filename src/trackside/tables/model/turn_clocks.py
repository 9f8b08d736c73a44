"""The seats' clocks: counted when a table is loaded, and scheduled when it is stored."""

from dataclasses import replace

from trackside.tables.model.hours import Times
from trackside.tables.model.pace import PACES
from trackside.tables.model.pings import held_back_until
from trackside.tables.model.rows import SeatRow, Status, TableRow, TurnClock


def counted(row: TableRow, times: Times) -> TableRow:
    """The row with its clocks counted up to now, so that no later setting changes that time."""

    def count(seat: SeatRow) -> SeatRow:
        if (clock := seat.clock) is None or clock.since >= times.now:
            return seat
        run = 0 if row.paused else times.hours(seat.user_id).counted(clock.since, times.now)
        return replace(seat, clock=TurnClock(times.now, clock.used + run, clock.reminders))

    return replace(row, seats=tuple(map(count, row.seats)))


def scheduled(row: TableRow, times: Times) -> TableRow:
    """The row with a clock for each person who is to move, and the time when it is next due."""
    pace = PACES[row.pace]
    if row.status is Status.LOBBY:
        since = times.now if row.idle_since is None else row.idle_since
        idle = pace.lobby_life if row.is_warned or row.venue.is_dm else pace.lobby_warning
        return replace(row, idle_since=since, due_at=times.hours(None).after(since, idle))

    seats = tuple(
        replace(seat, clock=(seat.clock or TurnClock(times.now)) if _timed(row, seat) else None)
        for seat in row.seats
    )
    alarms = [
        _reaching(seat, seat.clock, mark, times)
        for seat in seats
        if seat.clock and not row.paused and (mark := pace.next_mark(seat.clock.reminders))
    ]
    alarms += [
        times.hours(seat.user_id).after(max(until, times.now), 0)
        for seat in seats
        if not row.paused and (until := held_back_until(seat))
    ]
    return replace(row, seats=seats, due_at=min(alarms, default=None))


def deadline(row: TableRow, seat: SeatRow, times: Times) -> float | None:
    limit = PACES[row.pace].limit
    if limit is None or seat.clock is None or row.paused:
        return None
    return _reaching(seat, seat.clock, limit, times)


def _timed(row: TableRow, seat: SeatRow) -> bool:
    """Whether the seat keeps people waiting. A practice game has neither clock nor reminder."""
    return seat.present and seat.waiting_since is not None and not row.venue.is_dm


def _reaching(seat: SeatRow, clock: TurnClock, mark: float, times: Times) -> float:
    return times.hours(seat.user_id).after(clock.since, mark - clock.used)
