"""What can happen in a game of Trans America."""

from dataclasses import dataclass

from trackside.engine.game import Event, PublicView, Seat
from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.model.moves import LayTracks
from trackside.engine.trans_america.model.state import Position


@dataclass(frozen=True)
class RoundBegan(Event):
    kind = "round_began"
    round: int
    players: int

    @property
    def new_hands(self) -> tuple[Seat, ...]:
        return tuple(range(self.players))


@dataclass(frozen=True)
class HubPlaced(Event):
    kind = "hub_placed"
    seat: Seat
    at: Junction


@dataclass(frozen=True)
class TracksLaid(Event):
    kind = "tracks_laid"
    seat: Seat
    move: LayTracks


@dataclass(frozen=True)
class NetworksJoined(Event):
    kind = "networks_joined"
    seat: Seat
    others: tuple[Seat, ...]  # whose hubs the seat's network has just reached


@dataclass(frozen=True)
class RoundEnded(Event):
    kind = "round_ended"
    position: Position

    @property
    def scene(self) -> PublicView:
        return PublicView(self.position)


@dataclass(frozen=True)
class BarrierMoved(Event):
    kind = "barrier_moved"
    barrier: int


@dataclass(frozen=True)
class GameEnded(Event):
    kind = "game_ended"
    position: Position


EVENTS = RoundBegan, HubPlaced, TracksLaid, NetworksJoined, RoundEnded, BarrierMoved, GameEnded
