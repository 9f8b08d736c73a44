"""The places that a player may build toward, by which moves are named."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.model.moves import Track
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.legality import Turn


@dataclass(frozen=True, slots=True, eq=False)
class Aim:
    """An own city or a rival's network that the player's network has yet to reach."""

    name: str
    at: Junction
    is_city: bool
    away: int  # the points of track from the player's network
    distances: Mapping[Junction, int]

    def left_after(self, tracks: Sequence[Track]) -> int:
        left = self.away
        for track in tracks:  # quicker than `min`, and a turn asks a thousand times
            if self.distances[track.end] < left:
                left = self.distances[track.end]
        return left

    def heading(self, tracks: Sequence[Track]) -> str:
        """Where the tracks lead, as `toward Helena`, or `to Helena` if they get there."""
        return f"{'toward' if self.left_after(tracks) else 'to'} {self.name}"


Networks = Sequence[set[Junction]]


def rival_networks(turn: Turn, view: SeatView) -> Networks:
    """For each rival whose hub the player has yet to reach, the junctions that lead to it."""
    hubs = view.position.hubs.values()
    return [turn.rails.reach(turn.seat, hub) for hub in hubs if hub not in turn.network]


def joining(rivals: Networks, tracks: Sequence[Track]) -> str:
    """Says that tracks join rivals' networks, or nothing if they join none."""
    count = sum(any(track.end in network for track in tracks) for network in rivals)
    return {0: "", 1: "joins a rival's network"}.get(count, f"joins {count} rivals' networks")


def aims_of(turn: Turn, view: SeatView) -> list[Aim]:
    """The player's cities, the nearest first, and then the rivals' networks likewise."""
    setup, routes = turn.setup, turn.routes
    places = [(name, setup.cities[name].at, True) for name in view.hand]
    seen = set(turn.network)
    for hub in view.position.hubs.values():
        if hub not in seen:
            network = turn.rails.reach(turn.seat, hub)
            seen |= network
            places.append((f"rival at {setup.name_of(hub)}", hub, False))
    aims = (
        Aim(name, at, is_city, routes.distance(turn.hub, at), routes.distances_from(at))
        for name, at, is_city in places
        if at not in turn.network
    )
    return sorted(aims, key=lambda aim: (not aim.is_city, aim.away))


def aim_of(aims: Sequence[Aim], tracks: Sequence[Track]) -> Aim | None:
    """The aim that the tracks reach, or else bring nearest by the most, if there is one."""
    nearer = (aim for aim in aims if aim.left_after(tracks) < aim.away)
    return min(
        nearer,
        key=lambda aim: (aim.left_after(tracks) > 0, aim.left_after(tracks) - aim.away),
        default=None,
    )
