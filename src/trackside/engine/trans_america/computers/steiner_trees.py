"""Exact Steiner trees for many hands on many boards at once."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trackside.engine.trans_america.computers.grid import WALL, Grid, Integers, Prices

CostTable = NDArray[np.unsignedinteger[Any]]
_FAR = 30_000
_PASSES_UNCHECKED = 4  # fewer seldom settle a table


@cache
def _parts(subset: int) -> list[int]:
    """The subsets of a set of bits, in order, so that the list reversed holds their complements."""
    return [part for part in range(subset + 1) if part & subset == part]


class SteinerTrees:
    """Dreyfus and Wagner's table for each case, a case being a hand and a price for every line.

    `table[s, j, case]` is the cheapest tree over junction j and the cities in the bit set s.
    """

    def __init__(self, grid: Grid, hands: Integers, prices: Prices) -> None:
        # Bytes are twice as quick, and hold every tree except on a huge board.
        self.table = _solve(grid, hands, prices, np.uint8, WALL)
        if self.table[-1].max() == WALL:
            self.table = _solve(grid, hands, prices, np.uint16, _FAR)
        self.costs: CostTable = self.table[-1].min(axis=0)

    def rooted(self, junction: int) -> CostTable:
        """By subset and case: the cost of joining those cities to the junction."""
        return self.table[:, junction]

    def grown(self, rooted: CostTable, junctions: Integers) -> CostTable:
        """By subset, junction and case: `rooted`, once the root has reached that junction."""
        there = self.table.take(junctions, axis=1)
        grown = np.empty_like(there)
        for subset in range(len(there)):
            parts = _parts(subset)
            grown[subset] = (there[parts] + rooted[parts[::-1], None]).min(axis=0)
        return grown

    def costs_once_joined(self, rooted: CostTable, junctions: Integers) -> CostTable:
        """By junction and case: the last row of `grown`, which is much cheaper to find."""
        # Row -1-s holds the complement of row s.
        costs: CostTable = (self.table.take(junctions, axis=1) + rooted[::-1, None]).min(axis=0)
        return costs


def _solve(
    grid: Grid, hands: Integers, prices: Prices, kind: type[np.unsignedinteger[Any]], far: int
) -> CostTable:
    cases, size = hands.shape
    step_costs = np.full((len(grid.strides), grid.length, cases), far, dtype=kind)
    step_costs[grid.line_strides, grid.line_cells] = np.where(prices == WALL, kind(far), prices).T
    table = np.zeros((1 << size, grid.length, cases), dtype=kind)
    for count in range(1, size + 1):
        subsets = [subset for subset in range(1 << size) if subset.bit_count() == count]
        layer = np.full((len(subsets), grid.length, cases), far, dtype=kind)
        for costs, subset in zip(layer, subsets, strict=True):
            if count == 1:
                costs[grid.cells[hands[:, subset.bit_length() - 1]], np.arange(cases)] = 0
            parts = _parts(subset)
            for part in parts[1 : len(parts) // 2]:
                np.minimum(costs, table[part] + table[subset ^ part], out=costs)
        _spread(layer, step_costs, grid.strides)
        table[subsets] = layer
    return table.take(grid.cells, axis=1)


def _spread(layer: CostTable, step_costs: CostTable, strides: tuple[int, ...]) -> None:
    """Bellman-Ford in place: lowers each cost to a neighbour's plus the step, until none falls."""
    # One flat array is much quicker for numpy than many short ones. The subsets' strips may run
    # on into each other, because no line leads on from the end of a strip.
    costs, steps = layer.reshape(-1), []
    for stride, cost in zip(strides, step_costs, strict=True):
        shift = stride * layer.shape[2]
        low, high, added = costs[:-shift], costs[shift:], np.tile(cost.ravel(), len(layer))[:-shift]
        steps += [(low, high, added), (high, low, added)]
    before, passes = b"", _PASSES_UNCHECKED
    while (now := costs.tobytes()) != before:
        for source, target, added in steps * passes:
            np.minimum(target, source + added, out=target)
        before, passes = now, 1
