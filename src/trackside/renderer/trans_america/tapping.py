"""Where the junctions and lines are on the live board's picture, and which of them a tap means."""

from collections.abc import Sequence
from math import dist

from trackside.engine.draft import Place
from trackside.engine.trans_america.menus.places import find_place, place_of
from trackside.engine.trans_america.model.board import Board
from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.model.state import SeatView
from trackside.renderer.canvas import Box, Point, between
from trackside.renderer.live_board import Shape
from trackside.renderer.trans_america.layout import STEP, layout_of

# The junctions and the lines' middles together make a lattice of half the step.
LINE_REACH = STEP // 4
_HUB_REACH = STEP // 2 - 1
_LINE_END = 0.25  # the share of a line that its shape leaves clear for a junction's name
_FARTHEST = 0.6 * STEP  # just over the way from a junction to the middle of a triangle


def _places_hub(view: SeatView) -> bool:
    return view.position.to_move == view.seat and view.seat not in view.position.hubs


def reach_for(view: SeatView) -> int:
    return _HUB_REACH if _places_hub(view) else LINE_REACH


def shapes_of(board: Board, place: Place) -> tuple[Shape, ...]:
    at, found = layout_of(board).at, find_place(board, place)
    if found is None:
        return ()
    if isinstance(found, str):
        return ((at[found],),)
    one, other = at[found[0]], at[found[1]]
    return ((between(one, other, _LINE_END), between(other, one, _LINE_END)),)


def place_at(board: Board, view: SeatView, point: Point) -> Place:
    layout = layout_of(board)
    middles: dict[Place, Point] = dict(layout.at)
    if not _places_hub(view):
        middles |= {place_of(line): layout.middle(line) for line in board.costs}
    nearest = min(middles, key=lambda place: dist(middles[place], point))
    return nearest if dist(middles[nearest], point) <= _FARTHEST else ""


def box_of(board: Board, junctions: Sequence[Junction]) -> Box | None:
    """The junctions with the lines around them, within the picture."""
    if not junctions:
        return None
    layout = layout_of(board)
    xs, ys = zip(*(layout.at[junction] for junction in junctions), strict=True)
    width, height = layout.map_size
    left, top = max(0, min(xs) - STEP), max(0, min(ys) - STEP)
    return left, top, min(width, max(xs) + STEP), min(height, max(ys) + STEP)
