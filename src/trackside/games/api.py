"""The functions of the Python API: load a map, play, replay, draw, and run an arena."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import Any

from trackside.engine.arena import Tally, play_game
from trackside.engine.game import Move, Seat, State, Step, play_text
from trackside.engine.record import Record, replay
from trackside.engine.refusal import Refusal, about
from trackside.games.catalog import Catalog
from trackside.games.game import GameMap, Match
from trackside.maps.files import read_json
from trackside.renderer.presenter import Picture

_shipped = cache(Catalog.load)


def load_map(source: str | Path, edition: int | None = None) -> GameMap:
    """Returns a shipped map by its id, or the map in a `Path` or a file whose name ends `.json`.

    A shipped map comes in its latest edition, unless `edition` names another.
    """
    if isinstance(source, str) and not source.lower().endswith(".json"):
        game_map = _shipped().find(source)
    else:
        with about(source):
            game_map = _shipped().read(Path(source))
    return game_map if edition is None else _shipped().in_edition(game_map, edition)


def load_record(path: str | Path, maps: Sequence[GameMap] = ()) -> tuple[Match, Record]:
    """Reads a record's file. Its map must be a shipped one, or among `maps`."""
    with about(path):
        return Catalog(maps=[*_shipped().maps, *maps]).read_record(read_json(Path(path)))


def start_match(
    game_map: GameMap,
    players: int | Sequence[str],
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
) -> tuple[Match, State]:
    """Returns a match for a number of players, or for their names, and its first state."""
    if isinstance(players, str):
        remedy = "Give their number, or a list of their names."
        raise Refusal("table-size", "`players` is a single string.", remedy)
    names = () if isinstance(players, int) else players
    match = game_map.match(
        players if isinstance(players, int) else len(names), options or {}, names
    )
    state, _ = match.rules.start(secrets.randbits(128) if seed is None else seed)
    return match, state


def play_move(match: Match, state: State, seat: Seat, text: str) -> Step[State, Move]:
    """Plays a move as `/play` takes it. The step has the new state; the old one is unchanged."""
    check_seat(match, seat)
    return play_text(match.rules, state, seat, text)


def replay_record(match: Match, record: Record) -> Iterator[State]:
    """Yields the state before a record's first move, and then the state after each."""
    return replay(match.rules, record)


def draw_board(match: Match, state: State, seat: Seat | None = None) -> Picture:
    """Draws the public board or, for a seat, the board with that seat's secrets."""
    if seat is None:
        return match.presenter.picture(match.rules.public_view(state))
    check_seat(match, seat)
    return match.presenter.private_picture(match.rules.private_view(state, seat))


def run_arena(
    game_map: GameMap,
    levels: Sequence[str],
    games: int = 100,
    options: Mapping[str, object] | None = None,
    seed: int = 0,
) -> dict[str, Any]:
    """Plays games between computers in this process, and returns what `arena --json` prints."""
    if games < 1:
        raise Refusal("no-games", f"An arena cannot play {games} games.", "Ask for 1 or more.")
    tally = Tally([game_map.game.level(each) for each in levels])
    rules = game_map.match(len(levels), options or {}).rules
    for number in range(games):
        tally.add(play_game(rules, tally.levels, seed, number, perf_counter))
    return tally.summary()


def check_seat(match: Match, seat: Seat) -> None:
    if not 0 <= seat < len(match.names):
        why = f"The game has no seat {seat}."
        raise Refusal("no-such-seat", why, f"Its seats go from 0 to {len(match.names) - 1}.")
