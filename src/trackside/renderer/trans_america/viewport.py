"""The part of a board that one picture shows: all of it, or a close-up."""

from collections.abc import Sequence

from trackside.renderer.canvas import Box, Point, holds
from trackside.renderer.fonts import legible_size
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.trans_america.layout import LABEL_SIZE, Layout

_MIN_SIDE = 700  # at which a chat leaves every junction's name legible
_MARGIN = 130


class Viewport:
    """A copy of the base, or of a part of it, that is stamped in the whole board's pixels."""

    def __init__(
        self,
        layout: Layout,
        base: IndexedImage,
        around: Sequence[Point] = (),
        zoomable: bool = False,
    ) -> None:
        size = layout.map_size if zoomable else layout.size
        left, top, right, bottom = _close_up(layout, around) if around else (0, 0, *size)
        self._edges = left, top, right, bottom
        pixels = base.pixels[top:bottom, left:right].copy()
        self.image = IndexedImage(pixels, base.palette, (left, top))
        self.stamp = self.image.stamp
        self.box: Box = (left, top, right, bottom) if around else layout.inside  # of the map
        self.legible = legible_size(_MIN_SIDE if zoomable else right - left)
        self.is_far = self.legible > LABEL_SIZE  # so names and marks must be drawn larger

    def shows(self, junction: Point) -> bool:
        (x, y), (left, top, right, bottom) = junction, self.box
        return left + 20 <= x <= right - 20 and top + 20 <= y <= bottom - 20

    def is_near(self, at: Point, reach: float) -> bool:
        """Whether anything within this reach of a point could show."""
        (x, y), (left, top, right, bottom) = at, self._edges
        return left - reach < x < right + reach and top - reach < y < bottom + reach

    def holds(self, box: Box) -> bool:
        return holds(self.box, box)


def _close_up(layout: Layout, points: Sequence[Point]) -> tuple[int, int, int, int]:
    """A square around the points, as that fills a chat's room, or as much as the map has of it."""
    spans = [(min(values), max(values)) for values in zip(*points, strict=True)]
    side = max(_MIN_SIDE, *(round(last - first) + 2 * _MARGIN for first, last in spans))
    left, top, right, bottom = map(round, layout.inside)
    width = min(side, right - left)
    height = min(width, bottom - top)
    left = max(left, min(right - width, round((sum(spans[0]) - width) / 2)))
    top = max(top, min(bottom - height, round((sum(spans[1]) - height) / 2)))
    return left, top, left + width, top + height
