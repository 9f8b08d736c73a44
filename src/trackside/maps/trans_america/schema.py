"""The shape of a map file. `docs/map-format.md` describes it for map makers."""

from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    AliasChoices,
    Field,
)

from trackside.engine.game import MAX_SEATS
from trackside.engine.trans_america.model.board import CityColour, Terrain
from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.notation.parser import tokens_of
from trackside.engine.trans_america.notation.reader import BLACK
from trackside.engine.words import fold, grid_reference
from trackside.maps.fields import About, Aliases, AnyCase, MapId, Name, Strict, TableSize, at_most

MAX_JUNCTIONS = 600
MAX_COLUMNS = 30
MAX_CITIES = 120


def _junction(text: str) -> Junction:
    junction = grid_reference(fold(text))
    if junction is None or int(junction[1:]) > MAX_COLUMNS:
        raise ValueError(f"should be a row letter and a column from 1 to {MAX_COLUMNS}, as `C5`")
    return junction


def _ends(text: str) -> str:
    ends = "".join(tokens_of(text[:40])).split(BLACK)
    if len(ends) != 2 or not all(map(grid_reference, ends)):
        raise ValueError("should be two junctions with a dash between them, as `C5-C6`")
    return BLACK.join(map(_junction, ends))


JunctionName = Annotated[str, AfterValidator(_junction)]
Coordinate = Annotated[float, Field(ge=-100, le=100)]
Outline = Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(min_length=2, fail_fast=True)]


class CityEntry(Strict):
    name: Name
    aliases: Aliases = ()
    color: Annotated[CityColour, AnyCase] = Field(validation_alias=AliasChoices("color", "colour"))
    at: JunctionName
    min_players: TableSize = 2
    max_players: TableSize = MAX_SEATS
    lat: Annotated[float, Field(ge=-90, le=90)] | None = None
    lon: Annotated[float, Field(ge=-180, le=180)] | None = None


class CaptionEntry(Strict):
    text: Name
    x: Coordinate
    y: Coordinate


class SceneryEntry(Strict):
    land: Annotated[tuple[Outline, ...], at_most(1000)] = ()
    lakes: Annotated[tuple[Outline, ...], at_most(1000)] = ()
    captions: Annotated[tuple[CaptionEntry, ...], at_most(40)] = ()


class MapFile(Strict):
    id: MapId
    game: Any = None  # the catalog has read it, to choose this loader
    name: Name | None = None
    about: About = ""
    min_players: TableSize = 2
    max_players: TableSize | None = None
    advised_players: TableSize = 2
    hand: Annotated[int, Field(ge=2, le=6)] | None = None
    junctions: list[JunctionName] = Field(min_length=MAX_SEATS, max_length=MAX_JUNCTIONS)
    doubles: dict[
        Terrain,
        Annotated[list[Annotated[str, AfterValidator(_ends)]], Field(max_length=3 * MAX_JUNCTIONS)],
    ] = Field({})
    cities: list[CityEntry] = Field(max_length=MAX_CITIES)
    scenery: SceneryEntry = SceneryEntry()
