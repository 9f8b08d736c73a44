"""The lobby of a practice game: one person against computers, in their DM with the bot."""

from collections.abc import Mapping
from dataclasses import replace

from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.games.game import GameMap
from trackside.tables.changes import lobby, turns
from trackside.tables.model.notices import LobbyNotice
from trackside.tables.model.rows import Status, TableRow, Terms
from trackside.tables.model.table import Caller, Change, Table


def open_table(
    caller: Caller,
    game_map: GameMap,
    options: Mapping[str, object],
    like: TableRow | None = None,
    name: str = "",
    seats: int | None = None,
) -> Change:
    """A lobby with the fewest computers that make a good game, of the weakest level.

    With `like`, it has that lobby's name, computers and options, as far as the map allows.
    `seats` is the number of players.
    """
    if not caller.venue.is_dm:
        why = "A practice game is played in your DMs with me."
        raise Refusal("not-a-dm", why, Phrase("Use {} there.", UserAction.NEW))
    if not game_map.game.levels:
        why = f"{game_map.game.title} has no computer players, so it cannot be played alone."
        raise Refusal("no-computers", why, "Play it with people in a server, or take another map.")
    game, info = game_map.game, game_map.info
    players, level = info.advised_players, game.levels[0]
    if like:
        kept = {o.name: like.options[o.name] for o in game.options if o.name in like.options}
        options, players = {**kept, **options}, min(len(like.seats), info.max_players)
        theirs = {seat.level for seat in like.seats}
        level = next((each for each in game.levels if each in theirs), level)
        name = name or like.terms.name
    table = Table(lobby.open_table(caller, game_map, options, terms=Terms(name)).row, game_map)
    return seat_computers(table, caller, (seats or max(info.min_players, players)) - 1, level)


def seat_computers(table: Table, caller: Caller, count: int | None, level: str | None) -> Change:
    """Changes how many computers there are, or the level of all. New ones play as the last does."""
    table.check_lobby("Seats can be changed only in the lobby.")
    table.check_in_charge(caller, "choose the computers")
    game, row = table.map.game, table.row
    levels = [game.level(level or seat.level) for seat in row.seats if seat.level]
    people = tuple(seat for seat in row.seats if not seat.level)
    count = len(levels) if count is None else count
    table.map.info.check_players(len(people) + count)
    usual = levels[-1] if levels else game.level(level or next(iter(game.levels), ""))
    row = replace(row, seats=people, idle_since=None)
    for each in [*levels, *[usual] * count][:count]:
        row = replace(row, seats=(*row.seats, lobby.computer_seat(table.having(row), each)))
    return Change(row, (LobbyNotice(),))


def make_way(table: Table) -> Change | None:
    """Closes a lobby that another is to replace. A game that has begun is never lost that way."""
    if table.row.status is Status.PLAYING:
        why = f"You have a practice game going in your DMs with me: {table.title}."
        remedy = "Play on with {}, or {} it in the DMs and then try again."
        raise Refusal("practising", why, Phrase(remedy, UserAction.GAMES, UserAction.END))
    return turns.call_off(table, "") if table.row.status is Status.LOBBY else None
