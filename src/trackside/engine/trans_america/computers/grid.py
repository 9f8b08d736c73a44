"""A board as arrays. Junctions and lines are numbered in board order."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from trackside.engine.game import Seat
from trackside.engine.trans_america.model.board import Board
from trackside.engine.trans_america.model.lattice import row_and_column
from trackside.engine.trans_america.model.rails import Rails

Integers = NDArray[np.intp]
Prices = NDArray[np.uint8]  # what each line costs: 0 with usable track, or 1, 2 or WALL
WALL = 127


class Grid:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.lines = tuple(board.costs)
        self.number = {line: number for number, line in enumerate(self.lines)}
        self.costs: Prices = np.array(list(board.costs.values()), dtype=np.uint8)
        self.ends: Integers = np.array([[board.index[end] for end in line] for line in self.lines])

        # Six exits a junction. One that the coast lacks leads back, over line number -1.
        self.exit_ends: Integers = np.arange(len(board.junctions))[:, None].repeat(6, axis=1)
        self.exit_lines: Integers = np.full_like(self.exit_ends, -1)
        for start, exits in board.exits.items():
            for way, (track, line, _) in enumerate(exits):
                self.exit_ends[board.index[start], way] = board.index[track.end]
                self.exit_lines[board.index[start], way] = self.number[line]

        # The rows laid end to end in one strip of cells, so that every line spans one of three
        # strides, and a step in one direction from all junctions at once is a shift of the strip.
        rows, columns = np.array([row_and_column(each) for each in board.junctions]).T
        width = int(np.ptp(columns)) + 2
        cells = rows * width + columns + (rows + 1) // 2
        self.cells: Integers = cells - cells.min()
        self.length = int(self.cells.max()) + 1
        self.strides = (1, width, width + 1)
        low, high = np.sort(self.cells[self.ends], axis=1).T
        self.line_cells: Integers = low
        self.line_strides: Integers = np.searchsorted(self.strides, high - low)

    def prices(self, rails: Rails, seat: Seat) -> Prices:
        prices = self.costs.copy()
        for line, owner in rails.owners.items():
            prices[self.number[line]] = 0 if owner in (None, seat) else WALL
        return prices


def with_track(prices: Prices, track: NDArray[np.bool_]) -> Prices:
    """The prices once these lines have black track. A wall stays one."""
    return np.where(track & (prices != WALL), np.uint8(0), prices)


@lru_cache(maxsize=16)
def grid_of(board: Board) -> Grid:
    return Grid(board)
