"""The layout of a picture: the whole board or a close-up in its frame, with room under it."""

from collections.abc import Collection, Sequence
from math import ceil

import numpy as np

from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.grid import Space, coordinates
from trackside.renderer.fonts import legible_size
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import PANEL, Pixels
from trackside.renderer.tramways.base import base_of
from trackside.renderer.tramways.colours import PALETTE
from trackside.renderer.tramways.layout import (
    CELL,
    MARGIN,
    framed_size,
    side_for,
    size_of,
    whole_side,
)

# Columns and rows. Few sizes keep the cards under a close-up cached, and in the first the
# coordinates on the spaces are legible.
_WINDOWS = (11, 8), (14, 10), (17, 12), (20, 15)


class Page:
    """A picture whose board is still to be painted, onto `board`."""

    def __init__(self, board: Board, below: float, around: Collection[Space] = ()) -> None:
        """Leaves room for so many lines of legible type. It shows a close-up `around` spaces."""
        columns, rows = _window(board, around)
        width, height = framed_size(len(columns), len(rows))
        side = _side(board, columns, rows)
        self.top = height  # of the room
        self.type_size = legible_size(side)
        pixels = np.empty((min(side, height + ceil(below * self.type_size)), side), np.uint8)
        self.image = IndexedImage(pixels, PALETTE)
        gap, panel = (side - width) // 2, PALETTE.entries[PANEL]
        pixels[:height, :gap] = pixels[:height, gap + width :] = pixels[height:] = panel
        framed = pixels[:height, gap : gap + width]
        if (width, height) != size_of(board):
            _draw_frame(framed, base_of(board).bare.pixels, columns, rows)
        (left, right), (top, bottom) = _pieces(columns, board.columns), _pieces(rows, board.rows)
        origin = columns.start * CELL + left, rows.start * CELL + top
        self.board = IndexedImage(framed[top:bottom, left:right], PALETTE, origin)


def page_width(board: Board, around: Collection[Space] = ()) -> int:
    return _side(board, *_window(board, around))


def _side(board: Board, columns: range, rows: range) -> int:
    size = framed_size(len(columns), len(rows))
    return whole_side(board) if size == size_of(board) else side_for(size)


def _window(board: Board, spaces: Collection[Space]) -> tuple[range, range]:
    """The fewest columns and rows that hold the spaces, with one to spare on every side."""
    if spaces:
        xs, ys = zip(*map(coordinates, spaces), strict=True)
        for width, height in _WINDOWS:
            columns, rows = _span(xs, width, board.columns), _span(ys, height, board.rows)
            if columns and rows:
                return columns, rows
    return range(board.columns), range(board.rows)


def _span(wanted: Sequence[int], length: int, limit: int) -> range:
    """So many columns or rows around the wanted ones, or none if they are too few."""
    first, end, length = max(0, min(wanted) - 1), min(limit, max(wanted) + 2), min(length, limit)
    start = min(limit - length, max(0, (first + end - length + 1) // 2))
    return range(start, start + length) if end - first <= length else range(0)


def _pieces(span: range, limit: int) -> tuple[int, int]:
    """From where to where a frame shows pieces. At the board's edge they reach into the margin."""
    return MARGIN * (span.start > 0), len(span) * CELL + MARGIN * (1 + (span.stop == limit))


def _draw_frame(framed: Pixels, whole: Pixels, columns: range, rows: range) -> None:
    """Copies the corners, and these columns' letters and rows' numbers, from the whole board."""
    across, down = (
        np.s_[MARGIN + s.start * CELL : MARGIN + s.stop * CELL] for s in (columns, rows)
    )
    inner, edges = np.s_[MARGIN:-MARGIN], (np.s_[:MARGIN], np.s_[-MARGIN:])
    for edge in edges:
        framed[edge, inner], framed[inner, edge] = whole[edge, across], whole[down, edge]
        for other in edges:
            framed[edge, other] = whole[edge, other]
