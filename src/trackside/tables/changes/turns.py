"""Starting, playing and ending a game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from trackside.engine.game import (
    Event,
    Move,
    PrivateView,
    Seat,
    State,
    Step,
    check_length,
)
from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.renderer.players import share_colours, tidy_name
from trackside.tables.changes import votes
from trackside.tables.changes.lobby import no_person
from trackside.tables.changes.posts import announce, encoded, hands, with_reports
from trackside.tables.model import facts
from trackside.tables.model.codec import encode
from trackside.tables.model.facts import Line
from trackside.tables.model.hours import DAY
from trackside.tables.model.notices import LobbyNotice, Notice, Post
from trackside.tables.model.pace import MAX_MISSED, OVERDUE_DAYS
from trackside.tables.model.receipts import Done, Played
from trackside.tables.model.rows import Motion, MoveRow, Plan, SeatRow, Status, TurnClock, UndoPoint
from trackside.tables.model.table import Caller, Change, Table


def start(table: Table, caller: Caller, seed: int) -> Change:
    table.check_lobby(Phrase("{} shows how it stands.", UserAction.BOARD))
    table.check_in_charge(caller, "start the game")
    info, seats = table.map.info, table.row.seats
    if len(seats) < info.min_players:
        why = f"{info.name} is for {info.seats}, and the table has {len(seats)}."
        raise Refusal(
            "table-size",
            why,
            Phrase("Wait for others to {}, or add a {}.", UserAction.JOIN, UserAction.ADD_COMPUTER),
        )
    if not table.row.users:
        raise no_person()
    return _begin(table, seed)


def start_if_full(table: Table, seated: Change, seeds: Callable[[], int]) -> Change:
    """A change that took a seat; or if that filled the table, the game's beginning."""
    if len(seated.row.seats) != seated.row.terms.seats:
        return seated
    return _begin(table.having(seated.row), seeds())


def _begin(table: Table, seed: int) -> Change:
    seats = table.row.seats
    change = deal(table, Random(f"{seed}/order").sample(seats, len(seats)), seed)
    return replace(change, letters=(LobbyNotice(), *change.letters))


def deal(table: Table, order: Sequence[SeatRow], seed: int) -> Change:
    """Begins the game, with the seats in that order."""
    colours = share_colours([table.times.profile(seat.user_id).colour for seat in order])
    seats = tuple(replace(seat, colour=c) for seat, c in zip(order, colours, strict=True))
    table = table.having(replace(table.row, seats=seats, status=Status.PLAYING))
    state, events = table.match.rules.start(seed)
    return advance(table, state, events, (facts.GameBegan(),), mover=None)


def play(table: Table, caller: Caller, text: str) -> Change:
    """Parses and applies a typed move, and returns the table after it with its posts."""
    seat = table.turn_of(caller)
    check_length(text)
    view = table.private_view(seat)
    return _play(table, seat, view, table.match.rules.parse(view, text))


def confirm(table: Table, caller: Caller, draft: str, seen_version: int) -> Change:
    seat = table.turn_of(caller, seen_version)
    view = table.private_view(seat)
    move = table.match.drafted_move(view, draft)
    if move is None:
        remedy = Phrase("Press {} again.", UserAction.DRAFT)
        raise Refusal("unfinished", "That draft is not a whole move.", remedy)
    return _play(table, seat, view, move)


def _play(table: Table, seat: Seat, view: PrivateView, move: Move) -> Change:
    step = table.match.rules.apply(table.state, seat, move)
    return replace(played(table, seat, step, in_person=True), told=Played(view, step.played))


def play_computer(
    table: Table, seat: Seat, step: Step[State, Move], seen_version: int
) -> Change | None:
    """A computer's move; None if the game has ended or anybody has moved while it thought."""
    if table.row.version != seen_version or table.row.computer_to_move != seat:
        return None
    return played(table, seat, step)


def check_may_end(table: Table, caller: Caller) -> None:
    table.check_open()
    row = table.row
    if row.seatless_host and row.snapshot and not caller.manages_channel:
        if caller.user_id in row.users:  # the host cannot put the question, so any player may
            return
        if caller.user_id == row.host_id and _is_contested(table):
            why = "People are playing this game for their ratings, so only they can end it."
            remedy = Phrase("Any of them can ask the others with {}.", UserAction.END)
            raise Refusal("not-seated", why, remedy)
    table.check_in_charge(caller, "end the game")


def _is_contested(table: Table) -> bool:
    """Whether a game is rated, between people, and not held up for long by one of them."""
    seats = table.row.seats
    people = sum(seat.user_id is not None and seat.missed < MAX_MISSED for seat in seats)
    stalled = any(seat.clock and seat.clock.used >= OVERDUE_DAYS * DAY for seat in seats)
    return table.row.terms.rated and people > 1 and not stalled and table.loads


def must_ask_to_end(table: Table, user_id: int) -> bool:
    """Whether other people have yet to agree before this user can end the game."""
    seat = table.find_seat(user_id)
    if seat is None or table.row.status is not Status.PLAYING or not table.loads:
        return False
    return bool(
        votes.undecided(table.row, votes.find(table.row, "end", seat) or Motion("end", seat))
    )


