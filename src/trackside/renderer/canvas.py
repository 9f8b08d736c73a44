"""Anti-aliased shapes and text, drawn large and scaled down, and helpers for points and boxes."""

from collections.abc import Iterable, Sequence
from math import cos, radians, sin

from PIL import Image, ImageDraw

from trackside.renderer.fonts import Face, font
from trackside.renderer.indexed_image import Sprite
from trackside.renderer.palette import Colour, Palette

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Paint = Colour | tuple[int, int, int, int]

_STRIP = 128


def polar(radius: float, degrees: float, centre: Point = (0, 0)) -> Point:
    """Returns the point at a distance and angle from a centre. Degrees run clockwise from east."""
    return centre[0] + radius * cos(radians(degrees)), centre[1] + radius * sin(radians(degrees))


def between(one: Point, other: Point, share: float = 0.5) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def box_around(centre: Point, half_width: float, half_height: float) -> Box:
    x, y = centre
    return x - half_width, y - half_height, x + half_width, y + half_height


def overlap(one: Box, other: Box) -> float:
    """The area that two boxes share."""
    if one[0] >= other[2] or other[0] >= one[2] or one[1] >= other[3] or other[1] >= one[3]:
        return 0  # as nearly all do, when labels are placed
    width = min(one[2], other[2]) - max(one[0], other[0])
    height = min(one[3], other[3]) - max(one[1], other[1])
    return width * height if width > 0 and height > 0 else 0


class Canvas:
    """A transparent drawing surface that covers a box, which may lie around the origin."""

    def __init__(self, box: Box, scale: int = 3) -> None:
        self._left, self._top, right, bottom = map(round, box)
        self._scale = scale
        size = (right - self._left) * scale, (bottom - self._top) * scale
        self._image = Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self._image)

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        scale = self._scale
        return [((x - self._left) * scale - 0.5, (y - self._top) * scale - 0.5) for x, y in points]

    def line(self, points: Sequence[Point], paint: Paint, width: float, caps: bool = False) -> None:
        self._draw.line(self._scaled(points), paint, round(width * self._scale))
        for corner in points if caps else points[1:-1]:
            self.disc(corner, width / 2 - 0.2, paint)

    def disc(self, centre: Point, radius: float, paint: Paint) -> None:
        left, top, right, bottom = box_around(centre, radius, radius)
        self._draw.ellipse(self._scaled([(left, top), (right, bottom)]), paint)

    def polygon(self, points: Sequence[Point], paint: Paint, margin: float = 0) -> None:
        """Draws a polygon, grown by `margin` with round corners."""
        self._draw.polygon(self._scaled(points), paint)
        if margin:
            self.line([*points, points[0]], paint, 2 * margin, caps=True)

    def rectangle(self, box: Box, paint: Paint, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._scaled([box[:2], box[2:]]), radius * self._scale, paint)

    def text(
        self,
        at: Point,
        text: str,
        size: int,
        paint: Paint,
        *,
        anchor: str = "mm",
        face: Face = Face.TEXT,
        halo: tuple[Paint, float] | None = None,
    ) -> None:
        self._draw.text(
            self._scaled([at])[0],
            text,
            paint,
            font(size * self._scale, face),
            anchor,
            stroke_width=round(halo[1] * self._scale) if halo else 0,
            stroke_fill=halo[0] if halo else None,
        )

    def image(self) -> Image.Image:
        """Returns the drawing at its final size. It works in strips, to save a whole copy."""
        scale, (width, height) = self._scale, self._image.size
        image = Image.new("RGBA", (width // scale, height // scale))
        for top in range(0, height, _STRIP * scale):
            strip = self._image.crop((0, top, width, min(height, top + _STRIP * scale)))
            image.paste(strip.reduce(scale), (0, top // scale))
        return image

    def sprite(self, palette: Palette) -> Sprite:
        return Sprite.of(self.image(), self._left, self._top, palette)
