"""A Trans America map: its junctions, lines and cities."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from trackside.engine.game import MapInfo
from trackside.engine.trans_america.model.lattice import Junction, Line, around, line
from trackside.engine.trans_america.model.moves import Track

if TYPE_CHECKING:
    import networkx as nx

CityColour = Literal["blue", "green", "orange", "purple", "red", "yellow"]
Terrain = Literal["mountain", "river", "sea", "desert", "unknown"]
Polygon = tuple[tuple[float, float], ...]  # in the units of `lattice.place`


@dataclass(frozen=True, slots=True)
class City:
    name: str
    colour: CityColour
    at: Junction
    min_players: int
    max_players: int
    lat: float | None = None
    lon: float | None = None
    aliases: tuple[str, ...] = ()  # other names that a player may type


@dataclass(frozen=True, slots=True)
class Caption:
    text: str
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Scenery:
    """Land, lakes and captions, which only the picture uses."""

    land: tuple[Polygon, ...] = ()
    lakes: tuple[Polygon, ...] = ()
    captions: tuple[Caption, ...] = ()


@dataclass(frozen=True, eq=False)  # compared by identity, which makes it a cheap key for caches
class Board:
    info: MapInfo
    junctions: tuple[Junction, ...]  # in board order
    doubles: Mapping[Line, Terrain]
    cities: tuple[City, ...]  # of all table sizes
    hand_size: int
    scenery: Scenery

    @cached_property
    def index(self) -> Mapping[Junction, int]:
        return {junction: number for number, junction in enumerate(self.junctions)}

    @cached_property
    def neighbours(self) -> Mapping[Junction, tuple[Junction, ...]]:
        return {
            junction: tuple(other for _, other in around(junction) if other in self.index)
            for junction in self.junctions
        }

    @cached_property
    def costs(self) -> Mapping[Line, int]:
        """Every line, in board order: 1 for a single one, 2 for a double."""
        lines = (line(one, other) for one in self.junctions for other in self.neighbours[one])
        return {each: 2 if each in self.doubles else 1 for each in lines}

    @cached_property
    def exits(self) -> Mapping[Junction, tuple[tuple[Track, Line, int], ...]]:
        """The black tracks that could leave each junction, with their lines and costs."""
        return {
            start: tuple(
                (Track(start, end), line(start, end), self.costs[line(start, end)]) for end in ends
            )
            for start, ends in self.neighbours.items()
        }

    @cached_property
    def graph(self) -> "nx.Graph[Junction]":
        """For other programs. The bot never asks for it, and so is spared the import."""
        import networkx as nx

        graph: nx.Graph[Junction] = nx.Graph()
        graph.add_nodes_from(self.junctions)
        graph.add_weighted_edges_from((*ends, cost) for ends, cost in self.costs.items())
        return graph

    def cities_for(self, players: int) -> tuple[City, ...]:
        return tuple(c for c in self.cities if c.min_players <= players <= c.max_players)