def end(table: Table, caller: Caller, seen_version: int) -> Change:
    """Calls the game off, or first asks the other people if the caller is playing against them."""
    check_may_end(table, caller)
    if table.row.version and not seen_version:
        why = "You were asked about a lobby, and the game has begun since."
        raise Refusal("stale", why, Phrase("Use {} again to call the game off.", UserAction.END))
    if must_ask_to_end(table, caller.user_id):
        seat = table.seat_of(caller)
        return votes.propose(table, Motion("end", seat), facts.EndAsked(table.holder(seat)))
    change = call_off(table, facts.Ended(facts.Person(caller.user_id, tidy_name(caller.name))))
    return replace(change, told=Done.ENDED if table.row.snapshot else Done.LOBBY_CLOSED)


def answer_end(table: Table, caller: Caller, seat: Seat, agrees: bool) -> Change:
    motion = votes.open_motion(table, "end", seat)
    if not agrees:
        return votes.decline(table, caller, motion)
    line = facts.EndedByVote(table.holder(seat))
    counted = votes.agree(table, caller, motion)
    return counted or replace(call_off(table, line), told=Done.ENDED)


def call_off(table: Table, line: Line) -> Change:
    row = table.row
    seats = tuple(replace(s, waiting_since=None, plan=None, plan_due=False) for s in row.seats)
    ended = replace(row, status=Status.ENDED, seats=seats, paused=False, motions=())
    if row.status is Status.LOBBY:
        return Change(ended, (LobbyNotice(),))
    if not table.loads:  # it must still be able to end
        return Change(replace(ended, news=()), (Post((*row.news, line)),))
    return announce(table.having(ended), line)


def note_closed_dms(table: Table, user_id: int) -> Change | None:
    """Says once in a game where a player who cannot be sent DMs finds their hand."""
    number = table.find_seat(user_id)
    if number is None or table.row.seats[number].dms_closed or not table.row.status.is_open:
        return None
    line = facts.DmsClosed(table.holder(number))
    row = table.with_seat(number, replace(table.row.seats[number], dms_closed=True))
    return Change(row, (Post((line,), buttons=True),))


def played(table: Table, number: Seat, step: Step[State, Move], in_person: bool = False) -> Change:
    """The table after a move, which was made `in_person` unless a plan or a computer made it."""
    row, seat = table.row, table.row.seats[number]
    moved = replace(seat, pings=())
    if own := seat.present:
        moved = replace(moved, missed=0, last_move=row.version + 1)
    if in_person:
        moved = replace(moved, last_decision=row.version + 1)
    row = table.with_seat(number, moved)
    row = replace(row, motions=votes.after_move(row, number if own else None))
    change = advance(table.having(row), step.state, step.events, (), number, in_person)
    clock, written = seat.clock or TurnClock(0), table.match.rules.write(step.played)
    point = UndoPoint(change.row.version, row.snapshot or "", clock.used, clock.reminders, written)
    move = MoveRow(number, written, point if own else None, planned=own and not in_person)
    return replace(change, move=move)


def advance(
    table: Table,
    state: State,
    events: Sequence[Event],
    lines: Sequence[Line],
    mover: Seat | None,
    in_person: bool = False,
) -> Change:
    """The table in its new state, with the notices that tell of it."""
    row, rules = table.row, table.match.rules
    version, waiting, view = row.version + 1, rules.to_move(state), rules.public_view(state)
    this_round, reveals = table.map.game.round_of(view), any(event.reveals for event in events)
    notices: list[Notice] = []
    news = [*row.news, *filter(None, lines)]
    for event in events:
        news += filter(None, table.facts_of([event]))
        if event.scene is not None and event.scene != view:
            notices += with_reports(table, Post(tuple(news), encoded(table, event.scene)), True)
            news, row = [], replace(row, reported_round=this_round)

    same_turn = waiting == (mover,) and not reveals  # as with two actions in a row
    seats = []
    for number, seat in enumerate(row.seats):
        if seat.plan and not (waiting and seat.plan.round == this_round):
            seat = replace(seat, plan=None)
        if number not in waiting or seat.waiting_since is None or number == mover:
            seat = _at_next_decision(seat, version if number in waiting else None, same_turn)
        seats.append(seat)
    row = replace(
        row,
        seats=tuple(seats),
        status=Status.PLAYING if waiting else Status.FINISHED,
        version=version,
        rules_version=rules.version,
        snapshot=encode(rules.state_type, state),
        news=tuple(news),
        revealed_at=version if reveals else row.revealed_at,
        motions=row.motions if waiting else (),
    )
    after = table.having(row, state)
    notices += hands(after, (number for event in events for number in event.new_hands))
    change = announce(after, turn_dms=not (same_turn and in_person))  # the receipt tells them
    return replace(change, letters=(*notices, *change.letters))


def _at_next_decision(seat: SeatRow, since: int | None, same_turn: bool) -> SeatRow:
    if seat.user_id is not None and seat.missed < MAX_MISSED and not same_turn:
        seat = replace(seat, level=None)  # a computer stands in for one turn only
    plan = Plan(seat.plan.round, seat.plan.orders) if seat.plan and seat.plan.orders else None
    due = since is not None and seat.present and plan is not None
    return replace(seat, waiting_since=since, pinged=False, clock=None, plan=plan, plan_due=due)
