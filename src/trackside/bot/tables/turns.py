"""Starting, playing and ending a game. Each function only says what is to change."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from trackside.bot.store.rows import MoveRow, SeatRow, Status
from trackside.bot.tables.codec import encode
from trackside.bot.tables.letters import HandLetter, Letter, LobbyNotice, Post
from trackside.bot.tables.lobby import check_lobby
from trackside.bot.tables.table import Caller, Change, Table
from trackside.engine.game import Event, Seat, Step, play_text
from trackside.engine.refusal import Refusal
from trackside.renderer.cast import plain, tidy_name


def start(table: Table, caller: Caller, seed: int) -> Change:
    check_lobby(table, "`/board` shows how it stands.")
    table.check_in_charge(caller, "start the game")
    info, seats = table.map.info, table.row.seats
    if len(seats) < info.min_players:
        why = f"{info.name} is for {info.seats}, and the table has {len(seats)}."
        raise Refusal("table-size", why, "Wait for others to `/join`, or add a `/computer`.")
    order = Random(f"{seed}/order").sample(seats, len(seats))
    table = replace(table, row=replace(table.row, seats=tuple(order), status=Status.PLAYING))
    opening = (
        f"## {table.map.game.title}: {info.name}",
        "Order of play: " + ", ".join(map(str, table.match.cast)),
        info.advice(len(seats)),
    )
    state, events = table.match.rules.start(seed)
    change = _advance(table, state, events, opening, mover=None)
    return replace(change, letters=(LobbyNotice(), *change.letters))


def play(table: Table, caller: Caller, text: str) -> Change:
    seat = table.turn_of(caller)
    rules = table.match.rules
    step = play_text(rules, table.state, seat, text)
    told = table.match.presenter.tell_move(table.private_view(seat), rules.write(step.played))
    return replace(_played(table, seat, step), told=told)


def confirm(table: Table, caller: Caller, draft: str, seen_version: int) -> Change:
    seat = table.turn_of(caller, seen_version)
    move = table.match.rules.draft(table.private_view(seat), draft).move
    if move is None:
        raise Refusal("unfinished", "That draft is not a whole move.", "Press **Play** again.")
    return play(table, caller, move)


def play_computer(
    table: Table, seat: Seat, step: Step[Any, Any], seen_version: int
) -> Change | None:
    """Nothing, if the game has ended or anybody has moved while the computer thought."""
    if table.row.version != seen_version or table.row.computer_to_move != seat:
        return None
    return _played(table, seat, step)


def check_may_end(table: Table, caller: Caller) -> None:
    table.check_open()
    table.check_in_charge(caller, "end the game")


def end(table: Table, caller: Caller, seen_version: int) -> Change:
    check_may_end(table, caller)
    row = table.row
    if row.version and not seen_version:
        why = "You were asked about a lobby, and the game has begun since."
        raise Refusal("stale", why, "Use `/end` again to call the game off.")
    seats = tuple(replace(seat, waiting_since=None) for seat in row.seats)
    ended = replace(row, status=Status.ENDED, seats=seats, news=())
    if row.status is Status.LOBBY:
        return Change(ended, (LobbyNotice(),))
    lines = (*row.news, f"**{plain(tidy_name(caller.name))}** ended the game. Nobody wins.")
    try:
        view = table.public_view()
    except Refusal:  # a game that cannot be loaded must still be able to end
        return Change(ended, (Post(lines),))
    post = Post((*lines, _standing(table, view)), _encoded(table, view), record=True)
    return Change(ended, (post,))


def note_closed_dms(table: Table, user_id: int) -> Change | None:
    """Says once in a game where a player who cannot be sent DMs finds their hand."""
    number = table.find_seat(user_id)
    if number is None or table.row.seats[number].dms_closed or not table.row.status.is_open:
        return None
    line = (
        f"{table.match.cast[number]} takes no DMs from me. "
        "That is fine: **My hand** shows the same, in private."
    )
    row = table.with_seat(number, replace(table.row.seats[number], dms_closed=True))
    return Change(row, (Post((line,), buttons=True),))


def _played(table: Table, seat: Seat, step: Step[Any, Any]) -> Change:
    change = _advance(table, step.state, step.events, table.row.news, mover=seat)
    return replace(change, move=MoveRow(seat, table.match.rules.write(step.played)))


def _advance(
    table: Table, state: Any, events: Sequence[Event], earlier: Sequence[str], mover: Seat | None
) -> Change:
    """The table in its new state. News is held back while computers move, to share one post."""
    rules, presenter = table.match.rules, table.match.presenter
    version, waiting = table.row.version + 1, rules.to_move(state)
    seats = tuple(
        _awaited(seat, number in waiting, number == mover, version)
        for number, seat in enumerate(table.row.seats)
    )
    view = rules.public_view(state)
    letters: list[Letter] = []
    news = list(filter(None, earlier))
    for event in events:
        news += filter(None, [presenter.tell(event)])
        if event.scene is not None and event.scene != view:
            letters.append(Post(tuple(news), _encoded(table, event.scene)))
            news = []
    for number in sorted({number for event in events for number in event.new_hands}):
        if (user_id := seats[number].user_id) is not None:
            hand = encode(rules.private_type, rules.private_view(state, number))
            letters.append(HandLetter(user_id, hand))

    if not any(seats[number].level for number in waiting):
        letters.append(_post(table, view, news, [seats[number] for number in waiting]))
        seats = tuple(replace(seat, pinged=seat.waiting_since is not None) for seat in seats)
        news = []
    row = replace(
        table.row,
        seats=seats,
        status=Status.PLAYING if waiting else Status.FINISHED,
        version=version,
        rules_version=rules.version,
        snapshot=encode(rules.state_type, state),
        news=tuple(news),
    )
    return Change(row, tuple(letters))


def _awaited(seat: SeatRow, to_move: bool, just_moved: bool, version: int) -> SeatRow:
    if to_move and seat.waiting_since is not None and not just_moved:
        return seat  # still at the same decision, while another seat made theirs
    return replace(seat, waiting_since=version if to_move else None, pinged=False)


def _post(table: Table, view: Any, news: Sequence[str], waiting: Sequence[SeatRow]) -> Post:
    return Post(
        (*news, _standing(table, view)),
        _encoded(table, view),
        task=table.match.presenter.task(view) if waiting else "",
        waiting=tuple(seat.user_id for seat in waiting if seat.user_id),
        pings=tuple(seat.user_id for seat in waiting if seat.user_id and not seat.pinged),
        buttons=bool(waiting),
        record=not waiting,
    )


def _standing(table: Table, view: Any) -> str:
    return f"-# {table.match.presenter.standing(view)}"


def _encoded(table: Table, view: Any) -> str:
    return encode(table.match.rules.public_type, view)
