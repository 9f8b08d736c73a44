"""Cheapest ways across the board: distances, and exact minimum Steiner trees."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from trackside.engine.game import Seat
from trackside.engine.search import shortest_path
from trackside.engine.trans_america.model.board import Board
from trackside.engine.trans_america.model.lattice import Junction, Line, line
from trackside.engine.trans_america.model.rails import Rails

Costs = NDArray[np.int16]
_UNREACHABLE = 10_000  # dearer than any route, and three of them still fit 16 bits


@lru_cache(maxsize=48)
def _bare_distances(board: Board, walls: frozenset[Line]) -> Costs:
    """The distances on an empty board, by Floyd-Warshall."""
    size = len(board.junctions)
    table = np.full((size, size), _UNREACHABLE, dtype=np.int16)
    np.fill_diagonal(table, 0)
    for ends, cost in board.costs.items():
        if ends not in walls:
            one, other = board.index[ends[0]], board.index[ends[1]]
            table[one, other] = table[other, one] = cost
    for through in range(size):
        np.minimum(table, table[through, :, None] + table[through], out=table)
    table.flags.writeable = False
    return table


@dataclass(frozen=True)
class Routes:
    """What building costs one seat: usable track is free, and others' coloured track a wall."""

    board: Board
    rails: Rails
    seat: Seat

    @cached_property
    def distances(self) -> Costs:
        """The cost between every two junctions, by their index on the board."""
        return _distances(self)

    def distance(self, one: Junction, other: Junction) -> int:
        return self.distances.item(self.board.index[one], self.board.index[other])

    def distances_from(self, start: Junction) -> dict[Junction, int]:
        row = self.distances[self.board.index[start]]
        return dict(zip(self.board.junctions, row.tolist(), strict=True))

    def missing_between(self, one: Junction, other: Junction) -> list[Line]:
        """The empty lines on a cheapest way."""
        if not self.distance(one, other):
            return []
        left, owners, usable = self.distances_from(other), self.rails.owners, (None, self.seat)

        def nearer(at: Junction) -> list[Junction]:
            return [
                track.end
                for track, way, cost in self.board.exits[at]
                if left[at] - left[track.end] == (0 if way in owners else cost)
                and owners.get(way) in usable
            ]

        path = shortest_path(one, other, nearer)
        return [each for each in map(line, path, path[1:]) if each not in owners]


def _key(routes: Routes, terminals: Sequence[Junction] = ()) -> Hashable:
    return routes.board, frozenset(routes.rails.owners.items()), routes.seat, *terminals


@cached(LRUCache(12), _key, Lock())  # a turn's screens ask for the same ones again
def _distances(routes: Routes) -> Costs:
    board, rails = routes.board, routes.rails
    table = _bare_distances(board, rails.walls(routes.seat))
    for island in rails.islands(routes.seat):
        to_island = table[[board.index[junction] for junction in island]].min(axis=0)
        table = np.minimum(table, to_island[:, None] + to_island)
    table.flags.writeable = False
    return table


@cache
def _splits(subset: int) -> tuple[list[int], list[int]]:
    """Every way to cut a set of bits into two parts, neither of them empty."""
    parts = [part for part in range(1, subset) if part & subset == part and part < subset ^ part]
    return parts, [subset ^ part for part in parts]


@cache
def _splits_by_size(
    bits: int, with_first: bool
) -> list[tuple[list[int], NDArray[np.intp], NDArray[np.intp]]]:
    """The sets of two bits, then of three and so on, with a row of parts for each."""
    sets = range(with_first, 1 << bits, 2)
    sizes = ([s for s in sets if s.bit_count() == n] for n in range(2, bits + 1))
    parts = ((each, np.array([*map(_splits, each)])) for each in sizes if each)
    return [(each, both[:, 0], both[:, 1]) for each, both in parts]


class SteinerTree:
    """The cheapest set of lines that joins some junctions, by Dreyfus and Wagner's method.

    It has to be exact: the usual approximations overcharge most hands, by up to six points.
    """

    def __init__(self, routes: Routes, terminals: Sequence[Junction]) -> None:
        self._routes = routes
        self._terminals = terminals
        self._lines: tuple[Line, ...] | None = None
        self._everything = (1 << len(terminals)) - 1
        distances, index = routes.distances, routes.board.index
        # Row s, column j: the cheapest tree over junction j and the terminals in the bit set s.
        self._rows: Costs = np.zeros((self._everything + 1, len(distances)), dtype=np.int16)
        for place, terminal in enumerate(terminals):
            self._rows[1 << place] = distances[index[terminal]]
        # The tree itself hangs from the first terminal, and needs no row that has it.
        self._fill(with_first=False)
        self.cost = self._rows.item(self._everything - 1, index[terminals[0]]) if terminals else 0

    @cached_property
    def _table(self) -> Costs:
        """All the rows."""
        self._fill(with_first=True)
        return self._rows

    def _fill(self, with_first: bool) -> None:
        rows, distances = self._rows, self._routes.distances
        for subsets, lefts, rights in _splits_by_size(len(self._terminals), with_first):
            forks = (rows[lefts] + rows[rights]).min(axis=1)
            for subset, costs in zip(subsets, forks, strict=True):
                rows[subset] = (distances + costs[:, None]).min(axis=0)

    def _forks(self, subset: int) -> Costs:
        """For each split of the subset, the cost of a tree that forks so at each junction."""
        left, right = _splits(subset)
        return self._rows[left] + self._rows[right]

    def cost_with(self, junction: Junction) -> int:
        """The cost if the tree had to take in one more junction."""
        return int(self._table[-1, self._routes.board.index[junction]])

    def costs_once_joined(self, hub: Junction, also: Junction | None = None) -> dict[Junction, int]:
        """For each junction, `cost_with(hub)` as it would be if the two were joined for free.

        If `also` is given, it is joined to both, which spares a tree for each second track.
        """
        board = self._routes.board
        served = self._table[:, board.index[hub]]  # for each set of terminals
        if also:
            sets = np.arange(len(served))
            shared = served + self._table[sets[:, None] ^ sets, board.index[also]]
            served = np.where(sets[:, None] & sets == sets, shared, _UNREACHABLE).min(axis=1)
        # Each side serves part of the terminals; row -1-s holds the complement of row s.
        costs = (served[:, None] + self._table[::-1]).min(axis=0)
        return dict(zip(board.junctions, costs.tolist(), strict=True))

    def lines(self) -> tuple[Line, ...]:
        if self._lines is None:
            # Any junction that is joined to the first terminal already will do as the root.
            root = self._routes.board.junctions[self._rows[1].argmin()]
            self._lines = tuple(sorted(set(self._unwind(self._everything - 1, root))))
        return self._lines

    def _unwind(self, subset: int, root: Junction) -> Iterable[Line]:
        routes = self._routes
        if not subset:
            return
        if subset.bit_count() == 1:
            yield from routes.missing_between(root, self._terminals[subset.bit_length() - 1])
            return
        totals = self._forks(subset) + routes.distances[routes.board.index[root]]
        split, column = divmod(int(totals.argmin()), totals.shape[1])
        fork = routes.board.junctions[column]
        yield from routes.missing_between(root, fork)
        for parts in _splits(subset):
            yield from self._unwind(parts[split], fork)


@cached(LRUCache(12), _key, Lock())
def steiner_tree(routes: Routes, terminals: Sequence[Junction]) -> SteinerTree:
    return SteinerTree(routes, terminals)
