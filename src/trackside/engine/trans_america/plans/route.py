"""A route: the lines that a player has agreed to build, and the places that they lead to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from trackside.engine.trans_america.model.board import Board
from trackside.engine.trans_america.model.lattice import Junction, Line, line
from trackside.engine.trans_america.model.moves import Track
from trackside.engine.trans_america.rules.legality import Turn
from trackside.engine.trans_america.rules.routes import SteinerTree


@dataclass(frozen=True, slots=True)
class Route:
    """A planned route: its goals, and the lines that the player agreed to."""

    goals: tuple[Junction, ...]
    lines: tuple[Line, ...]  # from one stop to the next, if it has named stops
    detour: int = 0  # the points over the cheapest way that the player chose to spend
    whole: bool = False  # its goals are the player's cities
    stopped: bool = False  # the player has been told, and has not answered

    def __str__(self) -> str:
        kind = "stopped " * self.stopped + "route" + " all" * self.whole
        lines = " ".join(map("-".join, self.lines))
        return f"{kind}: {' '.join(self.goals)}: {lines}: {self.detour}"

    @classmethod
    def read(cls, order: str) -> "Route":
        kind, goals, lines, detour = order.split(":")
        return cls(
            tuple(goals.split()),
            tuple(line(*each.split("-")) for each in lines.split()),
            int(detour),
            whole="all" in kind,
            stopped="stopped" in kind,
        )

    def arrived(self, turn: Turn) -> bool:
        return turn.network.issuperset(self.goals)

    def walls(self, turn: Turn) -> list[Line]:
        """The route's lines that others have taken with coloured track."""
        return [each for each in self.lines if each in turn.rails.walls(turn.seat)]

    def is_open(self, turn: Turn) -> bool:
        """Whether laying what is left of it would reach its goals."""
        return not self.walls(turn) and self.arrived(with_built(turn, self.left(turn)))

    def is_outdated(self, turn: Turn) -> bool:
        """Whether it is blocked somewhere, or a cheaper way has opened since it was agreed."""
        agreed = points(turn, self.left(turn)) - self.detour
        return bool(self.walls(turn)) or agreed > least_points(turn, self.goals)

    def left(self, turn: Turn) -> tuple[Line, ...]:
        """The route's empty lines, less those that the track on the board has made pointless."""
        island = {
            junction: min(joined) for joined in turn.rails.islands(turn.seat) for junction in joined
        }
        joins = {
            each: ends
            for each in self.lines
            if len(ends := frozenset(island.get(end, end) for end in each)) == 2
            and turn.rails.owners.get(each) is None
        }
        needed = {island.get(end, end) for end in (turn.hub, *self.goals)}
        # Where it is blocked, the ends at the gap are not dead ends: a way round may use them.
        needed |= {island.get(end, end) for wall in self.walls(turn) for end in wall}
        while True:
            neighbours = Counter(end for ends in {*joins.values()} for end in ends)
            dead_ends = {at for at, count in neighbours.items() if count == 1} - needed
            if not dead_ends:
                return tuple(each for each in self.lines if each in joins)
            joins = {each: ends for each, ends in joins.items() if not ends & dead_ends}


def points(turn: Turn, lines: Sequence[Line]) -> int:
    return sum(turn.setup.board.costs[each] for each in lines)


def least_points(turn: Turn, goals: Sequence[Junction]) -> int:
    return SteinerTree(turn.routes, goals).cost_with(turn.hub)


def with_built(turn: Turn, lines: Sequence[Line]) -> Turn:
    rails = turn.rails
    for each in lines:
        rails = rails.plus(turn.seat, Track(*each))
    return replace(turn, rails=rails)


def route_to_all(turn: Turn, cities: tuple[Junction, ...]) -> Route:
    return Route(cities, SteinerTree(turn.routes, (turn.hub, *cities)).lines(), whole=True)


def goals_among(
    board: Board, stops: Sequence[Junction], cities: Sequence[Junction]
) -> Iterator[Junction]:
    """The stops to reach. One beside the next only steers the route, unless it is an own city."""
    for stop, following in pairwise([*stops, ""]):
        if stop in cities or following not in board.neighbours[stop]:
            yield stop


def route_through(turn: Turn, stops: Sequence[Junction], goals: tuple[Junction, ...]) -> Route:
    """Joins each stop in turn: straight from the one before if it is beside it, or cheapest."""
    lines: list[Line] = []
    built = turn
    for before, stop in pairwise([turn.hub, *stops]):
        if stop in built.network:
            continue
        straight = line(before, stop)
        named = before in stops and straight in turn.setup.board.costs
        if named and straight not in built.rails.owners:
            leg = [straight]
        else:
            leg = built.routes.missing_between(before, stop)
        lines += leg
        built = with_built(built, leg)
    route = Route(goals, tuple(lines))
    lines = list(route.left(turn))
    return Route(goals, tuple(lines), points(turn, lines) - least_points(turn, goals))
