"""Opening a table, and who sits at it. Each function only says what is to change."""

from collections.abc import Mapping
from dataclasses import replace

from trackside.bot.games.game import GameMap
from trackside.bot.store.rows import SeatRow, Status, TableRow
from trackside.bot.tables.letters import LobbyNotice
from trackside.bot.tables.table import Caller, Change, Table
from trackside.engine.options import choose_options
from trackside.engine.refusal import Refusal
from trackside.renderer.cast import tidy_name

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


def open_table(caller: Caller, game_map: GameMap, options: Mapping[str, object]) -> Change:
    chosen = choose_options(game_map.game.options, options)
    seats = (_seat_for(caller),)
    row = TableRow(
        caller.guild_id, caller.channel_id, caller.user_id, game_map.source, chosen, seats
    )
    return Change(row, (LobbyNotice(),))


def join(table: Table, caller: Caller) -> Change:
    check_lobby(table, "You can watch with `/board`, or open a game in another channel.")
    if table.find_seat(caller.user_id) is not None:
        remedy = f"The game begins when {table.host_name} presses **Start**."
        raise Refusal("already-seated", "You have a seat already.", remedy)
    _check_room(table)
    return _reseated(table.row, (*table.row.seats, _seat_for(caller)))


def leave(table: Table, caller: Caller) -> Change:
    table.check_open()
    leaver = table.seat_of(caller)
    ending = (
        "`/end` it"
        if caller.user_id == table.row.host_id
        else f"ask {table.host_name} to `/end` it"
    )
    check_lobby(table, f"Play on, or {ending}.")
    seats = tuple(seat for number, seat in enumerate(table.row.seats) if number != leaver)
    people = [seat.user_id for seat in seats if seat.user_id is not None]
    if not people:
        return _reseated(replace(table.row, status=Status.ENDED), seats)
    host_id = table.row.host_id if table.row.host_id in people else people[0]
    return _reseated(replace(table.row, host_id=host_id), seats)


def add_computer(table: Table, caller: Caller, level: str | None) -> Change:
    _check_may_arrange(table, caller)
    game = table.map.game
    level = game.level(level) if level else game.levels[0]
    _check_room(table)
    taken = {seat.name.split(" ")[0] for seat in table.row.seats if seat.level}
    name = next(name for name in _LOCOMOTIVES if name not in taken)
    return _reseated(table.row, (*table.row.seats, SeatRow(f"{name} ({level})", level=level)))


def remove_computer(table: Table, caller: Caller) -> Change:
    _check_may_arrange(table, caller)
    last = next((seat for seat in reversed(table.row.seats) if seat.level), None)
    if last is None:
        raise Refusal("no-computer", "No computer has a seat.", "`/computer` adds one.")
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


def _seat_for(caller: Caller) -> SeatRow:
    return SeatRow(tidy_name(caller.name) or "Player", caller.user_id)


def _reseated(row: TableRow, seats: tuple[SeatRow, ...]) -> Change:
    return Change(replace(row, seats=seats), (LobbyNotice(),))
