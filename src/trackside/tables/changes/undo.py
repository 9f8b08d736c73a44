"""Taking back a move. The game returns to a snapshot, seed and all, so chance falls as before."""

from collections.abc import Mapping
from dataclasses import replace

from trackside.engine.game import Seat, play_text
from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.tables.changes import turns, votes
from trackside.tables.changes.posts import hands
from trackside.tables.model import facts
from trackside.tables.model.codec import decode
from trackside.tables.model.receipts import Done
from trackside.tables.model.rows import Motion, Plan, Remark, SeatRow, TurnClock, UndoPoint
from trackside.tables.model.table import Caller, Change, Table

Points = Mapping[Seat, UndoPoint]


def ask(table: Table, caller: Caller, points: Points) -> Change:
    table.check_playing()
    table.check_no_tournament("take back a move")  # it would wind the next player's clock
    seat, row = table.seat_of(caller), table.row
    table.check_in_seat(seat)
    point, motion = _point(table, seat, points), Motion("undo", seat)
    moved_since, shown = row.version > point.version, row.revealed_at >= point.version
    if not (moved_since or shown) or not votes.undecided(row, motion):
        return _take_back(table, seat, point)
    rules = table.match.rules
    step = play_text(rules, decode(rules.state_type, point.snapshot), seat, point.move)
    if table.map.game.events:
        move = tuple(table.facts_of(step.events))
    else:  # worded at once, so without the cards that it returns
        move = (table.match.tell_undone(step.events),)
    question = facts.UndoAsked(table.holder(seat), move, moved_since, shown)
    return votes.propose(table, motion, question)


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
    return replace(change, told=Done.UNDONE_WITH_ALL_PLANS)


def _point(table: Table, seat: Seat, points: Points) -> UndoPoint:
    point = points.get(seat)
    if point is None or point.version != table.row.seats[seat].last_move:
        why = "You have no move to take back."
        raise Refusal(
            "no-undo",
            why,
            Phrase("{} takes back your last move, and no earlier one.", UserAction.UNDO),
        )
    return point


def _take_back(table: Table, undoer: Seat, point: UndoPoint) -> Change:
    row = table.row
    far = row.version > point.version or row.revealed_at >= point.version
    seats = tuple(
        _without_plan_or_drafts(seat, point)
        if far or number == undoer
        else _with_earlier_plan(seat, point)
        for number, seat in enumerate(row.seats)
    )
    line = facts.Undone(table.holder(undoer), far)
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
    told = Done.UNDONE_WITH_OWN_PLAN if plan and plan.orders else Done.UNDONE
    return Change(change.row, (*resent, *change.letters), told=told, remarks=(remark,))


def _without_plan_or_drafts(seat: SeatRow, point: UndoPoint) -> SeatRow:
    """The seat without its plan and its drafts, which were made for the position taken back."""
    last_move = seat.last_move if (seat.last_move or 0) < point.version else None
    return replace(seat, waiting_since=None, plan=None, last_move=last_move, pings=())


def _with_earlier_plan(seat: SeatRow, point: UndoPoint) -> SeatRow:
    """The seat with its plan as it was before the move that is taken back."""
    if seat.plan and seat.plan.earlier and seat.waiting_since == point.version:
        return replace(seat, plan=Plan(seat.plan.round, seat.plan.earlier))
    return seat
