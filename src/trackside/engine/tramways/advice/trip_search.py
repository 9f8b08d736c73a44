"""Finding the trips that a passenger could make."""

from collections import defaultdict, deque
from collections.abc import Iterator, Set
from itertools import islice

from trackside.engine.tramways.advice.budget import WALK_STEPS
from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.cards import BuildingType
from trackside.engine.tramways.model.moves import Leg, Trip
from trackside.engine.tramways.model.state import Position
from trackside.engine.tramways.rules.actions.trips import boat_links

_MAX_WALKS = 1500  # from one building, the shortest first; a longer trip can still be typed


class TripSearch:
    """A breadth-first search of the completed links and the boat's stops."""

    def __init__(self, board: Board, position: Position) -> None:
        self.steps = 0  # of work so far; see `budget.py`
        self._buildings = position.buildings
        self._legs: dict[SiteId, list[Leg]] = defaultdict(list)
        ways = [(link.owner, link.start, link.end) for link in position.links if link.end]
        for owner, one, other in (*ways, *((None, *ends) for ends in boat_links(board, position))):
            if one in self._buildings and other in self._buildings:
                self._legs[one].append(Leg(owner, other))
                self._legs[other].append(Leg(owner, one))

    def next_to(self, site: SiteId) -> list[SiteId]:
        """The buildings that one link, rail or boat, joins to a site."""
        return [leg.to for leg in self._legs[site]]

    def starting_at(self, start: SiteId, strips: int, goals: Set[BuildingType]) -> Iterator[Trip]:
        """The trips of up to `strips` rail links to one of `goals`, and those by boat."""
        for trip, goals_left in islice(self._walks(start, strips, goals), _MAX_WALKS):
            self.steps += WALK_STEPS
            if not trip.rail_legs or self._buildings[trip.end] in goals_left:
                yield trip

    def _walks(
        self, start: SiteId, strips: int, goals: Set[BuildingType]
    ) -> Iterator[tuple[Trip, Set[BuildingType]]]:
        unexplored = deque([(Trip(start, ()), goals, 0)])
        while unexplored:
            so_far, goals_left, rails = unexplored.popleft()
            stops = so_far.stops
            for leg in self._legs[stops[-1]]:
                railed = rails + (leg.owner is not None)
                if leg.to not in stops and railed <= strips and (goals_left or not railed):
                    trip = Trip(start, (*so_far.legs, leg))
                    yield trip, goals_left
                    unexplored.append((trip, goals_left - {self._buildings[leg.to]}, railed))
