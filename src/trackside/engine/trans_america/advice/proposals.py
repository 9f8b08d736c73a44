"""Choosing a few moves that really differ: hubs far apart, and turns with different aims."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from trackside.engine.draft import MAX_PROPOSALS
from trackside.engine.trans_america.advice.aims import Aim
from trackside.engine.trans_america.advice.ranking import NextTracks, RatedTracks, ranked_hubs
from trackside.engine.trans_america.model.lattice import Junction, Line
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.routes import Routes

_FIRST_TRACKS = 3  # tried for each aim, as the best may lead up to a double line
_SECOND_TRACKS = 3  # for each of those, as another proposal may have taken the best
_MIN_HUB_GAP = 3


@dataclass(frozen=True, slots=True)
class ProposedTurn:
    rated: RatedTracks
    aim: Aim

    @property
    def lines(self) -> set[Line]:
        return {track.line for track in self.rated.tracks}

    @property
    def ends(self) -> set[Junction]:
        return {track.end for track in self.rated.tracks}

    @property
    def gain(self) -> int:
        return self.aim.away - self.aim.left_after(self.rated.tracks)


def proposed_hubs(setup: Setup, view: SeatView) -> list[Junction]:
    """Sites on a cheapest route: the most central city, one near a rival, and outlying cities."""
    ranked = ranked_hubs(setup, view)
    sites = [site for site, detour in ranked if detour == ranked[0][1]]
    distance = Routes(setup.board, view.position.rails, view.seat).distance
    cities, rivals = setup.junctions_of(view.hand), view.position.hubs.values()
    chosen = sites[:1]

    def gap(site: Junction) -> int:
        return min(distance(site, other) for other in chosen)

    while len(chosen) < MAX_PROPOSALS and (apart := [s for s in sites if gap(s) >= _MIN_HUB_GAP]):
        if rivals and len(chosen) == 1:
            chosen.append(min(apart, key=lambda site: min(distance(site, hub) for hub in rivals)))
        else:
            chosen.append(max(apart, key=lambda site: (site in cities, gap(site))))
    return chosen


def proposed_turns(tracks: NextTracks, aims: Sequence[Aim]) -> list[ProposedTurn]:
    """Turns that each have a track of their own, from the one that leaves the least to build.

    Each has its own aim too, as far as there are enough, and one aim is a rival's network.
    """
    pool = [each for aim in aims for each in _toward(aim, tracks)]
    pool.sort(key=lambda each: (each.rated.from_hub, not each.aim.is_city, -each.gain))
    chosen = pool[:1]

    def is_new(each: ProposedTurn) -> bool:
        return all(each.aim is not other.aim for other in chosen)

    def is_first_rival(each: ProposedTurn) -> bool:
        return not each.aim.is_city and all(other.aim.is_city for other in chosen)

    def is_as_good(each: ProposedTurn) -> bool:
        return each.rated.from_hub <= pool[0].rated.from_hub + 1

    def is_only_other(_: ProposedTurn) -> bool:
        return len(chosen) == 1 and chosen[0].rated.to_go != 0

    passes = (is_first_rival, 0), (is_new, 0), (is_new, 1), (is_as_good, 0), (is_only_other, 0)
    for wanted, shared in passes:
        for each in pool:
            if len(chosen) < MAX_PROPOSALS and wanted(each) and _differs(each, chosen, shared):
                chosen.append(each)
    return sorted(chosen, key=pool.index)


def _differs(proposed: ProposedTurn, others: Sequence[ProposedTurn], shared: int) -> bool:
    """Whether it goes somewhere new, repeats at most `shared` tracks, and leaves each other one."""
    if any(proposed.ends == other.ends for other in others):
        return False
    taken = {line for other in others for line in other.lines}
    if proposed.rated.tracks[0].line in taken or len(proposed.lines & taken) > shared:
        return False
    return all(
        other.lines.difference(proposed.lines, *(each.lines for each in others if each != other))
        for other in others
    )


def _toward(aim: Aim, tracks: NextTracks) -> Iterator[ProposedTurn]:
    """Turns that bring an aim nearer: along the cheapest route, and straight at it."""
    costs = tracks.turn.setup.board.costs

    def order(straight: bool, rated: RatedTracks) -> tuple[int, ...]:
        spent = sum(costs[track.line] for track in rated.tracks)
        by_aim, by_route = spent + aim.left_after(rated.tracks), spent + rated.from_hub
        return (by_aim, by_route) if straight else (by_route, by_aim)

    nearer = [rated for rated in tracks.firsts if aim.left_after(rated.tracks) < aim.away]
    for straight in (False, True):
        key = partial(order, straight)
        for first in sorted(nearer, key=key)[:_FIRST_TRACKS]:
            left = aim.left_after(first.tracks)
            useful = [
                second
                for second in tracks.after(first)
                if second.from_hub < first.from_hub or aim.left_after(second.tracks) < left
            ]
            for rated in sorted(useful, key=key)[:_SECOND_TRACKS] or [first]:
                yield ProposedTurn(rated, aim)
