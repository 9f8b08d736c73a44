"""Where things are in a board's picture, in pixels."""

from collections.abc import Iterable

from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.grid import Space, coordinates
from trackside.renderer.canvas import Box, Point

CELL = 76
MARGIN = 36  # holds the letters and numbers


def size_of(board: Board) -> tuple[int, int]:
    return board.columns * CELL + 2 * MARGIN, board.rows * CELL + 2 * MARGIN


def pixel(x: float, y: float) -> Point:
    return MARGIN + x * CELL, MARGIN + y * CELL


def centre(space: Space) -> Point:
    column, row = coordinates(space)
    return pixel(column + 0.5, row + 0.5)


def bounds(spaces: Iterable[Space]) -> Box:
    xs, ys = zip(*map(centre, spaces), strict=True)
    return min(xs) - CELL / 2, min(ys) - CELL / 2, max(xs) + CELL / 2, max(ys) + CELL / 2
