"""What can happen in a game of Tramways."""

from dataclasses import dataclass
from typing import NamedTuple

from trackside.engine.game import Event, Seat
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.moves import Move
from trackside.engine.tramways.model.state import Phase, Position


class PlayerChange(NamedTuple):
    """What a move added to one player's HP, money, stress and workers."""

    hp: int
    money: int
    stress: int  # in steps of the track
    workers: int


def changes(before: Position, after: Position) -> tuple[PlayerChange, ...]:
    """What changed for each seat between two positions."""
    return tuple(
        PlayerChange(
            new.hp - old.hp,
            new.money - old.money,
            new.stress - old.stress,
            new.workers - old.workers,
        )
        for old, new in zip(before.players, after.players, strict=True)
    )


@dataclass(frozen=True)
class Moved(Event):
    kind = "moved"
    seat: Seat
    move: Move
    before: Position
    changes: tuple[PlayerChange, ...]
    what: tuple[str, ...]
    fell_short: bool
    forced: bool  # the only possible move, made for the player

    @property
    def tallies(self) -> tuple[str, ...]:
        return self.what

    @property
    def reveals(self) -> bool:
        """Whether undoing it takes consent: a pick from a Ticket Book turns up a card."""
        return self.forced or self.before.phase is Phase.BOOKS


@dataclass(frozen=True)
class HandsDrawn(Event):
    kind = "hands_drawn"
    seats: tuple[Seat, ...]

    @property
    def new_hands(self) -> tuple[Seat, ...]:
        return self.seats


@dataclass(frozen=True)
class PhaseBegan(Event):
    kind = "phase_began"
    position: Position

    @property
    def reveals(self) -> bool:
        return self.position.phase in (Phase.BOOKS, Phase.AUCTION)


@dataclass(frozen=True)
class PlaceTaken(Event):
    kind = "place_taken"
    seat: Seat
    place: int
    by_bid: bool


@dataclass(frozen=True)
class OrderSettled(Event):
    kind = "order_settled"
    order: tuple[Seat, ...]
    stress: int  # taken by the first
    step: int | None = None  # where their stress stood before; earlier releases did not store it
    unopposed: bool = False  # the first made no bid, but everybody else passed


@dataclass(frozen=True)
class Refilled(Event):
    kind = "refilled"
    sites: tuple[SiteId, ...]


EVENTS = Moved, HandsDrawn, PhaseBegan, PlaceTaken, OrderSettled, Refilled
