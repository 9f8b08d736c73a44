"""Ranking a player's possible moves for hints: by their cheapest route, or in board order."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.model.moves import Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Hand, SeatView
from trackside.engine.trans_america.rules.legality import Turn, hub_sites
from trackside.engine.trans_america.rules.routes import Routes, SteinerTree, steiner_tree

_MAX_FIRST_TRACKS = 8
_MAX_SECOND_TRACKS = 4


@dataclass(frozen=True, slots=True)
class RatedTracks:
    """Tracks to lay, and with hints on, what would be left to build afterwards."""

    tracks: tuple[Track, ...]
    to_go: int | None = None  # to join the cities to each other
    from_hub: int = 0  # to join the hub to them too; it leads a stray hub back to the route


def ranked_hubs(setup: Setup, view: SeatView) -> list[tuple[Junction, int | None]]:
    """Each site for a hub, and with hints on, how far it lies off the cheapest route."""
    sites = hub_sites(setup, view.position)
    if not setup.hints:
        return [(site, None) for site in sites]
    routes = Routes(setup.board, view.position.rails, view.seat)
    cities = setup.junctions_of(view.hand)
    tree = steiner_tree(routes, cities)
    sites.sort(
        key=lambda site: (
            tree.cost_with(site),
            site not in cities,
            sum(routes.distance(site, city) for city in cities),
        )
    )
    return [(site, tree.cost_with(site) - tree.cost) for site in sites]


def ranked_tracks(
    turn: Turn, hand: Hand, tracks: Iterable[Track], tree: SteinerTree | None = None
) -> list[RatedTracks]:
    """The turn so far with each of these legal tracks added. `tree` saves finding the hand's."""
    if not turn.setup.hints:
        return [RatedTracks((*turn.laid, track)) for track in _distinct(tracks)]
    tree = tree or steiner_tree(turn.routes, turn.setup.junctions_of(hand))
    return _rated(turn, tracks, tree.cost, tree.costs_once_joined(turn.hub))


def _distinct(tracks: Iterable[Track]) -> Iterable[Track]:
    distinct: dict[object, Track] = {}
    for track in tracks:
        distinct.setdefault((track.line, track.coloured), track)
    return distinct.values()


def _rated(
    turn: Turn, tracks: Iterable[Track], to_go: int, costs: Mapping[Junction, int]
) -> list[RatedTracks]:
    rated = [
        RatedTracks((*turn.laid, track), min(to_go, costs[track.end]), costs[track.end])
        for track in _distinct(tracks)
    ]
    return sorted(rated, key=lambda each: each.from_hub)


class NextTracks:
    """Ranks the tracks that may begin a turn or follow a first one, each list only once."""

    def __init__(self, turn: Turn, hand: Hand) -> None:
        self.turn, self._hand = turn, hand
        self.firsts = ranked_tracks(
            turn, hand, turn.options(), self.tree if turn.setup.hints else None
        )
        self._seconds: dict[Track, list[RatedTracks]] = {}

    @cached_property
    def tree(self) -> SteinerTree:
        """The cheapest route before the turn."""
        return steiner_tree(self.turn.routes, self.turn.setup.junctions_of(self._hand))

    def after(self, first: RatedTracks) -> list[RatedTracks]:
        """Nothing follows a double line, or a track that is known to end the round."""
        (track,) = first.tracks
        if first.to_go == 0 or track.line in self.turn.setup.board.doubles:
            return []
        if track not in self._seconds:
            turn = self.turn.lay(track)
            if first.to_go is None:
                self._seconds[track] = ranked_tracks(turn, self._hand, turn.options())
            else:
                costs = self.tree.costs_once_joined(turn.hub, track.end)
                self._seconds[track] = _rated(turn, turn.options(), first.to_go, costs)
        return self._seconds[track]

    def whole_turns(self) -> list[RatedTracks]:
        """Double lines, pairs of single ones, and single ones alone."""
        doubles = self.turn.setup.board.doubles
        singles = [first for first in self.firsts if first.tracks[0].line not in doubles]
        extended = singles[:_MAX_FIRST_TRACKS]
        distinct: dict[object, RatedTracks] = {}
        for first in self.firsts:
            seconds = self.after(first)[:_MAX_SECOND_TRACKS] if first in extended else ()
            for rated in (first, *seconds):
                distinct.setdefault(frozenset(track.line for track in rated.tracks), rated)
        return sorted(distinct.values(), key=lambda each: each.from_hub)
