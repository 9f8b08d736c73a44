"""Following a planned route for one turn.

Others' track opens a cheaper way to somewhere in most turns. That is no reason to fetch the player
while the route still has track that the cheaper way needs too, so a route goes on for as long as
it can without wasting a point, and stops where the two ways part.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from trackside.engine.trans_america.model.lattice import Line
from trackside.engine.trans_america.model.moves import Track
from trackside.engine.trans_america.plans.route import Route, least_points, points
from trackside.engine.trans_america.rules.legality import Turn
from trackside.engine.trans_america.rules.routes import SteinerTree

# From so many players, a route no longer leaves its far cities for last. Others would outdate that
# track so often that the player would be fetched for a third of their turns.
_LARGE_TABLE = 7


class RouteProgress(NamedTuple):
    turn: Turn
    route: Route


def advance(turn: Turn, route: Route) -> RouteProgress:
    """Lays as much of the route as the turn has room for, which may be nothing."""
    left = route.left(turn)
    detour = route.detour
    if detour:  # others may have built the long way round for the player
        detour = max(0, min(detour, points(turn, left) - least_points(turn, route.goals)))
    start = RouteProgress(turn, replace(route, detour=detour))
    half = None
    for first in _next_tracks(start):
        if not first.turn.allowance or route.arrived(first.turn):
            return first
        if second := next(_next_tracks(first), None):
            return second
        half = half or first
    return half or start


def is_stuck(progress: RouteProgress) -> bool:
    """Whether not even a new turn could lay any of it."""
    return not any(_next_tracks(RouteProgress(replace(progress.turn, laid=()), progress.route)))


def by_urgency(turn: Turn, route: Route) -> Sequence[Line]:
    """A route's lines in building order: to the nearest city first, as others may build on."""
    goals = [goal for goal in route.goals if goal not in turn.network]
    if not (route.whole and goals) or turn.setup.players >= _LARGE_TABLE:
        return route.left(turn)

    def to_nearest(each: Line) -> int:
        ways = (turn.routes.distance(end, goal) for end in each for goal in goals)
        return turn.setup.board.costs[each] + min(ways)

    return sorted(route.left(turn), key=to_nearest)


def _next_tracks(progress: RouteProgress) -> Iterator[RouteProgress]:
    """Each track of the route that fits the turn, and wastes no more than the player chose to."""
    turn, route = progress
    tree = SteinerTree(turn.routes, route.goals)
    to_go, once_joined = tree.cost_with(turn.hub), tree.costs_once_joined(turn.hub)
    for each in by_urgency(turn, route):
        cost = turn.setup.board.costs[each]
        ends = [end for end in each if end not in turn.network]
        if len(ends) == 1 and cost <= turn.allowance:
            waste = cost + once_joined[ends[0]] - to_go
            if waste <= route.detour:
                yield RouteProgress(
                    turn.lay(Track(*each)), replace(route, detour=route.detour - waste)
                )
