"""What the other players can take first. It goes by the table alone, as their hands are hidden."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum

from trackside.engine.game import Seat
from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.state import Phase, SeatView
from trackside.engine.tramways.rules.actions.trips import boat_stops
from trackside.engine.tramways.rules.phases.refill import refills

# How often a player chooses each thing, against a trip from one building on their own links.
_BOAT_APPEAL, _OTHER_ACTIONS_APPEAL = 8, 3
_MAX_LEGS_TO_BOAT = 2


@dataclass(frozen=True)
class Rivals:
    """One seat's forecast of the passengers that the others will move."""

    board: Board
    view: SeatView

    @cached_property
    def legs_to_boat(self) -> dict[SiteId, int]:
        """The buildings within a few of anybody's links of a boat stop, and how many links."""
        position = self.view.position
        legs = dict.fromkeys(boat_stops(self.board, position), 0)
        for distance in range(_MAX_LEGS_TO_BOAT if legs else 0):
            for link in position.links:
                for near, far in ((link.start, link.end), (link.end, link.start)):
                    if near and legs.get(near) == distance and far in position.buildings:
                        legs.setdefault(far, distance + 1)
        return legs

    @cached_property
    def _takers(self) -> dict[SiteId, dict[Seat, float]]:
        """For each building, the chance that an action of each rival takes a passenger from it."""
        position = self.view.position
        takers: dict[SiteId, dict[Seat, float]] = {site: {} for site in position.buildings}
        for seat in position.order:
            if seat == self.view.seat:
                continue
            appeals: dict[SiteId, float] = {
                site: 1
                for link in position.completed_links(seat)
                if link.start in takers and link.end in takers
                for site in (link.start, link.end)
            }
            for site, legs in self.legs_to_boat.items():
                appeals[site] = max(appeals.get(site, 0), _BOAT_APPEAL / (1 + legs))
            total = _OTHER_ACTIONS_APPEAL + sum(appeals.get(site, 0) for site in position.starts)
            for site, appeal in appeals.items():
                takers[site][seat] = appeal / (total + appeal * (site not in position.starts))
        return takers

    def sharing(self, site: SiteId) -> int:
        """How many rivals are likely to want a building's passengers."""
        return len(self._takers[site])

    def _chances_left(self, site: SiteId, waiting: int, actions: Sequence[Seat]) -> list[float]:
        """The chances that 0, 1, ... of those waiting are left after these seats' actions."""
        chances = [0.0] * waiting + [1.0]
        for seat in actions:
            if taking := self._takers[site].get(seat):
                for left in range(1, waiting + 1):
                    chances[left - 1] += chances[left] * taking
                    chances[left] *= 1 - taking
        return chances

    def chance_of(self, site: SiteId, wanted: int, taken_now: int = 0) -> float:
        """The chance that so many passengers wait there when the others have next had their go."""
        position, seat = self.view.position, self.view.seat
        if site not in self._takers:  # a building that is only planned
            return 1
        waiting = position.passengers.count(site) - taken_now
        rest = [each for each in position.queue if each != seat]
        ahead = [*position.order[: position.order.index(seat)]] * 2
        if position.phase is Phase.LAST_ACTIONS:
            ahead = [each for each in position.order if each != seat][::2]
        elif refills(self.board, position, site):
            waiting, rest = self.board.capacity(site), []
        return fsum(self._chances_left(site, waiting, rest + ahead)[wanted:])
