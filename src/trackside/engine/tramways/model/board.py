"""A Tramways map: its terrain, sites, cards and numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from trackside.engine.game import MapInfo
from trackside.engine.tramways.model.cards import BuildingType, Card, CardId, CardKind
from trackside.engine.tramways.model.grid import Heading, Space
from trackside.engine.tramways.model.numbers import MapRules, Numbers
from trackside.engine.words import Names, place_names

SiteId = str  # a Parcel's number, or a printed building's short name
Terrain = Literal["plain", "mountain", "blocked", "water", "bridge-ns", "bridge-ew"]
BRIDGE_HEADINGS: Mapping[Terrain, tuple[Heading, ...]] = {
    "bridge-ns": ("N", "S"),
    "bridge-ew": ("E", "W"),
}
WATERS = ("water", *BRIDGE_HEADINGS)


@dataclass(frozen=True, slots=True)
class Site:
    """A printed building or a Parcel."""

    id: SiteId
    name: str  # a Parcel's is its district's, and may be empty
    printed: BuildingType | None  # None for a Parcel
    spaces: tuple[Space, ...]
    aliases: tuple[str, ...] = ()  # other names that a player may type

    @property
    def title(self) -> str:
        return self.name if self.printed else f"Parcel {self.id}"


@dataclass(frozen=True, slots=True)
class Caption:
    text: str
    x: float  # in spaces from the board's western edge
    y: float
    upright: bool  # runs from north to south


@dataclass(frozen=True, eq=False)  # compared by identity, which makes it a cheap key for caches
class Board:
    info: MapInfo
    columns: int
    rows: int
    terrain: Mapping[Space, Terrain]
    sites: Mapping[SiteId, Site]
    river: tuple[SiteId, ...]  # the riverside sites in boat order; none where no boat runs
    cards: Mapping[CardId, Card]
    auction_cards: Mapping[CardId, int]  # each with the fewest players that it is used by
    building_cards: Mapping[BuildingType, tuple[CardId, ...]]
    supply: Mapping[int, Mapping[BuildingType, int]]  # by number of players
    numbers: Numbers
    rules: MapRules
    captions: tuple[Caption, ...]
    hints: bool = True  # whether its players are advised; no rule depends on it

    @cached_property
    def site_at(self) -> Mapping[Space, SiteId]:
        return {space: site.id for site in self.sites.values() for space in site.spaces}

    @cached_property
    def site_names(self) -> Names[SiteId]:
        return place_names((s.id, (s.name, s.id, *s.aliases)) for s in self.sites.values())

    @cached_property
    def rail_costs(self) -> Mapping[Space, int]:
        """The rail points for a tile, on each space that can take one."""
        costs = {"plain": 1, "mountain": self.numbers.mountain_rail}
        costs |= dict.fromkeys(BRIDGE_HEADINGS, self.numbers.bridge_rail)
        return {
            space: costs[terrain]
            for space, terrain in self.terrain.items()
            if terrain in costs and space not in self.site_at
        }

    @cached_property
    def as_the_sheet_prints(self) -> "Board":
        """The board with the option `literal_sheet`, on which a Residence adds a step of stress."""
        stress = {**self.numbers.destination_stress, "residence": 1}
        return replace(self, numbers=self.numbers.model_copy(update={"destination_stress": stress}))

    @cached_property
    def without_hints(self) -> "Board":
        return replace(self, hints=False)

    def capacity(self, site: SiteId) -> int:
        """The passengers that a building there can hold."""
        return len(self.sites[site].spaces) if self.rules.passenger_per_space else 1

    def cards_of(self, kind: CardKind) -> tuple[CardId, ...]:
        return tuple(card.id for card in self.cards.values() if card.kind == kind)

    def bridges_among(self, spaces: tuple[Space, ...]) -> int:
        return sum(self.terrain[space] in BRIDGE_HEADINGS for space in spaces)

    def bridge_bonus(self, tiles: tuple[Space, ...]) -> int:
        """The HP that a completed link scores at the end for having any bridge."""
        return self.rules.bridge_hp if self.bridges_among(tiles) else 0

    def title(self, site: SiteId) -> str:
        return self.sites[site].title

    def auction_cards_for(self, players: int) -> tuple[CardId, ...]:
        return tuple(card for card, least in self.auction_cards.items() if least <= players)

    def cards_shown(self, players: int) -> int:
        return max(players, self.numbers.least_cards_shown)
