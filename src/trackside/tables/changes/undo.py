"""Taking back a move. The game returns to a snapshot, seed and all, so chance falls as before."""

from collections.abc import Mapping
from dataclasses import replace

from trackside.engine.game import Seat, play_text
from trackside.engine.refusal import Refusal
from trackside.tables.changes import turns, votes
from trackside.tables.changes.posts import hands
from trackside.tables.model.codec import decode
from trackside.tables.model.rows import Motion, Plan, Remark, SeatRow, TurnClock, UndoPoint
from trackside.tables.model.table import Caller, Change, Table

Points = Mapping[Seat, UndoPoint]


def ask(table: Table, caller: Caller, points: Points) -> Change:
    table.check_playing()
    seat, row = table.seat_of(caller), table.row
    table.check_in_seat(seat)
    point, motion = _point(table, seat, points), Motion("undo", seat)
    moved_since, shown = row.version > point.version, row.revealed_at >= point.version
    if not (moved_since or shown) or not votes.undecided(row, motion):
        return _take_back(table, seat, point)
    rules = table.match.rules
    step = play_text(rules, decode(rules.state_type, point.snapshot), seat, point.move)
    lines = (
        f"↩️ {table.cast[seat]} asks to take back their last move:",
        table.match.tell_undone(step.events),
        "**All that has been played since would go too.** " * moved_since
        + "Hidden cards have been shown since, and would come up the same again. " * shown
        + "All plans would be cancelled.",
    )
    return votes.propose(table, motion, "\n".join(lines))


def answer(
    table: Table, caller: Caller, points: Points, seat: Seat, seen_version: int, agrees: bool
) -> Change:
    motion = votes.open_motion(table, "undo", seat)
    if seen_version != table.row.version:
        raise votes.lapsed()
    if not agrees:
        return votes.decline(table, caller, motion)
    if counted := votes.agree(table, caller, motion):
        return counted
    change = _take_back(table, seat, _point(table, seat, points))
    return replace(change, told="The move is taken back, and all plans are cancelled.")


def _point(table: Table, seat: Seat, points: Points) -> UndoPoint:
    point = points.get(seat)
    if point is None or point.version != table.row.seats[seat].last_move:
        why = "You have no move to take back."
        raise Refusal("no-undo", why, "`/undo` takes back your last move, and no earlier one.")
    return point


def _take_back(table: Table, undoer: Seat, point: UndoPoint) -> Change:
    row = table.row
    far = row.version > point.version or row.revealed_at >= point.version
    seats = tuple(
        _afresh(seat, point) if far or number == undoer else _undisturbed(seat, point)
        for number, seat in enumerate(row.seats)
    )
    line = f"↩️ {table.cast[undoer]} took back their last move"
    line += ", and all that followed. Any plans are cancelled." if far else "."
    state = decode(table.match.rules.state_type, point.snapshot)
    rewound = replace(row, seats=seats, motions=votes.after_move(row, None))
    change = turns.advance(table.having(rewound), state, (), (line,), mover=None)
    after = table.having(change.row, state)
    if not far:  # the turn goes on, or moving and undoing would wind its clock for ever
        clock = TurnClock(table.times.now, point.clock_used, point.reminders)
        turn = after.with_seat(undoer, replace(after.row.seats[undoer], clock=clock))
        change = replace(change, row=turn)
    resent = hands(after, range(len(seats))) if row.revealed_at >= point.version else []
    remark = Remark("undo", undoer, change.row.version, len(row.departures), point.version)
    plan = row.seats[undoer].plan
    told = "The move is taken back."
    told += " Your plan is cancelled: `/plan` makes a new one." if plan and plan.orders else ""
    return Change(change.row, (*resent, *change.letters), told=told, remarks=(remark,))


def _afresh(seat: SeatRow, point: UndoPoint) -> SeatRow:
    """Its plan and its drafts were made for a game that is no more."""
    last_move = seat.last_move if (seat.last_move or 0) < point.version else None
    return replace(seat, waiting_since=None, plan=None, last_move=last_move, pings=())


def _undisturbed(seat: SeatRow, point: UndoPoint) -> SeatRow:
    """With the plan that it had before the move, which may have stopped it."""
    if seat.plan and seat.plan.earlier and seat.waiting_since == point.version:
        return replace(seat, plan=Plan(seat.plan.round, seat.plan.earlier))
    return seat
