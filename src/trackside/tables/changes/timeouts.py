"""Reminders and timeouts: deciding that one is due, and closing a lobby that has stood idle."""

from collections.abc import Collection
from dataclasses import replace

from trackside.engine.game import Seat
from trackside.tables.changes import handover, lobby
from trackside.tables.changes.posts import announce
from trackside.tables.model import facts
from trackside.tables.model.notices import LobbyNotice, Reminder
from trackside.tables.model.pace import MAX_MISSED, PACES
from trackside.tables.model.pings import held_back_until, may_ping, with_ping
from trackside.tables.model.rows import Status, TurnClock
from trackside.tables.model.table import Change, Table

_SLACK = 0.5  # seconds; sums of floats fall a little short


def handle_due(table: Table, untold: Collection[int]) -> Change:
    """Reminds or times out the first seat that is due. The `untold` have not had their ping."""
    row, times, pace = table.row, table.times, PACES[table.row.pace]
    if row.status is Status.LOBBY:
        since = times.now if row.idle_since is None else row.idle_since
        idle = times.hours(None).counted(since, times.now) + _SLACK
        if idle >= pace.lobby_life:
            return Change(replace(row, status=Status.ENDED), (LobbyNotice(),))
        if idle >= pace.lobby_warning and not (row.is_warned or row.venue.is_dm):
            return lobby.warn(row, closes_at=times.hours(None).after(since, pace.lobby_life))

    for number, seat in enumerate(row.seats):
        clock = seat.clock
        if clock is None or row.paused or times.hours(seat.user_id).stands_at(times.now):
            continue
        if (until := held_back_until(seat)) and until <= times.now + _SLACK:
            return _ping_late(table, number)
        reminders = sum(clock.used + _SLACK >= mark for mark in pace.reminders)
        out_of_time = pace.limit is not None and clock.used + _SLACK >= pace.limit
        if not out_of_time and reminders <= clock.reminders:
            continue
        if seat.user_id in untold or not table.loads:  # they cannot play, so it is not their fault
            return Change(table.with_seat(number, replace(seat, clock=TurnClock(times.now))))
        if out_of_time and held_back_until(seat):  # nobody times out without having been told
            restarted = table.with_seat(number, replace(seat, clock=TurnClock(times.now)))
            return _ping_late(table.having(restarted), number)
        if out_of_time:
            return _time_out(table, number)
        return _remind(table, number, replace(clock, reminders=reminders))
    return Change(row)


def _ping_late(table: Table, number: Seat) -> Change:
    seat = replace(with_ping(table.row.seats[number], "turn", table.times.now), pinged=True)
    notice = Reminder(seat.user_id or 0, seat.waiting_since or 0, 0, table.is_told_by_dm(seat))
    return Change(table.with_seat(number, seat), (notice,))


def _remind(table: Table, number: Seat, clock: TurnClock) -> Change:
    seat, now = replace(table.row.seats[number], clock=clock), table.times.now
    if not may_ping(seat, "reminder", now):  # undoing has begun their turn again and again
        return Change(table.with_seat(number, seat))
    private = table.is_told_by_dm(seat)
    reminder = Reminder(seat.user_id or 0, seat.waiting_since or 0, clock.reminders, private)
    return Change(table.with_seat(number, with_ping(seat, "reminder", now)), (reminder,))


def _time_out(table: Table, number: Seat) -> Change:
    seat, who = table.row.seats[number], table.holder(number)
    if seat.missed + 1 >= MAX_MISSED:
        return handover.keep_for(table, number, facts.TimedOut(who, for_good=True))
    stood_in = replace(seat, level=table.stand_in, missed=seat.missed + 1, plan_due=False)
    line = facts.TimedOut(who)
    change = announce(table.having(table.with_seat(number, stood_in)), line)
    return replace(change, remarks=(table.remark("timeout", number),))
