"""A game's state, and the parts of it that the public and each player may see."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from trackside.engine.game import Seat
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.cards import BuildingType, CardId
from trackside.engine.tramways.model.chance import Chance
from trackside.engine.tramways.model.grid import OPPOSITE, Side, Space, heading_to

Cards = tuple[CardId, ...]
# Tiles lie on all but its two ends: the space that it leaves, and the one that it points at.
Path = tuple[Space, ...]


class Phase(StrEnum):
    DRAFT = "draft"
    BOOKS = "books"
    AUCTION = "auction"
    PICKS = "picks"
    FIRST_ACTION = "first-action"
    LAST_ACTIONS = "last-actions"
    ADMINISTRATION = "administration"
    OVER = "over"

    @property
    def acting(self) -> bool:
        return self in (Phase.FIRST_ACTION, Phase.LAST_ACTIONS)

    @property
    def picking(self) -> bool:
        return self in (Phase.DRAFT, Phase.BOOKS, Phase.PICKS)


@dataclass(frozen=True, slots=True)
class PlayerState:
    """What everybody can see of one player: money, workers, HP, stress and discards."""

    money: int
    workers: int
    tiles: int
    hand_limit: int
    hp: int = 0
    stress: int = 0  # the step on the track, from 0
    hand_size: int = 0
    deck_size: int = 0
    discards: Cards = ()
    bid: int = 0  # standing, in this round's auction
    credit: int = 0  # the Money icons played in it
    place: int | None = None  # won in it, from 0


def sides_of(path: Path) -> Iterator[Side]:
    """The two sides that each tile uses."""
    for before, space, after in zip(path, path[1:], path[2:], strict=False):
        for neighbour in (before, after):
            if heading := heading_to(space, neighbour):
                yield space, heading


@dataclass(frozen=True, slots=True)
class Link:
    """A player's rails from one site, to another once it is complete."""

    owner: Seat
    path: Path
    start: SiteId
    end: SiteId | None  # None while it is unfinished
    upgraded: bool = False

    @property
    def tiles(self) -> tuple[Space, ...]:
        return self.path[1:-1]

    def joins(self, one: SiteId, other: SiteId) -> bool:
        return (self.start, self.end) in ((one, other), (other, one))


@dataclass(frozen=True, slots=True)
class Book:
    """A Ticket Book as it lies on the table."""

    top: CardId
    size: int


@dataclass(frozen=True, slots=True)
class Trace:
    """What a move touched, for the picture to highlight."""

    seat: Seat
    sites: tuple[SiteId, ...] = ()
    laid: Path = ()
    travelled: tuple[Path, ...] = ()
    sailed: tuple[tuple[SiteId, SiteId], ...] = ()


@dataclass(frozen=True)
class Position:
    """The public view: all that anybody may see."""

    phase: Phase
    queue: tuple[Seat, ...]  # the turns left in this phase
    order: tuple[Seat, ...]
    players: tuple[PlayerState, ...]
    buildings: dict[SiteId, BuildingType]  # printed and constructed
    passengers: tuple[SiteId, ...]  # sorted; a building is listed once for each that waits there
    round: int = 0  # from 1; 0 while setting up
    refill: BuildingType | None = None
    offer: Cards = ()  # face up, in the draft or the auction
    books: tuple[Book, ...] = ()  # those with cards left
    owners: dict[SiteId, Seat] = field(default_factory=dict)
    upgraded: tuple[SiteId, ...] = ()
    links: tuple[Link, ...] = ()
    arrivals: tuple[SiteId, ...] = ()  # the passengers added in this administration; sorted
    traces: tuple[Trace, ...] = ()  # each seat's last of this round, the newest last
    refills: tuple[BuildingType, ...] = ()  # of every round, where the rules show them

    @property
    def to_move(self) -> tuple[Seat, ...]:
        return self.queue if self.phase is Phase.ADMINISTRATION else self.queue[:1]

    @property
    def starts(self) -> tuple[SiteId, ...]:
        """The buildings where a passenger waits, each once."""
        return tuple(dict.fromkeys(self.passengers))

    @cached_property
    def sides_taken(self) -> frozenset[Side]:
        return frozenset(side for link in self.links for side in sides_of(link.path))

    @cached_property
    def sides_claimed(self) -> dict[Side, Seat]:
        """The side that each unfinished link points at."""
        return {
            (link.path[-1], OPPOSITE[heading]): link.owner
            for link in self.links
            if link.end is None and (heading := heading_to(*link.path[-2:]))
        }

    def link_between(self, owner: Seat, one: SiteId, other: SiteId) -> Link | None:
        return next((k for k in self.links if k.owner == owner and k.joins(one, other)), None)

    def parcels_of(self, owner: Seat) -> list[SiteId]:
        return [site for site, seat in self.owners.items() if seat == owner]

    def completed_links(self, owner: Seat) -> list[Link]:
        return [link for link in self.links if link.owner == owner and link.end]


@dataclass(frozen=True, slots=True)
class SeatView:
    """The private view: the position, and one seat's own cards."""

    position: Position
    seat: Seat
    hand: Cards = field(repr=False)
    deck: Cards = field(repr=False)  # sorted: a player knows what is in it, but not in what order

    @property
    def me(self) -> PlayerState:
        return self.position.players[self.seat]


@dataclass(frozen=True, slots=True)
class State:
    """The whole game, with every hand, deck and the seed."""

    position: Position
    hands: tuple[Cards, ...] = field(repr=False)
    decks: tuple[Cards, ...] = field(repr=False)  # here and below, the top card comes first
    chance: Chance = field(repr=False)
    books: tuple[Cards, ...] = field(default=(), repr=False)
    auction_deck: Cards = field(default=(), repr=False)
    refills: tuple[BuildingType, ...] = field(default=(), repr=False)

    def view(self, seat: Seat) -> SeatView:
        return SeatView(self.position, seat, self.hands[seat], tuple(sorted(self.decks[seat])))
