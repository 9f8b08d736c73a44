"""Cuts a part out of a painted board, and frames it with its columns' letters and rows' numbers."""

from collections.abc import Collection, Sequence

from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.grid import Space, coordinates
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.tramways.base import base_of
from trackside.renderer.tramways.layout import CELL, MARGIN

# Columns and rows. Few sizes keep the cards under a close-up cached, and in the first the
# coordinates on the spaces are legible.
_WINDOWS = (11, 8), (14, 10), (17, 12), (20, 15)


def close_up(board: Board, painted: IndexedImage, spaces: Collection[Space]) -> IndexedImage:
    """The smallest window that holds the spaces, with one to spare on every side."""
    if not spaces:
        return painted
    xs, ys = zip(*map(coordinates, spaces), strict=True)
    for width, height in _WINDOWS:
        columns, rows = _span(xs, width, board.columns), _span(ys, height, board.rows)
        if columns and rows:
            break
    else:
        return painted
    (down, top, bottom), (across, left, right) = (
        _pixels(rows, board.rows),
        _pixels(columns, board.columns),
    )
    pixels = base_of(board).bare.pixels.take(down, 0).take(across, 1)
    x, y = columns.start * CELL, rows.start * CELL
    pixels[top:bottom, left:right] = painted.pixels[y + top : y + bottom, x + left : x + right]
    return IndexedImage(pixels, painted.palette)


def _span(wanted: Sequence[int], length: int, limit: int) -> range:
    """So many columns or rows around the wanted ones, or none if they are too few."""
    first, end, length = max(0, min(wanted) - 1), min(limit, max(wanted) + 2), min(length, limit)
    start = min(limit - length, max(0, (first + end - length + 1) // 2))
    return range(start, start + length) if end - first <= length else range(0)


def _pixels(span: range, limit: int) -> tuple[list[int], int, int]:
    """The board's pixels that a close-up has along one axis, and which of those show pieces.

    At the board's own edge, pieces reach into the margin.
    """
    edges = 0, MARGIN + span.start * CELL, MARGIN + limit * CELL
    lengths = MARGIN, len(span) * CELL, MARGIN
    taken = [
        n for edge, length in zip(edges, lengths, strict=True) for n in range(edge, edge + length)
    ]
    return taken, MARGIN * (span.start > 0), len(taken) - MARGIN * (span.stop < limit)
