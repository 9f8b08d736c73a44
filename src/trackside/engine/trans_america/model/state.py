"""A game's state, and the parts of it that the public and each player may see."""

from dataclasses import dataclass, field
from functools import cached_property

from trackside.engine.game import Seat
from trackside.engine.trans_america.model.lattice import Junction, Line
from trackside.engine.trans_america.model.moves import LayTracks, Move, PlaceHub
from trackside.engine.trans_america.model.rails import Rails

Hand = tuple[str, ...]  # city names
Deal = tuple[Hand, ...]  # in seat order


@dataclass(frozen=True, slots=True)
class Shortfall:
    """A hand laid open at the end of a round, and the track that it lacked."""

    hand: Hand
    lines: tuple[Line, ...]
    loss: int


@dataclass(frozen=True)
class Position:
    """The public view: all that anybody may see."""

    round: int  # from 0
    scores: tuple[int, ...]
    barrier: int = 0  # the game ends when a score falls this far
    moves: tuple[Move, ...] = ()  # of this round
    shortfalls: tuple[Shortfall, ...] = ()  # by seat, once the round is over

    def seat_of(self, turn: int) -> Seat:
        return (self.round + turn) % len(self.scores)

    @property
    def to_move(self) -> Seat | None:
        return None if self.shortfalls else self.seat_of(len(self.moves))

    @property
    def game_over(self) -> bool:
        return bool(self.shortfalls) and min(self.scores) <= self.barrier

    @property
    def winners(self) -> tuple[Seat, ...]:
        if not self.game_over:
            return ()
        return tuple(seat for seat, score in enumerate(self.scores) if score == max(self.scores))

    @cached_property
    def hubs(self) -> dict[Seat, Junction]:
        opening = enumerate(self.moves[: len(self.scores)])
        return {self.seat_of(turn): move.at for turn, move in opening if isinstance(move, PlaceHub)}

    @cached_property
    def rails(self) -> Rails:
        return Rails(
            {
                track.line: self.seat_of(turn) if track.coloured else None
                for turn, move in enumerate(self.moves)
                if isinstance(move, LayTracks)
                for track in move.tracks
            }
        )


@dataclass(frozen=True, slots=True)
class SeatView:
    """The private view: the position, and one seat's own cities."""

    position: Position
    seat: Seat
    hand: Hand = field(repr=False)  # empty only where a record stops short of this round's deal

    @property
    def rivals(self) -> list[Seat]:
        return [seat for seat in range(len(self.position.scores)) if seat != self.seat]


@dataclass(frozen=True, slots=True)
class State:
    """The whole game, with every hand and the seed."""

    position: Position
    deals: tuple[Deal, ...] = field(repr=False)  # by round; a record may bring them in advance
    seed: int | None = field(repr=False)  # None when a record supplies the deals

    @property
    def hands(self) -> Deal:
        dealt = self.position.round < len(self.deals)
        return self.deals[self.position.round] if dealt else ((),) * len(self.position.scores)
