"""Finding routes for rails. Every point must be spent, so it finds one for each exact cost.

Sets of spaces are integers, a bit for each, so that a whole frontier moves in one shift.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from operator import or_

from trackside.engine.game import Seat
from trackside.engine.tramways.model.board import BRIDGE_HEADINGS, Board, SiteId
from trackside.engine.tramways.model.grid import (
    OPPOSITE,
    STEPS,
    Heading,
    Side,
    Space,
    coordinates,
    heading_to,
    step,
)
from trackside.engine.tramways.model.state import Link, Path, Position
from trackside.engine.tramways.rules.need import icons_naming

_MAX_STEPS = 3000  # tiles tried in tracing one way
_STRAIGHT_FIRST = {
    way: (way, *(other for other in STEPS if other not in (way, OPPOSITE[way]))) for way in STEPS
}


@dataclass(frozen=True, slots=True)
class Origin:
    """Where building can begin: a site, or the end of an unfinished link."""

    name: str  # a site's id; a link's last tile, or if two share that, the space it points at
    site: SiteId  # where the whole link starts
    exits: tuple[Side, ...]
    link: Link | None = None


def origins(board: Board, position: Position, seat: Seat) -> list[Origin]:
    unfinished = [link for link in position.links if link.owner == seat and link.end is None]
    last_tiles = [link.path[-2] for link in unfinished]
    found = []
    for link in unfinished:
        last, ahead = link.path[-2:]
        if heading := heading_to(last, ahead):
            name = last if last_tiles.count(last) == 1 else ahead
            found.append(Origin(name, link.start, ((last, heading),), link))
    sites = (site for site in board.sites if icons_naming(position, seat, site))
    return found + [_masks(board).origins[site] for site in sites]


class _Masks:
    def __init__(self, board: Board) -> None:
        self.stride = board.columns + 1  # the spare column catches what leaves by either edge
        self.bits = {
            space: 1 << (coordinates(space)[1] * self.stride + coordinates(space)[0])
            for space in board.terrain
        }
        self.sites = {site.id: self.of(site.spaces) for site in board.sites.values()}
        self.grounds: dict[tuple[int, tuple[Heading, ...] | None], int] = {}
        for space, cost in board.rail_costs.items():
            ground = cost, BRIDGE_HEADINGS.get(board.terrain[space])
            self.grounds[ground] = self.grounds.get(ground, 0) | self.bits[space]
        self.dearest = max(board.rail_costs.values(), default=1)
        self.origins = {
            site.id: Origin(
                site.id,
                site.id,
                tuple(
                    (s, way)
                    for s in site.spaces
                    for way in STEPS
                    if step(s, way) in board.rail_costs
                ),
            )
            for site in board.sites.values()
        }

    def of(self, spaces: Iterable[Space]) -> int:
        return sum({self.bits[space] for space in spaces})

    def shifted(self, spaces: int, heading: Heading) -> int:
        east, south = STEPS[heading]
        offset = east + south * self.stride
        return spaces << offset if offset > 0 else spaces >> -offset


_masks = lru_cache(maxsize=32)(_Masks)


@lru_cache(maxsize=256)  # the rails stay the same over many moves
def _pointed_at(
    masks: _Masks, exits: tuple[Side, ...], budget: int, sides: tuple[int, ...]
) -> list[dict[Heading, int]]:
    """For each cost and heading, the spaces that rails of that cost can point at that way."""
    open_sides = dict(zip(STEPS, sides, strict=True))
    layers = [dict.fromkeys(STEPS, 0) for _ in range(budget + 1)]
    for space, heading in exits:
        layers[0][heading] |= masks.bits[step(space, heading)]
    for spent, layer in enumerate(layers):
        for inward, spaces in layer.items():
            spaces &= open_sides[OPPOSITE[inward]]
            for (cost, axis), ground in masks.grounds.items() if spaces else ():
                if spaces & ground and spent + cost <= budget and inward in (axis or STEPS):
                    for out in (inward,) if axis else _STRAIGHT_FIRST[inward]:
                        laid = spaces & ground & open_sides[out]
                        layers[spent + cost][out] |= masks.shifted(laid, out)
    return layers


class Router:
    """Searches for one seat's rail routes, and caches each search."""

    def __init__(self, board: Board, position: Position, seat: Seat) -> None:
        self.board = board
        self.masks = _masks(board)
        self.tiles = position.players[seat].tiles
        self.steps = 0  # of work so far; see `budget.py`
        self._taken = position.sides_taken
        # It also keeps clear of the player's own unfinished links, though the rules do not ask it.
        self._open = dict.fromkeys(STEPS, sum(self.masks.grounds.values()))
        for space, side in (*position.sides_taken, *position.sides_claimed):
            self._open[side] &= ~self.masks.bits[space]
        self._searches: dict[tuple[Origin, int], RailSearch] = {}

    def search(self, origin: Origin, budget: int) -> "RailSearch":
        if (origin, budget) not in self._searches:
            open_sides = dict(self._open)
            if origin.link:
                ahead, side = origin.link.path[-1], OPPOSITE[origin.exits[0][1]]
                if (ahead, side) not in self._taken:
                    open_sides[side] |= self.masks.bits[ahead]
            self._searches[origin, budget] = RailSearch(self, origin, budget, open_sides)
        return self._searches[origin, budget]


