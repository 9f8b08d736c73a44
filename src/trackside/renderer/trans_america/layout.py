"""Where things are in a board's picture, in pixels."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from trackside.engine.trans_america.model.board import Board
from trackside.engine.trans_america.model.lattice import ROW_HEIGHT, Junction, Line, place
from trackside.renderer.canvas import Box, Point, between
from trackside.renderer.fonts import font

# Even, and with a whole row height, so every junction sits on a pixel and sprites are reusable.
STEP = 98
ROW = 85
FRAME = 14
PANEL_HEIGHT = 124
LABEL_SIZE = 32
_SIDE_MARGIN = 127
_MAX_SIDE_MARGIN = 205
_BESIDE_NAME = 50 + FRAME  # half a city, and the gaps on both sides of its name
_TOP_MARGIN = 80
_MIN_WIDTH = 1500
_WIDTH_PER_SEAT = 240  # for the scores
_MIN_HEIGHT = 760


@dataclass(frozen=True)
class Layout:
    board: Board
    width: int
    map_height: int
    origin: tuple[int, int]  # where A1 is, or would be

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.map_height + PANEL_HEIGHT

    @property
    def inside(self) -> Box:
        """The map within its frame."""
        return FRAME, FRAME, self.width - FRAME, self.map_height

    def pixel(self, point: Point) -> Point:
        return self.origin[0] + point[0] * STEP, self.origin[1] + point[1] / ROW_HEIGHT * ROW

    @cached_property
    def at(self) -> dict[Junction, tuple[int, int]]:
        points = {junction: self.pixel(place(junction)) for junction in self.board.junctions}
        return {junction: (round(x), round(y)) for junction, (x, y) in points.items()}

    def middle(self, line: Line) -> Point:
        return between(self.at[line[0]], self.at[line[1]])

    def span(self, line: Line) -> tuple[tuple[int, int], tuple[int, int]]:
        """A line's western end, and the way from there to its other end."""
        west, east = sorted(self.at[end] for end in line)
        return west, (east[0] - west[0], east[1] - west[1])


@lru_cache(maxsize=32)
def layout_of(board: Board) -> Layout:
    xs = [round(place(junction)[0] * STEP) for junction in board.junctions]
    ys = [round(place(junction)[1] / ROW_HEIGHT) * ROW for junction in board.junctions]
    west, east = _margins(board, min(xs), max(xs))
    least = max(_MIN_WIDTH, _WIDTH_PER_SEAT * board.info.max_players)
    width = max(least, max(xs) - min(xs) + west + east)
    height = max(_MIN_HEIGHT, max(ys) - min(ys) + 2 * _TOP_MARGIN)
    left = (width - max(xs) - min(xs) + west - east) // 2
    return Layout(board, width, height, (left, (height - max(ys) - min(ys)) // 2 + FRAME // 2))


def _margins(board: Board, first: int, last: int) -> tuple[int, int]:
    """Returns the west and east margins, with room for the outermost cities' names."""
    west, east = [_SIDE_MARGIN], [_SIDE_MARGIN]
    for city in board.cities:
        x = round(place(city.at)[0] * STEP)
        # A name of several words can take two lines.
        reach = round(max(map(font(LABEL_SIZE).getlength, city.name.split()))) + _BESIDE_NAME
        west.append(reach - (x - first))
        east.append(reach - (last - x))
    return (
        max(margin for margin in west if margin <= _MAX_SIDE_MARGIN),
        max(margin for margin in east if margin <= _MAX_SIDE_MARGIN),
    )
