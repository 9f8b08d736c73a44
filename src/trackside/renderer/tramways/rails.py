"""Rail tiles, bridges and the boat as sprites. Their origin is the centre of their space."""

from functools import cache, lru_cache
from typing import Literal

from trackside.engine.tramways.model.grid import OPPOSITE, STEPS, Heading
from trackside.renderer.canvas import Canvas, Point, between, box_around
from trackside.renderer.indexed_image import Sprite
from trackside.renderer.palette import GOLD, HINT, INK, PANEL, PAPER, WHITE, Colour, ink_on
from trackside.renderer.tramways import colours
from trackside.renderer.tramways.layout import CELL

Style = Literal["unfinished", "completed", "upgraded"]
Sides = tuple[Heading, Heading]  # where a tile is entered, and where it is left
_HALF = CELL / 2


def _canvas() -> Canvas:
    return Canvas(box_around((0, 0), _HALF + 26, _HALF + 26))


def along(sides: Sides, share: float) -> Point:
    """A point of the tile's track, from 0 where it enters to 1 where it leaves."""
    start, end = ((STEPS[side][0] * _HALF, STEPS[side][1] * _HALF) for side in sides)
    return between(between(start, (0, 0), share), between((0, 0), end, share), share)


def _curve(sides: Sides, first: float = -0.02, last: float = 1.02) -> list[Point]:
    steps = 1 if sides[0] == OPPOSITE[sides[1]] else 12
    return [along(sides, first + (last - first) * step / steps) for step in range(steps + 1)]


def _stroke(canvas: Canvas, points: list[Point], paint: Colour, width: float) -> None:
    """Draws a line with square ends, so that one tile runs into the next without a seam."""
    edges: list[list[Point]] = [[], []]
    for place, (x, y) in enumerate(points):
        before, after = points[max(0, place - 1)], points[min(len(points) - 1, place + 1)]
        dx, dy = after[0] - before[0], after[1] - before[1]
        scale = width / 2 / (dx * dx + dy * dy) ** 0.5
        edges[0].append((x - dy * scale, y + dx * scale))
        edges[1].append((x + dy * scale, y - dx * scale))
    canvas.polygon(edges[0] + edges[1][::-1], paint)


@lru_cache(maxsize=256)
def tile(sides: Sides, colour: Colour, style: Style) -> Sprite:
    canvas = _canvas()
    if style == "unfinished":
        for first, last in ((0.06, 0.42), (0.58, 0.94)):
            _stroke(canvas, _curve(sides, first - 0.025, last + 0.025), INK, 21)
            _stroke(canvas, _curve(sides, first, last), colour, 16)
        return canvas.sprite(colours.PALETTE)
    layers = [(INK, 23), (colour, 18), (ink_on(colour), 9), (colour, 5)]
    if style == "upgraded":
        layers = [(INK, 36), (GOLD, 32), *layers]
    for paint, width in layers:
        _stroke(canvas, _curve(sides), paint, width)
    return canvas.sprite(colours.PALETTE)


@lru_cache(maxsize=32)
def arrowhead(way: Heading, colour: Colour) -> Sprite:
    """An arrowhead that shows where an unfinished link points."""
    canvas, (dx, dy) = _canvas(), STEPS[way]
    points = [(_HALF * dx + side * dy, _HALF * dy + side * dx) for side in (-14, 14)]
    points.append(((_HALF + 19) * dx, (_HALF + 19) * dy))
    canvas.polygon(points, INK, 2.5)
    canvas.polygon(points, colour)
    return canvas.sprite(colours.PALETTE)


@lru_cache(maxsize=128)
def glow(sides: Sides, colour: Colour) -> Sprite:
    """The light under a tile that a move has just used."""
    canvas = _canvas()
    for paint, width in ((colour, 62), (colours.tint(colour), 44)):
        _stroke(canvas, _curve(sides), paint, width)
    return canvas.sprite(colours.PALETTE)


@lru_cache(maxsize=128)
def trip_arrow(sides: Sides, colour: Colour) -> Sprite:
    """An arrow in the mover's colour, on a tile that a passenger has travelled."""
    canvas = _canvas()
    tip, tail = along(sides, 0.72), along(sides, 0.36)
    dx, dy = (tip[0] - tail[0]) / 2.2, (tip[1] - tail[1]) / 2.2
    points = [
        tip,
        (tail[0] - dy, tail[1] + dx),
        between(tail, tip, 0.25),
        (tail[0] + dy, tail[1] - dx),
    ]
    for paint, margin in ((INK, 9), (WHITE, 7), (colour, 3)):
        canvas.polygon(points, paint, margin)
    return canvas.sprite(colours.PALETTE)


@cache
def dots(sides: Sides) -> Sprite:
    """Dots along a tile of a move that is proposed, but not previewed."""
    canvas = _canvas()
    for share in (1 / 6, 3 / 6, 5 / 6):
        for paint, radius in ((WHITE, 11.5), (HINT, 9)):
            canvas.disc(along(sides, share), radius, paint)
    return canvas.sprite(colours.PALETTE)


@cache
def bridge(sides: Sides) -> Sprite:
    canvas = _canvas()
    for paint, width in ((INK, 46), (PAPER, 41), (colours.ROCK, 35), (colours.VACANT, 32)):
        _stroke(canvas, _curve(sides, -0.04, 1.04), paint, width)
    return canvas.sprite(colours.PALETTE)


@cache
def boat_stop(bank: Heading) -> Sprite:
    """A pier from the bank on that side, with the boat at its end."""
    canvas, (dx, dy) = _canvas(), STEPS[bank]
    for paint, width in ((INK, 13), (colours.HILL, 9)):
        canvas.line([(0, 0), (dx * (_HALF + 3), dy * (_HALF + 3))], paint, width)
    canvas.disc((0, 0), 26, WHITE)
    canvas.disc((0, 0), 23.5, PANEL)
    canvas.polygon([(-18, 3), (18, 3), (12, 13), (-13, 13)], WHITE)
    canvas.rectangle((-11, -7, 9, 1), WHITE, 2)
    canvas.rectangle((-3, -16, 3, -8), GOLD)
    for x in (-6.5, -1, 4.5):
        canvas.disc((x, -3), 1.8, PANEL)
    return canvas.sprite(colours.PALETTE)
