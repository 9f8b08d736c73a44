"""Checks that a Trans America map is playable. Each fault names its place and its remedy."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import combinations

from trackside.engine.search import reachable
from trackside.engine.trans_america.model.board import Board, City
from trackside.engine.trans_america.model.lattice import line
from trackside.engine.trans_america.notation.reader import WORDS
from trackside.engine.words import counted, grid_reference, key_of, listed
from trackside.maps.aliases import alias_faults
from trackside.maps.trans_america.schema import MapFile

_NOTATION_WORDS = ("hub", "pass", "to")


def find_faults(file: MapFile, board: Board) -> Iterator[str]:
    yield from _lattice_faults(file, board)
    yield from _city_faults(board)
    yield from alias_faults(
        [(city.name, (), city.aliases) for city in board.cities], WORDS | {"route"}
    )
    info = board.info
    if info.min_players > info.max_players:
        yield "`min_players` is more than `max_players`. Lower it."
    for players in range(info.min_players, info.max_players + 1):
        yield from dealing_faults(board, players)


def _lattice_faults(file: MapFile, board: Board) -> Iterator[str]:
    for junction, times in Counter(file.junctions).items():
        if times > 1:
            yield f"Junction {junction} is listed {times} times. List it once."
    parts: list[Collection[str]] = []
    for junction in board.junctions:
        if not any(junction in part for part in parts):
            parts.append(reachable(junction, board.neighbours.__getitem__))
    _, *cut_off = sorted(parts, key=len, reverse=True)
    for part in cut_off:
        names = sorted(part, key=board.index.__getitem__)
        shown = listed(names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} more"])
        yield f"A part of the board is cut off from the rest: {shown}. Join it with more junctions."
    seen = set()
    for terrain, lines in file.doubles.items():
        for written in lines:
            ends = line(*written.split("-"))
            where = f"The double line {written} ({terrain})"
            if missing := [end for end in ends if end not in board.index]:
                yield f"{where} is off the board. Add {listed(missing)} to `junctions`, or drop it."
            elif ends not in board.costs:
                near = listed(board.neighbours[ends[0]]) or "nothing"
                yield f"{where} does not join two neighbours. {ends[0]} touches {near}."
            elif ends in seen:
                yield f"{where} is listed twice. List it once."
            seen.add(ends)


def _city_faults(board: Board) -> Iterator[str]:
    for city in board.cities:
        if city.at not in board.index:
            yield f"{city.name} is off the board, at {city.at}. Move it, or add that junction."
        if city.min_players > city.max_players:
            yield f"{city.name} is never in play. Its `min_players` is more than its `max_players`."
        if grid_reference(key_of(city.name)) or key_of(city.name) in _NOTATION_WORDS:
            yield f"The city name {city.name} would mean something else in a move. Rename it."
    for one, other in combinations(board.cities, 2):
        if _in_play_together(one, other) and one.at == other.at:
            yield f"{one.name} and {other.name} are both at {one.at}. Move one of them."
        elif _in_play_together(one, other) and key_of(one.name) == key_of(other.name):
            yield f"The cities at {one.at} and {other.at} are both named {one.name}. Rename one."


def _in_play_together(one: City, other: City) -> bool:
    return max(one.min_players, other.min_players) <= min(one.max_players, other.max_players)


def dealing_faults(board: Board, players: int) -> Iterator[str]:
    """Yields the reasons why hands cannot be dealt to so many players."""
    counts = Counter(city.colour for city in board.cities_for(players))
    colours = sorted({city.colour for city in board.cities})
    if len(colours) < board.hand_size:
        yield (
            f"With {players} players, a hand of {board.hand_size} needs as many colours, and the "
            f"cities have {len(colours)}. Add cities of another colour."
        )
    for colour in colours:
        if counts[colour] <= players:
            yield (
                f"Too few {colour} cities for {players} players: "
                f"{counted(counts[colour], 'city', 'cities')} in play, but {players + 1} needed "
                "so that one stays undealt. Add some, or lower the map's `max_players`."
            )
