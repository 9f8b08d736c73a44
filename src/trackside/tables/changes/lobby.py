"""Opening a lobby, and who sits at it."""

from collections.abc import Mapping
from dataclasses import replace

from trackside.engine.game import Seat
from trackside.engine.options import choose_options
from trackside.engine.refusal import Refusal, quote
from trackside.engine.user_action import Phrase, UserAction
from trackside.engine.words import listed
from trackside.games.game import GameMap
from trackside.renderer.players import is_drawable, tidy_name
from trackside.tables.model import facts
from trackside.tables.model.notices import LobbyNotice, Post
from trackside.tables.model.pace import NO_CLOCK, PACES
from trackside.tables.model.rows import SeatRow, Status, TableRow
from trackside.tables.model.table import Caller, Change, Table

_LOCOMOTIVES = (
    "Rocket",
    "Mallard",
    "Zephyr",
    "Jupiter",
    "Comet",
    "Hiawatha",
    "Sandusky",
    "Tornado",
)


def open_table(
    caller: Caller, game_map: GameMap, options: Mapping[str, object], pace: str = NO_CLOCK.name
) -> Change:
    if pace not in PACES:
        raise Refusal(
            "no-such-pace", f"There is no pace {quote(pace)}.", f"Choose {listed(PACES, 'or')}."
        )
    chosen = choose_options(game_map.game.options, options)
    seats = (seat_for(caller),)
    row = TableRow(
        caller.guild_id, caller.channel_id, caller.user_id, game_map.source, chosen, seats
    )
    return Change(replace(row, pace=pace), (LobbyNotice(),))


def rematch(
    past: Table, caller: Caller, asked_before: bool, game_map: GameMap | None = None
) -> Change:
    """A lobby with the same map, options, pace and computers. The other people are asked."""
    if caller.user_id not in past.row.users_ever:
        why = "Only a player of that game can ask for a rematch."
        raise Refusal("not-seated", why, Phrase("Open a game of your own with {}.", UserAction.NEW))
    row = open_table(caller, game_map or past.map, past.row.options, past.row.pace).row
    inherited = {gone.seat for gone in past.row.departures}
    computers = [
        SeatRow(seat.name, level=seat.level)
        for number, seat in enumerate(past.row.seats)
        if seat.level and seat.user_id is None and number not in inherited
    ]
    row = replace(row, seats=(*row.seats, *computers), rematch_of=past.row.id)
    others = tuple(user for user in past.row.users_ever if user != caller.user_id)
    if asked_before or not others:
        return Change(row, (LobbyNotice(),))
    asked = facts.RematchAsked(person_of(row.seats[0]), tuple(map(facts.Person, others)))
    return Change(row, (LobbyNotice(), Post((asked,), pings=others, question="join")))


def join(table: Table, caller: Caller) -> Change:
    check_lobby(
        table, Phrase("You can watch with {}, or open a game in another channel.", UserAction.BOARD)
    )
    if table.find_seat(caller.user_id) is not None:
        remedy = Phrase("The game begins when {} presses {}.", table.host_name, UserAction.START)
        raise Refusal("already-seated", "You have a seat already.", remedy)
    _check_room(table)
    return _reseated(table.row, (*table.row.seats, seat_for(caller)))


def leave(table: Table, caller: Caller) -> Change:
    table.check_open()
    leaver = table.seat_of(caller)
    check_lobby(
        table,
        Phrase(
            "{} hands your seat to a computer, and {} to a person.",
            UserAction.RESIGN,
            UserAction.REPLACE,
        ),
    )
    return _without(table, leaver)


def left_server(table: Table, leaver: Seat) -> Change:
    change = _without(table, leaver)
    if change.row.host_id == table.row.host_id:  # the lobby's own post says enough
        return change
    host = next(seat for seat in change.row.seats if seat.user_id == change.row.host_id)
    return replace(change, letters=(*change.letters, Post((facts.HostLeftLobby(person_of(host)),))))


def _without(table: Table, leaver: Seat) -> Change:
    seats = tuple(seat for number, seat in enumerate(table.row.seats) if number != leaver)
    people = [seat.user_id for seat in seats if seat.user_id is not None]
    if not people:
        return _reseated(replace(table.row, status=Status.ENDED), seats)
    host_id = table.row.host_id if table.row.host_id in people else people[0]
    return _reseated(replace(table.row, host_id=host_id), seats)


def add_computer(table: Table, caller: Caller, level: str | None) -> Change:
    _check_may_arrange(table, caller)
    game = table.map.game
    level = game.level(level or next(iter(game.levels), ""))
    _check_room(table)
    return _reseated(table.row, (*table.row.seats, computer_seat(table, level)))


def remove_computer(table: Table, caller: Caller) -> Change:
    _check_may_arrange(table, caller)
    last = next((seat for seat in reversed(table.row.seats) if seat.level), None)
    if last is None:
        raise Refusal(
            "no-computer",
            "No computer has a seat.",
            Phrase("{} adds one.", UserAction.ADD_COMPUTER),
        )
    return _reseated(table.row, tuple(seat for seat in table.row.seats if seat is not last))


def check_lobby(table: Table, remedy: str) -> None:
    table.check_open()
    if table.row.status is not Status.LOBBY:
        raise Refusal("already-started", "The game has begun.", remedy)


def _check_may_arrange(table: Table, caller: Caller) -> None:
    check_lobby(table, "Seats can be changed only in the lobby.")
    if not caller.manages_channel:
        table.seat_of(caller)


def _check_room(table: Table) -> None:
    info, seats = table.map.info, table.row.seats
    if len(seats) >= info.max_players:
        computers = any(seat.level for seat in seats)
        raise Refusal(
            "table-full",
            f"The table is full: {info.name} is for {info.seats}.",
            "A player can remove a computer." if computers else "Open a game in another channel.",
        )


def seat_for(caller: Caller) -> SeatRow:
    username = tidy_name(caller.username)
    name = tidy_name(caller.name) or username or "Player"
    return SeatRow(name, caller.user_id, username="" if is_drawable(name) else username)


def person_of(seat: SeatRow) -> facts.Person:
    return facts.Person(seat.user_id, seat.name)


def computer_seat(table: Table, level: str) -> SeatRow:
    taken = {seat.name.split(" ")[0] for seat in table.row.seats if seat.user_id is None}
    name = next(name for name in _LOCOMOTIVES if name not in taken)
    return SeatRow(f"{name} ({level})", level=level)


def _reseated(row: TableRow, seats: tuple[SeatRow, ...]) -> Change:
    return Change(replace(row, seats=seats, idle_since=None), (LobbyNotice(),))
