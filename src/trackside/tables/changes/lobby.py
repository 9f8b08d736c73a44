"""Opening a lobby, and who sits at it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from trackside.engine.options import choose_options
from trackside.engine.refusal import Refusal, quote
from trackside.engine.user_action import Phrase, UserAction
from trackside.engine.words import listed
from trackside.games.game import GameMap
from trackside.renderer.players import is_drawable, tidy_name
from trackside.tables.changes import admission
from trackside.tables.model import facts
from trackside.tables.model.notices import LobbyNotice, Post
from trackside.tables.model.pace import NO_CLOCK, PACES
from trackside.tables.model.rows import Invitation, SeatRow, Status, TableRow, Terms
from trackside.tables.model.table import Caller, Change, Table

MAX_TABLE_NAME_LENGTH = 50
NO_TERMS = Terms()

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
    caller: Caller,
    game_map: GameMap,
    options: Mapping[str, object],
    pace: str = NO_CLOCK.name,
    terms: Terms = NO_TERMS,
) -> Change:
    if pace not in PACES:
        raise Refusal(
            "no-such-pace", f"There is no pace {quote(pace)}.", f"Choose {listed(PACES, 'or')}."
        )
    chosen = choose_options(game_map.game.options, options)
    if terms.seats is not None:
        game_map.info.check_players(terms.seats)
    if terms.name:
        terms = replace(terms, name=_read_name(terms.name), named_by=caller.user_id)
    seats = (seat_for(caller),) * terms.host_plays
    row = TableRow(
        caller.guild_id, caller.channel_id, caller.user_id, game_map.source, chosen, seats
    )
    return Change(replace(row, pace=pace, terms=terms, opened_by=caller.user_id), (LobbyNotice(),))


def _read_name(typed: str) -> str:
    if len(typed) > MAX_TABLE_NAME_LENGTH:
        why = f"A table's name has at most {MAX_TABLE_NAME_LENGTH} characters."
        raise Refusal("too-long", why, "Shorten it.")
    if not (name := tidy_name(typed, MAX_TABLE_NAME_LENGTH)):
        raise Refusal("blank-name", "Nothing of that name would show.", "Type another, or none.")
    return name


def rematch(
    past: Table,
    caller: Caller,
    asked_before: bool,
    game_map: GameMap | None = None,
    kicked: Iterable[int] = (),
) -> Change:
    """A lobby with the same map, options, pace, terms and computers. The other people are asked.

    `kicked` are those who were removed from an earlier lobby of this rematch.
    """
    if caller.user_id not in past.row.users_ever:
        why = "Only a player of that game can ask for a rematch."
        raise Refusal("not-seated", why, Phrase("Open a game of your own with {}.", UserAction.NEW))
    game_map = game_map or past.map
    row = open_table(caller, game_map, past.row.options, past.row.pace).row
    inherited = {gone.seat for gone in past.row.departures}
    computers = [
        SeatRow(seat.name, level=seat.level)
        for number, seat in enumerate(past.row.seats)
        if seat.level and seat.user_id is None and number not in inherited
    ]
    old = NO_TERMS if past.row.terms.tournament_id else past.row.terms
    kicked = tuple(dict.fromkeys([*old.kicked, *kicked]))
    others = tuple(user for user in past.row.users_ever if user not in (caller.user_id, *kicked))
    to_fill = range(len(computers) + 2, game_map.info.max_players + 1)
    terms = Terms(
        old.name,
        old.seats if old.seats in to_fill else None,
        old.private,
        old.rated,
        named_by=old.named_by,
        invitations=tuple(Invitation(user, "accepted") for user in others if old.private),
        kicked=kicked,
    )
    row = replace(row, seats=(*row.seats, *computers), rematch_of=past.row.id, terms=terms)
    admission.check_not_kicked(row, caller.user_id)
    if asked_before or not others:
        return Change(row, (LobbyNotice(),))
    asked = facts.RematchAsked(person_of(row.seats[0]), tuple(map(facts.Person, others)))
    return Change(row, (LobbyNotice(), Post((asked,), pings=others, question="join")))


def join(table: Table, caller: Caller) -> Change:
    table.check_lobby(
        Phrase("You can watch with {}, or open a game in another channel.", UserAction.BOARD)
    )
    if table.find_seat(caller.user_id) is not None:
        remedy: str = Phrase(
            "The game begins when {} presses {}.", table.host_name, UserAction.START
        )
        if table.row.terms.seats:
            remedy = f"The game begins when {table.row.terms.seats} seats are taken."
        raise Refusal("already-seated", "You have a seat already.", remedy)
    admission.check_admitted(table, caller.user_id)
    _check_room(table)
    row = admission.answered(table.row, caller.user_id, "accepted")
    return _telling_the_host(table, caller, _reseated(row, (*row.seats, seat_for(caller))))


def leave(table: Table, caller: Caller) -> Change:
    table.check_open()
    if table.row.status is Status.LOBBY and caller.user_id == table.row.seatless_host:
        return _without(table.row, caller.user_id)
    table.seat_of(caller)
    table.check_lobby(
        Phrase(
            "{} hands your seat to a computer, and {} to a person.",
            UserAction.RESIGN,
            UserAction.REPLACE,
        ),
    )
    still_hosts = caller.user_id == table.row.host_id and not table.row.terms.host_plays
    return _telling_the_host(table, caller, _without(table.row, caller.user_id, still_hosts))


def kick(table: Table, caller: Caller, user_id: int) -> Change:
    """Removes a user from a lobby for good, whether or not they have a seat just now."""
    table.check_lobby(Phrase("A channel manager can pass a seat on with {}.", UserAction.REPLACE))
    table.check_in_charge(caller, "remove somebody")
    if user_id == caller.user_id:
        raise Refusal("kick-self", "That is you.", Phrase("Use {}.", UserAction.LEAVE))
    return _without(admission.barred(table.row, user_id), user_id)


def remove(table: Table, user_id: int, left_server: bool = False) -> Change:
    """Takes away the seat and the role as host of somebody who is gone."""
    change = _without(table.row, user_id)
    if change.row.host_id == table.row.host_id or not left_server:  # the lobby's post says enough
        return change
    host = next(seat for seat in change.row.seats if seat.user_id == change.row.host_id)
    return replace(change, letters=(*change.letters, Post((facts.HostLeftLobby(person_of(host)),))))


def _without(row: TableRow, user_id: int, still_hosts: bool = False) -> Change:
    seats = tuple(seat for seat in row.seats if seat.user_id != user_id)
    if user_id != row.host_id or still_hosts:
        return _reseated(row, seats)
    heir = next((seat.user_id for seat in seats if seat.user_id is not None), None)
    if heir is None:
        return _reseated(replace(row, status=Status.ENDED), seats)
    return _reseated(replace(row, host_id=heir, terms=replace(row.terms, host_plays=True)), seats)


def add_computer(table: Table, caller: Caller, level: str | None) -> Change:
    _check_may_arrange(table, caller)
    game, row = table.map.game, table.row
    level = game.level(level or next(iter(game.levels), ""))
    _check_room(table)
    last = len(row.seats) + 1
    if last == row.terms.seats:
        table.check_in_charge(caller, "give a computer the last seat, which starts the game")
    if last in (row.terms.seats, table.map.info.max_players) and not row.users:
        raise no_person()
    change = _reseated(row, (*row.seats, computer_seat(table, level)))
    return _telling_the_host(table, caller, change)


def no_person() -> Refusal:
    remedy = Phrase("Wait for somebody to {}.", UserAction.JOIN)
    return Refusal("no-person", "A game needs at least one person.", remedy)


def _telling_the_host(table: Table, caller: Caller, change: Change) -> Change:
    """The change, with each host's one ping that another has made the table ready to start."""
    row, told = change.row, change.row.terms.told_ready
    ready = row.status is Status.LOBBY and row.users and not row.terms.seats
    if not ready or row.host_id in (caller.user_id, *told) or row.terms.tournament_id:
        return change
    if table.loaded_map is None or len(row.seats) < table.map.info.min_players:
        return change
    post = Post(
        (facts.CanStart(facts.Person(row.host_id)),), pings=(row.host_id,), question="start"
    )
    terms = replace(row.terms, told_ready=(*told, row.host_id))
    return Change(replace(row, terms=terms), (*change.letters, post))


def warn(row: TableRow, closes_at: float) -> Change:
    """Says that an idle lobby will close. Only `keep_open` earns its host a second ping."""
    pings = () if row.host_id in row.terms.told_idle else (row.host_id,)
    terms = replace(row.terms, told_idle=(*row.terms.told_idle, *pings), warned_for=row.idle_since)
    line = facts.LobbyClosing(facts.Person(row.host_id), closes_at)
    return Change(replace(row, terms=terms), (Post((line,), pings=pings, question="idle"),))


def keep_open(table: Table, caller: Caller) -> Change:
    table.check_lobby(Phrase("{} shows how it stands.", UserAction.BOARD))
    table.check_in_charge(caller, "keep the lobby open")
    told = tuple(user for user in table.row.terms.told_idle if user != caller.user_id)
    terms = replace(table.row.terms, told_idle=told)
    return Change(replace(table.row, terms=terms, idle_since=None))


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


def _check_may_arrange(table: Table, caller: Caller) -> None:
    table.check_lobby("Seats can be changed only in the lobby.")
    if not table.is_in_charge(caller):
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
