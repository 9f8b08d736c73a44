"""Seats changing hands in a running game, between people and computers."""

from dataclasses import replace

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.tables.changes import lobby, turns, votes
from trackside.tables.changes.posts import announce, hands
from trackside.tables.model import facts
from trackside.tables.model.facts import Line
from trackside.tables.model.notices import Post
from trackside.tables.model.pace import MAX_MISSED
from trackside.tables.model.receipts import Done
from trackside.tables.model.rows import Departure, Motion, RemarkKind, SeatRow, Status, TableRow
from trackside.tables.model.table import Caller, Change, Table


def seat_to_resign(table: Table, caller: Caller) -> Seat:
    table.check_open()
    number = table.seat_of(caller)
    if table.row.status is Status.LOBBY:
        raise Refusal(
            "not-started",
            "The game has not begun.",
            Phrase("{} gives up your seat.", UserAction.LEAVE),
        )
    return number


def resign(table: Table, caller: Caller) -> Change:
    number = seat_to_resign(table, caller)
    change = forfeit(table, number, facts.Resigned(table.holder(number)), "resign")
    return replace(change, told=Done.RESIGNED)


def left_server(table: Table, user_id: int) -> Change | None:
    """Frees the seat of somebody who has left the server, and any role as host."""
    number = table.find_seat(user_id)
    if not table.row.status.is_open:
        return None
    if number is None:
        return remove_host(table, left_server=True) if user_id == table.row.seatless_host else None
    if table.row.status is Status.LOBBY:
        return lobby.remove(table, user_id, left_server=True)
    if not table.loads:  # no computer could take the seat
        return None
    change = forfeit(table, number, facts.LeftServer(table.holder(number)), "left")
    if not change.row.users or table.row.terms.tournament_id:
        return change
    offer = Post((facts.SeatVacant(table.holder(number)),), question="offer", seat=number)
    row = votes.with_motion(change.row, Motion("offer", number))
    return replace(change, row=row, letters=(offer, *change.letters))


def remove_host(table: Table, left_server: bool = False) -> Change:
    """Passes on the role of a host who has no seat, and is gone."""
    row = table.row
    if row.status is Status.LOBBY:
        return lobby.remove(table, row.host_id, left_server)
    after = table.having(replace(row, host_id=_fit_hosts(row)[0]))
    heir = after.find_seat(after.row.host_id)
    told = () if heir is None or row.stranded else (Post((facts.NewHost(after.holder(heir)),)),)
    return Change(after.row, told)


def _fit_hosts(row: TableRow) -> list[int]:
    here = [seat.user_id for seat in row.seats if seat.user_id and seat.missed < MAX_MISSED]
    return here or row.users or [0]


def forfeit(table: Table, number: Seat, line: Line, kind: RemarkKind) -> Change:
    """Gives a seat to a computer for good."""
    row = _changed_hands(table, number, lobby.computer_seat(table, table.stand_in), forfeit=True)
    change = _announce(table, row, line)
    return replace(change, remarks=(table.remark(kind, number),))


def seat_newcomer(table: Table, number: Seat, caller: Caller, forfeit: bool) -> Change:
    row = _changed_hands(table, number, lobby.seat_for(caller), forfeit)
    after = table.having(votes.without(row, "offer", number))
    change = _announce(table, after.row, facts.Replaced(table.holder(number)))
    notices = *hands(after, [number]), *change.letters
    remarks = (table.remark("replace", number),)
    return replace(change, letters=notices, told=Done.SEAT_TAKEN, remarks=remarks)


def keep_for(table: Table, number: Seat, reason: Line, excused: bool = False) -> Change:
    """Has a computer play the seat until its person takes it back."""
    seat = table.row.seats[number]
    kept = replace(seat, level=table.stand_in, missed=MAX_MISSED, plan=None, plan_due=False)
    kept = replace(kept, excused=excused)
    lines = reason, facts.SeatKept(table.holder(number))
    notice = Post(lines, pings=(seat.user_id or 0,), question="back", seat=number)
    change = _announce(table, table.with_seat(number, kept))
    if not change.row.status.is_open:
        notice = Post((reason,))
    return Change(change.row, (notice, *change.letters), remarks=(table.remark("away", number),))


def take_back(table: Table, number: Seat, *lines: Line) -> Change:
    seat = replace(table.row.seats[number], level=None, missed=0, excused=False)
    row = table.with_seat(number, replace(seat, pinged=False, pings=()))
    offer = votes.find(row, "offer", number)
    lapses = offer and offer.for_absence
    after = table.having(votes.without(row, "offer", number) if lapses else row)
    change = _announce(table, after.row, facts.CameBack(table.holder(number)), *lines)
    notices = *hands(after, [number]), *change.letters
    remarks = (table.remark("back", number),)
    return Change(change.row, notices, told=Done.SEAT_TAKEN_BACK, remarks=remarks)


def _changed_hands(table: Table, number: Seat, heir: SeatRow, forfeit: bool) -> TableRow:
    row, seat = table.row, table.row.seats[number]
    departure = Departure(number, seat.name, seat.user_id, row.version, forfeit, seat.username)
    heir = replace(heir, waiting_since=seat.waiting_since, colour=seat.colour)
    return replace(
        table.with_seat(number, heir),
        departures=(*row.departures, departure),
        motions=tuple(motion for motion in row.motions if motion.kind == "offer"),
    )


def _announce(table: Table, row: TableRow, *lines: Line) -> Change:
    """Posts the lines, after choosing a host who is there, and pausing if everybody is away."""
    here = any(seat.user_id and seat.missed < MAX_MISSED for seat in row.seats)
    if row.terms.tournament_id:  # it never pauses, and its host is the organiser
        if not here:
            deserted = table.having(replace(row, news=(*row.news, *lines)))
            return turns.call_off(deserted, facts.NobodyLeft())
        return announce(table.having(row), *lines)
    fit = _fit_hosts(row)
    host_id = row.host_id if row.host_id in (*fit, table.row.seatless_host) else fit[0]
    paused = bool(row.users) and (row.paused or not here)
    after = table.having(replace(row, host_id=host_id, paused=paused))
    if host_id != row.host_id and (host := after.find_seat(host_id)) is not None:
        lines = (*lines, facts.NewHost(after.holder(host)))
    if paused and not row.paused:
        lines = (*lines, facts.NobodyLeft())
    return announce(after, *lines)
