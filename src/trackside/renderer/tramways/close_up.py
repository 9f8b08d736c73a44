"""Cuts a part out of a painted board, and frames it with its columns' letters and rows' numbers."""

from collections.abc import Collection, Sequence

import numpy as np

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
    (top, bottom, down), (left, right, across) = (
        _cut(rows, board.rows),
        _cut(columns, board.columns),
    )
    bare = base_of(board).bare.pixels
    pixels = np.block([[bare[each, other] for other in across] for each in down])
    x, y = columns.start * CELL, rows.start * CELL
    pixels[top:bottom, left:right] = painted.pixels[y + top : y + bottom, x + left : x + right]
    return IndexedImage(pixels, painted.palette)


def _span(wanted: Sequence[int], length: int, limit: int) -> range:
    """So many columns or rows around the wanted ones, or none if they are too few."""
    first, end, length = max(0, min(wanted) - 1), min(limit, max(wanted) + 2), min(length, limit)
    start = min(limit - length, max(0, (first + end - length + 1) // 2))
    return range(start, start + length) if end - first <= length else range(0)


def _cut(span: range, limit: int) -> tuple[int, int, list[slice]]:
    """Along one axis, from where to where a close-up shows pieces, and its parts of the board.

    At the board's own edge, pieces reach into the margin.
    """
    first, end = MARGIN + span.start * CELL, MARGIN + span.stop * CELL
    parts = [slice(MARGIN), slice(first, end), slice(-MARGIN, None)]
    return MARGIN * (span.start > 0), end - first + MARGIN * (1 + (span.stop == limit)), parts
