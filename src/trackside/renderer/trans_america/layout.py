"""Where things are in a board's picture, in pixels."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from trackside.engine.trans_america.model.board import Board
from trackside.engine.trans_america.model.lattice import ROW_HEIGHT, Junction, Line, place
from trackside.renderer.canvas import Box, Point, between
from trackside.renderer.fonts import legible_size

# Even, and with a whole row height, so every junction sits on a pixel and sprites are reusable.
STEP = 98
ROW = 85
FRAME = 14
PANEL_HEIGHT = 124  # at the least
LABEL_SIZE = 32
_SIDE_MARGIN = 80
_TOP_MARGIN = 92
_MIN_WIDTH = 1240  # where `LABEL_SIZE` is legible
_MIN_HEIGHT = 760


@dataclass(frozen=True)
class Layout:
    board: Board
    width: int
    map_height: int
    origin: tuple[int, int]  # where A1 is, or would be

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.map_height + _panel_height(self.width)

    @property
    def map_size(self) -> tuple[int, int]:
        """Of the map in its frame, without the scoreboard."""
        return self.width, self.map_height + FRAME

    @property
    def legible(self) -> int:
        """The smallest type that can be read when a chat shows the whole board."""
        return legible_size(self.width)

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
        one, other = self.at[line[0]], self.at[line[1]]
        west, east = (one, other) if one < other else (other, one)
        return west, (east[0] - west[0], east[1] - west[1])


@lru_cache(maxsize=64)
def layout_of(board: Board) -> Layout:
    xs = [round(place(junction)[0] * STEP) for junction in board.junctions]
    ys = [round(place(junction)[1] / ROW_HEIGHT) * ROW for junction in board.junctions]
    width = max(_MIN_WIDTH, max(xs) - min(xs) + 2 * _SIDE_MARGIN)
    height = max(_MIN_HEIGHT, max(ys) - min(ys) + 2 * _TOP_MARGIN)
    while width < height + _panel_height(width):
        width = height + _panel_height(width)
    left = (width - max(xs) - min(xs)) // 2
    return Layout(board, width, height, (left, (height - max(ys) - min(ys)) // 2 + FRAME // 2))


def _panel_height(width: int) -> int:
    """The room for two rows of legible scores."""
    return max(PANEL_HEIGHT, round(3.6 * legible_size(width)))
