"""Asking the other people at a table, and counting their answers."""

from dataclasses import replace

from trackside.bot.store.rows import Motion, MotionKind, TableRow
from trackside.bot.tables.letters import Post
from trackside.bot.tables.posts import mentions
from trackside.bot.tables.table import Caller, Change, Table
from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.engine.words import listed

_WHAT = {"undo": "undo", "pause": "pause the game"}


def find(row: TableRow, kind: MotionKind, seat: Seat) -> Motion | None:
    return next((each for each in row.motions if (each.kind, each.seat) == (kind, seat)), None)


def open_motion(table: Table, kind: MotionKind, seat: Seat) -> Motion:
    table.check_playing()
    motion = find(table.row, kind, seat)
    if motion is None or motion.declined:
        raise lapsed()
    return motion


def lapsed() -> Refusal:
    why = "That question is no longer open, so this click changed nothing."
    return Refusal("stale", why, "`/board` shows how the game stands.")


def with_motion(row: TableRow, motion: Motion) -> TableRow:
    return replace(row, motions=(*without(row, motion.kind, motion.seat).motions, motion))


def without(row: TableRow, kind: MotionKind, seat: Seat) -> TableRow:
    dropped = find(row, kind, seat)
    return replace(row, motions=tuple(each for each in row.motions if each is not dropped))


def undecided(row: TableRow, motion: Motion) -> list[Seat]:
    """Computers have no say. Nor has somebody who is away, unless a move of theirs is at stake."""
    undone_from = row.seats[motion.seat].last_move if motion.kind == "undo" else None
    return [
        number
        for number, seat in enumerate(row.seats)
        if number not in (motion.seat, *motion.agreed)
        and (seat.present or (undone_from and (seat.last_move or 0) > undone_from))
    ]


def propose(table: Table, motion: Motion, question: str) -> Change:
    if earlier := find(table.row, motion.kind, motion.seat):
        if earlier.declined:
            raise Refusal("declined", "You have asked, and the table said no.", "Play on.")
        raise Refusal("asked-already", "You have asked already.", _waiting(table, earlier))
    users = [table.row.seats[number].user_id or 0 for number in undecided(table.row, motion)]
    post = Post(
        (question, f"{mentions(users)} Do you agree?"),
        pings=tuple(users),
        version=table.row.version,
        question=motion.kind,
        seat=motion.seat,
    )
    told = f"I have asked the table. {_waiting(table, motion)}"
    return Change(with_motion(table.row, motion), (post,), told=told)


def agree(table: Table, caller: Caller, motion: Motion) -> Change | None:
    """Nothing, if that makes it everybody: the motion is then to be carried out."""
    voter = table.seat_of(caller)
    counted = replace(motion, agreed=(*motion.agreed, voter))
    if not undecided(table.row, counted):
        return None
    if voter == motion.seat or voter in motion.agreed:
        raise Refusal("agreed-already", "You have agreed already.", _waiting(table, motion))
    return Change(with_motion(table.row, counted), told=f"You agree. {_waiting(table, counted)}")


def decline(table: Table, caller: Caller, motion: Motion) -> Change:
    """It is remembered until the next move, so that nobody is asked the same again."""
    voter, what = table.seat_of(caller), _WHAT[motion.kind]
    says = "no longer asks" if voter == motion.seat else "does not agree"
    post = Post((f"{table.cast[voter]} {says} to {what}. Play goes on.",))
    return Change(
        with_motion(table.row, replace(motion, declined=True)), (post,), told="Play goes on."
    )


def after_move(row: TableRow, mover: Seat | None) -> tuple[Motion, ...]:
    """What is still open. A player who moves needs neither a pause nor replacing after all."""
    return tuple(
        motion
        for motion in row.motions
        if motion.kind != "undo"
        and not motion.declined
        and (motion.seat != mover or (motion.kind == "offer" and motion.agreed))
    )


def _waiting(table: Table, motion: Motion) -> str:
    names = listed(str(table.cast[number]) for number in undecided(table.row, motion))
    return f"It waits for {names}." if names else "Press **Agree** under the question."
