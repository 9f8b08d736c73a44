"""What stays the same through a game: the board, the table size and the options."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import dist

from trackside.engine.options import HINTS_HELP, Option
from trackside.engine.trans_america.model.board import Board, City, CityColour
from trackside.engine.trans_america.model.lattice import Junction, place
from trackside.engine.words import Names, place_names

OPTIONS = (
    Option(
        "points",
        13,
        "Starting points; fewer make a shorter game (default 13)",
        range(1, 100),
        "Everybody starts with {}.",
    ),
    Option(
        "vexation",
        False,
        "Three coloured tracks each, which others cannot use (default off)",
        when_on="Each player has three coloured tracks, which nobody else can use.",
    ),
    Option(
        "box_rules",
        False,
        "No shared hubs, and a slow game ends sooner (default off)",
        when_on="Hubs cannot share a junction, and a slow game ends sooner.",
    ),
    Option(
        "hints",
        True,
        HINTS_HELP,
        when_on="Each player is shown their cheapest route.",
        when_off="Nobody is shown a route or offered a move.",
    ),
)


@dataclass(frozen=True)
class Setup:
    board: Board
    players: int
    points: int
    vexation: bool
    box_rules: bool
    hints: bool

    @cached_property
    def cities(self) -> Mapping[str, City]:
        """The cities in play, by name."""
        return {city.name: city for city in self.board.cities_for(self.players)}

    @cached_property
    def city_at(self) -> Mapping[Junction, City]:
        return {city.at: city for city in self.cities.values()}

    @cached_property
    def city_names(self) -> Names[City]:
        return place_names((city, (city.name, *city.aliases)) for city in self.cities.values())

    @cached_property
    def piles(self) -> Mapping[CityColour, tuple[str, ...]]:
        """The names of the cities in play, by colour."""
        colours = sorted({city.colour for city in self.cities.values()})
        return {
            colour: tuple(name for name, city in self.cities.items() if city.colour == colour)
            for colour in colours
        }

    def junctions_of(self, hand: tuple[str, ...]) -> tuple[Junction, ...]:
        return tuple(self.cities[name].at for name in hand)

    def name_of(self, junction: Junction) -> str:
        """The name of the city at a junction, or else its own."""
        return self.city_at[junction].name if junction in self.city_at else junction

    def nearest_city(self, junction: Junction) -> City:
        return min(self.cities.values(), key=lambda city: dist(place(city.at), place(junction)))

    def label(self, junction: Junction) -> str:
        """A junction's name with any city there, as in `E9 (Omaha)`."""
        city = self.city_at.get(junction)
        return f"{junction} ({city.name})" if city else junction
