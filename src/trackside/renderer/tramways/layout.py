"""Where things are in a board's picture, in pixels."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.grid import Space, coordinates
from trackside.renderer.canvas import Box, Point
from trackside.renderer.fonts import legible_size

CELL = 76
MARGIN = 48  # holds the letters and numbers
BOARD_SHARE = 0.765  # of a square picture's height; the rest is for the players, or for cards
MIN_SIDE = 1200


def framed_size(columns: int, rows: int) -> tuple[int, int]:
    return columns * CELL + 2 * MARGIN, rows * CELL + 2 * MARGIN


def size_of(board: Board) -> tuple[int, int]:
    return framed_size(board.columns, board.rows)


def side_for(size: tuple[int, int]) -> int:
    """The side of a square that holds a board or a close-up of this size, and what goes under."""
    return max(size[0], ceil(size[1] / BOARD_SHARE))


def whole_side(board: Board) -> int:
    """The width of a picture of the whole board."""
    return max(MIN_SIDE, side_for(size_of(board)))


def type_size(board: Board) -> int:
    """The font size of what must be legible on the whole board."""
    return legible_size(whole_side(board))


def pixel(x: float, y: float) -> Point:
    return MARGIN + x * CELL, MARGIN + y * CELL


@lru_cache(maxsize=1024)
def centre(space: Space) -> Point:
    column, row = coordinates(space)
    return pixel(column + 0.5, row + 0.5)


def bounds(spaces: Iterable[Space]) -> Box:
    xs, ys = zip(*map(centre, spaces), strict=True)
    return min(xs) - CELL / 2, min(ys) - CELL / 2, max(xs) + CELL / 2, max(ys) + CELL / 2
