"""Draws the rivers, ranges and deserts that explain the double lines.

Each runs across its double lines, from one triangle of the lattice to the next.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations
from random import Random

from PIL import Image, ImageDraw

from trackside.engine.trans_america.model.board import Board, Terrain
from trackside.engine.trans_america.model.lattice import Line
from trackside.renderer.canvas import Canvas, Point, Strips, between
from trackside.renderer.palette import WHITE, Colour
from trackside.renderer.sprites import PackedMask, contour
from trackside.renderer.trans_america import colours
from trackside.renderer.trans_america.layout import Layout

_CENTRE_OF_TRIANGLE = 1 / 3**0.5  # from a side's middle, in half sides
# Two heights only, as peaks that repeat cost the file almost nothing.
_HILL = 19
_SUMMIT = 30


def terrain_of(board: Board) -> Mapping[Line, Terrain]:
    """Every double line's terrain; an unknown one takes after those that touch it."""
    known = {line: terrain for line, terrain in board.doubles.items() if terrain != "unknown"}
    guessed: dict[Line, Terrain] = {}
    for line in board.doubles.keys() - known.keys():
        near = Counter(terrain for other, terrain in known.items() if set(other) & set(line))
        guessed[line] = near.most_common(1)[0][0] if near else "mountain"
    return {line: known.get(line) or guessed[line] for line in board.doubles}


def _triangles(layout: Layout, lines: list[Line]) -> dict[Point, list[Point]]:
    """The centre of each triangle beside these lines, with the middles of its sides among them."""
    sides = defaultdict(list)
    for line in lines:
        x, y = layout.middle(line)
        end = layout.at[line[0]]
        for way in (_CENTRE_OF_TRIANGLE, -_CENTRE_OF_TRIANGLE):
            centre = x + (end[1] - y) * way, y - (end[0] - x) * way
            cell = (
                round((centre[0] - layout.origin[0]) / 7),
                round((centre[1] - layout.origin[1]) / 28.33),
            )
            sides[cell].append((x, y))
    return {
        (layout.origin[0] + 7 * across, layout.origin[1] + 28.33 * down): middles
        for (across, down), middles in sides.items()
    }


def _curves(centre: Point, middles: list[Point]) -> Iterator[list[Point]]:
    """Smooth ways through a triangle, which meet its sides at right angles."""
    for one, other in list(combinations(middles, 2))[:2]:
        shares = [step / 8 for step in range(9)]
        yield [between(between(one, centre, s), between(centre, other, s), s) for s in shares]


def feature_strips(layout: Layout, land: Image.Image) -> Strips:
    terrain = terrain_of(layout.board)
    triangles = {
        kind: _triangles(layout, [line for line in terrain if terrain[line] == kind])
        for kind in ("desert", "mountain", "river")
    }
    canvas = Canvas((0, 0, *layout.size), scale=2)
    random = Random(layout.board.info.id)
    for paint, width in ((colours.COAST, 13), (colours.SEA, 10)):
        for centre, middles in triangles["river"].items():
            for curve in _curves(centre, middles):
                canvas.line(curve, paint, width, caps=True)
            if len(middles) == 1:
                _river_end(canvas, land, middles[0], centre, paint, width)
    for centre, middles in triangles["desert"].items():
        _dunes(canvas, centre, len(middles))
    for x, y in sorted(triangles["mountain"], key=lambda centre: centre[1]):
        if len(triangles["mountain"][x, y]) > 1:
            _peak(canvas, (x + random.choice((-11, 11)), y + 7), _HILL)
            _peak(canvas, (x, y + 13), _SUMMIT)
        else:
            _peak(canvas, (x, y + 9), _HILL)
    regions = [
        (tint, PackedMask(_region(layout, triangles[kind], rounding)))
        for kind, tint, rounding in (("desert", colours.SAND, 24), ("mountain", colours.HILLS, 12))
        if triangles[kind]
    ]
    for top, strip in canvas.strips():
        features = Image.new("RGBA", strip.size)
        for tint, region in regions:
            features.paste(tint, mask=region.under(top, strip))
        features.alpha_composite(strip)
        yield top, features


def _region(layout: Layout, triangles: Mapping[Point, list[Point]], rounding: int) -> Image.Image:
    """The ground under a range or a desert, as one shape with a flowing edge."""
    mask = Image.new("L", layout.size)
    draw = ImageDraw.Draw(mask)
    for centre, middles in triangles.items():
        for point in (centre, *middles):
            draw.circle(point, 31, 255)
    return contour(mask, rounding, 112)


def _river_end(
    canvas: Canvas, land: Image.Image, middle: Point, centre: Point, paint: Colour, width: int
) -> None:
    """Draws a river's end: on to the sea if that is near, or else dwindling to a spring."""
    for reach in (1, 2, 3, 4):
        x, y = between(middle, centre, reach)
        if 0 <= x < land.width and 0 <= y < land.height and not land.getpixel((int(x), int(y))):
            canvas.line([middle, (x, y)], paint, width, caps=True)
            return
    for step in range(12):
        canvas.disc(between(middle, centre, step / 9), max(0.3, width / 2 - step * 0.4), paint)


def _peak(canvas: Canvas, foot: Point, height: float) -> None:
    x, y = foot
    half = height * 0.62
    west, top, east = (x - half, y), (x, y - height), (x + half, y)
    canvas.polygon([west, top, east], colours.LAND)
    canvas.polygon(
        [top, east, (x + half * 0.1, y), (x - half * 0.15, y - height * 0.5)], colours.ROCK
    )
    if height == _SUMMIT:
        canvas.polygon([top, between(top, west, 0.38), (x - 1, y - height * 0.7)], WHITE)
    canvas.line([west, top, east], colours.DOUBLE_LINES["mountain"], 1.6)


def _dunes(canvas: Canvas, centre: Point, count: int) -> None:
    x, y = centre
    for left, base in ((x - 14, y + 1), (x - 6, y + 10))[:count]:
        crest = [(left, base), (left + 6, base - 4), (left + 11, base - 6), (left + 21, base)]
        canvas.line(crest, colours.ROCK, 2, caps=True)
