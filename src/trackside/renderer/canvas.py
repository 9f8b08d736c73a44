"""Anti-aliased shapes and text, drawn large and scaled down, and helpers for points and boxes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import cos, floor, radians, sin

from PIL import Image, ImageDraw

from trackside.renderer.fonts import Face, font, glyphs
from trackside.renderer.indexed_image import Sprite
from trackside.renderer.palette import Colour, Palette

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Paint = Colour | tuple[int, int, int, int]
Strips = Iterator[tuple[int, Image.Image]]  # a picture in parts, each with its first row

_Draw = Callable[[ImageDraw.ImageDraw, list[Point]], object]

_STRIP, _OVERLAP = 128, 48  # rows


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


def holds(outer: Box, box: Box) -> bool:
    return outer[0] <= box[0] and outer[1] <= box[1] and box[2] <= outer[2] and box[3] <= outer[3]


def meeting(box: Box, others: Iterable[Box]) -> list[Box]:
    """The boxes that overlap one."""
    left, top, right, bottom = box
    return [o for o in others if left < o[2] and o[0] < right and top < o[3] and o[1] < bottom]


def joined(strips: Strips, mode: str, size: tuple[int, int]) -> Image.Image:
    image = Image.new(mode, size)
    for top, strip in strips:
        image.paste(strip, (0, top))
    return image


def _ink(paint: Paint) -> tuple[int, ...]:
    """The paint with premultiplied alpha, which `reduce` would else convert to and from."""
    alpha = paint[3] if len(paint) == 4 else 255
    return *(round(channel * alpha / 255) for channel in paint[:3]), alpha


class Canvas:
    """A transparent drawing surface that covers a box, which may lie around the origin.

    Shapes are noted, and drawn a strip at a time: a whole board at this scale would take 60 MB.
    """

    def __init__(self, box: Box, scale: int = 3) -> None:
        left, top, right, bottom = map(round, box)
        self.corner = left, top
        self._size = right - left, bottom - top
        self._scale = scale
        self._shapes: list[tuple[float, float, Sequence[Point], _Draw]] = []

    def _add(self, points: Sequence[Point], reach: float, draw: _Draw) -> None:
        """Notes a shape that lies within `reach` of its points."""
        rows = [y - self.corner[1] for _, y in points]
        self._shapes.append((min(rows) - reach - 1, max(rows) + reach + 1, [*points], draw))

    def line(self, points: Sequence[Point], paint: Paint, width: float, caps: bool = False) -> None:
        self._add(
            points, width, lambda draw, at: draw.line(at, _ink(paint), round(width * self._scale))
        )
        for corner in points if caps else points[1:-1]:
            self.disc(corner, width / 2 - 0.2, paint)

    def disc(self, centre: Point, radius: float, paint: Paint) -> None:
        box = box_around(centre, radius, radius)
        self._add([box[:2], box[2:]], 0, lambda draw, at: draw.ellipse(at, _ink(paint)))

    def polygon(self, points: Sequence[Point], paint: Paint, margin: float = 0) -> None:
        """Draws a polygon, grown by `margin` with round corners."""
        self._add(points, 0, lambda draw, at: draw.polygon(at, _ink(paint)))
        if margin:
            self.line([*points, points[0]], paint, 2 * margin, caps=True)

    def rectangle(self, box: Box, paint: Paint, radius: float = 0) -> None:
        radius *= self._scale
        self._add(
            [box[:2], box[2:]], 0, lambda draw, at: draw.rounded_rectangle(at, radius, _ink(paint))
        )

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
        scaled, ink = size * self._scale, _ink(paint)
        halo_ink, stroke = (_ink(halo[0]), halo[1] * self._scale) if halo else (ink, 0)

        def write_letters(draw: ImageDraw.ImageDraw, points: list[Point]) -> None:
            x, y = points[0]
            for colour, width in [(halo_ink, stroke)] * bool(halo) + [(ink, 0)]:
                for mask, right, down in glyphs(text, scaled, face, anchor, width):
                    draw.bitmap((floor(x + right + 0.5), floor(y + down + 0.5)), mask, colour)

        def write_whole(draw: ImageDraw.ImageDraw, points: list[Point]) -> None:
            typeface = font(scaled, face)
            draw.text(
                points[0], text, ink, typeface, anchor, stroke_width=stroke, stroke_fill=halo_ink
            )

        # In several lines, or by its own top or bottom, a letter's place depends on the others.
        write = write_whole if "\n" in text or anchor[1] in "tb" else write_letters
        self._add([at], size * (2 + text.count("\n")), write)

    def image(self) -> Image.Image:
        """Returns the drawing at its final size."""
        return joined(self.strips(), "RGBA", self._size)

    def strips(self) -> Strips:
        scale, (width, height) = self._scale, self._size
        for top in range(0, height, _STRIP):
            # Pillow rounds toward zero, so a shape that began above its surface would shift.
            first, end = max(0, top - _OVERLAP), min(height, top + _STRIP)
            # Four plain channels, as Pillow would blend text into "RGBa" as if it were "RGBA".
            strip = Image.new("CMYK", (width * scale, (end - first) * scale))
            draw, x0, y0 = ImageDraw.Draw(strip), self.corner[0], self.corner[1] + first
            for highest, lowest, points, shape in self._shapes:
                if lowest >= top and highest <= end:
                    shape(
                        draw, [((x - x0) * scale - 0.5, (y - y0) * scale - 0.5) for x, y in points]
                    )
            box = 0, (top - first) * scale, *strip.size
            small = strip.reduce(scale, box)
            del strip, draw  # or the next would be made beside it
            yield top, Image.frombytes("RGBa", small.size, small.tobytes()).convert("RGBA")

    def sprite(self, palette: Palette) -> Sprite:
        return Sprite.of(self.image(), *self.corner, palette)
