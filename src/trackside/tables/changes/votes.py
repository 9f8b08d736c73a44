"""Asking the other people at a table, and counting their answers."""

from dataclasses import replace

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.engine.words import listed
from trackside.tables.model import facts
from trackside.tables.model.facts import Line
from trackside.tables.model.notices import Post, subject_of
from trackside.tables.model.pace import MAX_MISSED
from trackside.tables.model.pings import may_ping, with_ping
from trackside.tables.model.receipts import Done, VoteCounted, VoteOpened
from trackside.tables.model.rows import Motion, MotionKind, SeatRow, Status, TableRow
from trackside.tables.model.table import Caller, Change, Table


def find(row: TableRow, kind: MotionKind, seat: Seat) -> Motion | None:
    return next((each for each in row.motions if (each.kind, each.seat) == (kind, seat)), None)


def find_open(row: TableRow, kind: MotionKind, seat: Seat) -> Motion | None:
    """The question, unless it has been declined or withdrawn."""
    motion = find(row, kind, seat)
    return None if motion is None or motion.declined else motion


def open_motion(table: Table, kind: MotionKind, seat: Seat) -> Motion:
    table.check_playing()
    if (motion := find_open(table.row, kind, seat)) is None:
        raise lapsed()
    return motion


def lapsed() -> Refusal:
    why = "That question is no longer open, so this click changed nothing."
    return Refusal("stale", why, Phrase("{} shows how the game stands.", UserAction.BOARD))


def with_motion(row: TableRow, motion: Motion) -> TableRow:
    return replace(row, motions=(*without(row, motion.kind, motion.seat).motions, motion))


def without(row: TableRow, kind: MotionKind, seat: Seat) -> TableRow:
    dropped = find(row, kind, seat)
    return replace(row, motions=tuple(each for each in row.motions if each is not dropped))


def undecided(row: TableRow, motion: Motion) -> list[Seat]:
    """The seats whose answer a question still waits for."""
    return [
        number
        for number, seat in enumerate(row.seats)
        if number not in (motion.seat, *motion.agreed) and _has_a_say(row, seat, motion)
    ]


def _has_a_say(row: TableRow, seat: SeatRow, motion: Motion) -> bool:
    """Whether a seat votes. Computers never do, and an absent player only if much is at stake."""
    if motion.kind == "end":  # missing a turn or two does not put them out of the game
        return seat.user_id is not None and (seat.missed < MAX_MISSED or seat.excused)
    undone_from = row.seats[motion.seat].last_move if motion.kind == "undo" else None
    return seat.present or bool(undone_from and (seat.last_move or 0) > undone_from)


def propose(table: Table, motion: Motion, question: Line) -> Change:
    row, now = table.row, table.times.now
    if earlier := find(row, motion.kind, motion.seat):
        if earlier.declined:
            remedy = (
                Phrase("Play on, or {}.", UserAction.RESIGN) if motion.kind == "end" else "Play on."
            )
            raise Refusal(
                "declined", "You asked since the last move, and somebody said no.", remedy
            )
        raise Refusal("asked-already", "You have asked already.", _waiting(table, earlier))
    voters = tuple(undecided(row, motion))
    pinged = [row.seats[n] for n in voters if may_ping(row.seats[n], "question", now)]
    post = Post(
        (question, facts.VotesAsked(tuple(map(table.holder, voters)))),
        pings=tuple(seat.user_id or 0 for seat in pinged),
        version=row.version,
        question=motion.kind,
        seat=motion.seat,
    )
    seats = tuple(with_ping(s, "question", now) if s in pinged else s for s in row.seats)
    told = VoteOpened(voters, lapses_on_any_move=motion.kind == "undo")
    return Change(with_motion(replace(row, seats=seats), motion), (post,), told=told)


def agree(table: Table, caller: Caller, motion: Motion) -> Change | None:
    """Counts a vote. None if that makes it everybody: the motion is then to be carried out."""
    voter = table.seat_of(caller)
    counted = replace(motion, agreed=(*motion.agreed, voter))
    if not (others := tuple(undecided(table.row, counted))):
        return None
    if voter == motion.seat or voter in motion.agreed:
        raise Refusal("agreed-already", "You have agreed already.", _waiting(table, motion))
    return Change(with_motion(table.row, counted), told=VoteCounted(others))


def decline(table: Table, caller: Caller, motion: Motion) -> Change:
    """Closes a question. It is remembered until the next move, so that nobody asks it again."""
    voter = table.seat_of(caller)
    post = Post((facts.Declined(motion.kind, table.holder(voter), voter == motion.seat),))
    return Change(
        with_motion(table.row, replace(motion, declined=True)), (post,), told=Done.DECLINED
    )


def after_move(row: TableRow, mover: Seat | None) -> tuple[Motion, ...]:
    """The questions that outlast a move."""
    return tuple(motion for motion in row.motions if _outlasts(motion, mover))


def _outlasts(motion: Motion, mover: Seat | None) -> bool:
    if motion.declined:
        return motion.pinged > 0  # a withdrawn offer is kept for its count of pings
    if motion.kind == "offer" and not motion.for_absence:
        return True
    # A player who moves needs no pause, end or replacement after all.
    return motion.kind != "undo" and motion.seat != mover


def open_questions(row: TableRow) -> set[str]:
    """The subjects of all posts whose buttons can still be used, as `subject_of` names them."""
    if row.status is Status.LOBBY:
        invited = (n for n, each in enumerate(row.terms.invitations) if each.state == "open")
        return {
            *(subject_of("invite", number) for number in invited),
            *([subject_of("join")] if row.rematch_of else []),
            *([subject_of("start")] if row.host_id in row.terms.told_ready else []),
            *([subject_of("idle")] if row.is_warned else []),
        }
    if row.status is not Status.PLAYING:
        return set()
    kept = [n for n, seat in enumerate(row.seats) if seat.missed >= MAX_MISSED]
    return {
        *(subject_of(each.kind, each.seat) for each in row.motions if not each.declined),
        *(subject_of("back", number) for number in kept),
        *([subject_of("resume")] if row.paused else []),
    }


def _waiting(table: Table, motion: Motion) -> str:
    names = listed(str(table.cast[number]) for number in undecided(table.row, motion))
    if names:
        return f"It waits for {names}."
    return Phrase("Press {} under the question.", UserAction.AGREE)