@dataclass(frozen=True)
class RailSearch:
    """All that can be reached from one origin within a budget of rail points."""

    router: Router
    origin: Origin
    budget: int
    open_sides: dict[Heading, int]

    @cached_property
    def _layers(self) -> list[dict[Heading, int]]:
        sides = tuple(self.open_sides[heading] for heading in STEPS)
        return _pointed_at(self.router.masks, self.origin.exits, self.budget, sides)

    @cached_property
    def _reach(self) -> list[int]:
        return [layer["N"] | layer["E"] | layer["S"] | layer["W"] for layer in self._layers]

    @cached_property
    def _reach_at_any_cost(self) -> int:
        return reduce(or_, self._reach[1:], 0)

    def reaches(self, site: SiteId) -> bool:
        return bool(self._reach_at_any_cost & self.router.masks.sites[site])

    def costs_to(self, site: SiteId) -> list[int]:
        """The costs of reaching a site, rising. A high one may need a loop, and have no path."""
        mask = self.router.masks.sites[site]
        return [cost for cost, spaces in enumerate(self._reach) if cost and spaces & mask]

    def path_to(self, site: SiteId, cost: int) -> Path | None:
        if cost > self.router.tiles * self.router.masks.dearest:
            return None
        steps_left = iter(range(_MAX_STEPS))
        paths = (
            path
            for space in self.router.board.sites[site].spaces
            for heading in STEPS
            for path in self._trace((space,), heading, cost, steps_left)
        )
        path = next(paths, None)
        self.router.steps += next(steps_left, _MAX_STEPS)
        return path

    def _trace(
        self, tail: Path, heading: Heading, cost: int, steps_left: Iterator[int]
    ) -> Iterator[Path]:
        """Works backwards from `tail`, which the rails enter that way having cost so much."""
        board, bits = self.router.board, self.router.masks.bits
        if not self._layers[cost][heading] & bits[tail[0]] or next(steps_left, None) is None:
            return
        space = step(tail[0], OPPOSITE[heading])
        if not cost:
            yield (space, *tail)
            return
        if space in tail or len(tail) > self.router.tiles or board.rail_costs[space] > cost:
            return
        straight = board.terrain[space] in BRIDGE_HEADINGS
        for inward in (heading,) if straight else _STRAIGHT_FIRST[heading]:
            if self.open_sides[OPPOSITE[inward]] & bits[space]:
                left = cost - board.rail_costs[space]
                yield from self._trace((space, *tail), inward, left, steps_left)
