"""Builds a Trans America `Board` from a map file, and shows one as JSON or as text."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from trackside.engine.game import MAX_SEATS, MapInfo
from trackside.engine.refusal import quote
from trackside.engine.trans_america.model.board import Board, Caption, City, Scenery
from trackside.engine.trans_america.model.lattice import line, row_and_column
from trackside.engine.words import listed
from trackside.maps.fields import name_from_id
from trackside.maps.files import Faults, validated
from trackside.maps.trans_america.checks import dealing_faults, find_faults
from trackside.maps.trans_america.schema import MapFile

FOLDER = Path(__file__).with_name("data")


def load_board(document: Mapping[str, Any]) -> Board:
    """Returns the board of a map file's JSON, or raises `Faults` with all that is wrong."""
    if isinstance(document.get("scenery"), str):
        document = {**document, "scenery": _shipped_scenery(document["scenery"])}
    file = validated(MapFile, document)
    board = _build(file)
    if file.max_players is None:
        board = replace(board, info=replace(board.info, max_players=_largest_table(board)))
    if faults := list(find_faults(file, board)):
        raise Faults(faults)
    return board


def _shipped_scenery(name: str) -> object:
    shipped = {path.stem: path for path in sorted((FOLDER / "scenery").glob("*.json"))}
    path = shipped.get(name.strip().lower())
    if path is None:
        raise Faults([f"`scenery`: {quote(name)} is not one of {listed(shipped, 'or')}."])
    return json.loads(path.read_text(encoding="utf-8"))


def _build(file: MapFile) -> Board:
    scenery = file.scenery
    captions = tuple(Caption(each.text, each.x, each.y) for each in scenery.captions)
    return Board(
        MapInfo(
            file.id,
            file.name or name_from_id(file.id),
            file.about,
            file.min_players,
            file.max_players or MAX_SEATS,
            file.advised_players,
        ),
        junctions=tuple(sorted(set(file.junctions), key=row_and_column)),
        doubles={
            line(*written.split("-")): terrain
            for terrain, lines in file.doubles.items()
            for written in lines
        },
        cities=tuple(
            City(c.name, c.color, c.at, c.min_players, c.max_players, c.lat, c.lon, c.aliases)
            for c in file.cities
        ),
        hand_size=file.hand or max(2, len({city.color for city in file.cities})),
        scenery=Scenery(scenery.land, scenery.lakes, captions),
    )


def _largest_table(board: Board) -> int:
    """Returns the default `max_players`: the most that can be dealt hands from the cities."""
    players = max([board.info.min_players, *(city.min_players for city in board.cities)])
    while players < MAX_SEATS and not any(dealing_faults(board, players + 1)):
        players += 1
    return players


def board_as_json(board: Board, players: int) -> dict[str, Any]:
    """Returns the board in the map format, with just the cities in play."""
    doubles: dict[str, list[str]] = {}
    for ends, terrain in board.doubles.items():
        doubles.setdefault(terrain, []).append("-".join(sorted(ends, key=row_and_column)))
    return {
        "id": board.info.id,
        "junctions": list(board.junctions),
        "doubles": doubles,
        "cities": [
            {
                "name": city.name,
                "color": city.colour,
                "at": city.at,
                "min_players": city.min_players,
                "lat": city.lat,
                "lon": city.lon,
            }
            for city in board.cities_for(players)
        ],
    }


def board_as_text(board: Board, players: int) -> str:
    cities = board.cities_for(players)
    lines = [
        f"{len(board.junctions)} junctions and {len(board.costs)} lines, "
        f"{len(board.doubles)} of them double. Hands of {board.hand_size}.",
        f"Cities with {players} players:",
    ]
    for colour in sorted({city.colour for city in cities}):
        pile = (f"{city.name} {city.at}" for city in cities if city.colour == colour)
        lines.append(f"  {colour}: {', '.join(pile)}")
    return "\n".join(lines)
