"""The sprites that stand on the board, each drawn once. Their origin is their junction."""

from functools import cache, lru_cache
from math import hypot

from trackside.engine.trans_america.model.board import CityColour, Terrain
from trackside.renderer.canvas import Canvas, Point, between, box_around, polar
from trackside.renderer.indexed_image import Sprite
from trackside.renderer.palette import HINT, INK, PAPER, WHITE, Colour, ink_on
from trackside.renderer.sprites import draw_token
from trackside.renderer.trans_america import colours
from trackside.renderer.trans_america.colours import PALETTE
from trackside.renderer.trans_america.label_candidates import CITY_RADIUS, half_extent
from trackside.renderer.trans_america.label_places import JUNCTION_RADIUS
from trackside.renderer.trans_america.tones import toned

Way = tuple[int, int]  # from a line's western end to its other end
PIN_REACH = 56
PIN_RADIUS = 25
PIN_TYPE_SIZE = 34

_SHAPES: dict[CityColour, list[Point]] = {
    "red": [polar(23, degrees) for degrees in range(0, 360, 10)],
    "blue": [polar(28, degrees) for degrees in range(45, 360, 90)],
    "orange": [polar(28, degrees) for degrees in range(0, 360, 90)],
    "green": [(0, -29), (29, 17), (-29, 17)],
    "yellow": [(0, 29), (29, -17), (-29, -17)],
    "purple": [polar(17 if step % 2 else 29, step * 30 - 90) for step in range(12)],
}
_NAME_DROP = {"green": 5, "yellow": -4}  # a triangle is widest away from its point


def _line_canvas(way: Way) -> Canvas:
    return Canvas((-30, min(0, way[1]) - 30, way[0] + 30, max(0, way[1]) + 30))


def _along(way: Way, share: float, aside: float = 0) -> Point:
    x, y = between((0, 0), way, share)
    length = hypot(*way)
    return x - way[1] / length * aside, y + way[0] / length * aside


@cache
def line(way: Way, terrain: Terrain | None, at_sea: bool = False) -> Sprite:
    canvas = _line_canvas(way)
    if terrain is None:
        # The usual ink is as light as the sea, and would vanish on it in greyscale.
        ink = colours.COAST if at_sea else colours.GRID
        canvas.line([(0, 0), way], ink, 2.6)
    else:
        ink = colours.DOUBLE_LINES[terrain]
        canvas.line([(0, 0), way], ink, 11)
        canvas.line([(0, 0), way], PAPER, 4.4)
    return toned(canvas, ink, PAPER)


@cache
def track(way: Way, colour: Colour | None = None) -> Sprite:
    """A track: black, or in a player's colour."""
    canvas = _line_canvas(way)
    if colour is None:
        for tie in range(3, 8):
            canvas.line([_along(way, tie / 10, -12), _along(way, tie / 10, 12)], INK, 5)
        canvas.line([(0, 0), way], INK, 14)
        return toned(canvas, INK, PAPER)
    # The light stripes keep a dark colour from passing for black track.
    for paint, width in ((INK, 29), (WHITE, 24), (colour, 17)):
        canvas.line([(0, 0), way], paint, width)
    return toned(canvas, INK, WHITE, colour)


@lru_cache(maxsize=256)
def owner(colour: Colour, letter: str) -> Sprite:
    """The tag on a coloured track. It is square, as round tokens mark the holders of cities."""
    canvas = Canvas(box_around((0, 0), 18, 18))
    for paint, half in ((INK, 15), (colour, 13)):
        canvas.rectangle(box_around((0, 0), half, half), paint, half - 10)
    canvas.text((0, 1.5), letter, 25, ink_on(colour))
    return toned(canvas, INK, colour, ink_on(colour))


@cache
def glow(way: Way, colour: Colour) -> Sprite:
    """The light under a track that has just been laid."""
    canvas = _line_canvas(way)
    for paint, width in ((INK, 50), (colour, 47), (PAPER, 27)):
        canvas.line([(0, 0), way], paint, width, caps=paint != PAPER)
    return toned(canvas, INK, colour, PAPER)


@cache
def hint(way: Way, large: bool = False) -> Sprite:
    canvas = _line_canvas(way)
    size, shares = (10.5, (0.27, 0.5, 0.73)) if large else (6.8, (0.29, 0.43, 0.57, 0.71))
    for paint, radius in ((PAPER, size + 2.2), (HINT, size)):
        for share in shares:
            canvas.disc(_along(way, share), radius, paint)
    return canvas.sprite(PALETTE)


@cache
def proposed(way: Way, previewed: bool, large: bool) -> Sprite:
    """A proposal's track: like its number, filled if it is previewed, and else hollow."""
    canvas, width = _line_canvas(way), 40 if large else 28
    for paint, share in ((WHITE, 1.25), (HINT, 1), (HINT if previewed else WHITE, 0.5)):
        canvas.line([(0, 0), way], paint, width * share, caps=True)
    return toned(canvas, WHITE, HINT)


@lru_cache(maxsize=256)
def lacking(way: Way, colour: Colour, lane: int, lanes: int) -> Sprite:
    """A dashed line, beside those of the others who lacked it too."""
    canvas = _line_canvas(way)
    width = min(17, 44 / lanes)
    aside = (lane - (lanes - 1) / 2) * width
    for start, end in ((0.2, 0.46), (0.54, 0.8)):
        canvas.line([_along(way, start, aside), _along(way, end, aside)], INK, width + 1)
        inner = [_along(way, start + 0.025, aside), _along(way, end - 0.025, aside)]
        canvas.line(inner, colour, max(3, width - 4))
    return toned(canvas, INK, colour)


def junction_type_size(name: str) -> int:
    return 20 if len(name) < 3 else 18


@lru_cache(maxsize=1600)
def junction(name: str, built: bool) -> Sprite:
    canvas = Canvas(box_around((0, 0), 24, 24), scale=2)
    canvas.disc((0, 0), JUNCTION_RADIUS + (2 if built else 1), INK if built else colours.GRID)
    if not built:
        canvas.disc((0, 0), JUNCTION_RADIUS - 0.5, PAPER)
    canvas.text((0, 1), name, junction_type_size(name), WHITE if built else colours.GRID_TEXT)
    return toned(canvas, INK, WHITE) if built else toned(canvas, colours.GRID_TEXT, PAPER)


@lru_cache(maxsize=1600)
def city(colour: CityColour, name: str) -> Sprite:
    canvas = Canvas(box_around((0, 0), 38, 38))
    fill = colours.CITIES[colour]
    for paint, margin in ((PAPER, 6.5), (INK, 4), (fill, 1.2)):
        canvas.polygon(_SHAPES[colour], paint, margin)
    canvas.text((0, 1 + _NAME_DROP.get(colour, 0)), name, junction_type_size(name), ink_on(fill))
    return toned(canvas, PAPER, INK, fill, ink_on(fill))


@lru_cache(maxsize=6000)
def label(text: str, size: int, plate: Colour | None) -> Sprite:
    """A city's name, centred on the origin. A `plate` behind it marks the city as somebody's."""
    half_width, half_height = half_extent(text, size)
    box = box_around((0, 0), half_width + 2, half_height + size // 2)
    canvas = Canvas(box, scale=2 if plate else 1)  # letters come smoothed, and corners do not
    if plate:
        canvas.rectangle(box_around((0, 0), half_width, half_height), INK, 8)
        canvas.rectangle(box_around((0, 0), half_width - 2, half_height - 2), plate, 6)
    for row, words in enumerate(text.splitlines()):
        y = 2 + size // 2 + row * size - half_height
        canvas.text(
            (0, y),
            words,
            size,
            ink_on(plate or PAPER),
            halo=None if plate else (PAPER, max(3.5, size / 9)),
        )
    return toned(canvas, INK, plate, ink_on(plate)) if plate else toned(canvas, INK, PAPER)


@lru_cache(maxsize=128)
def tail(root: tuple[int, int]) -> Sprite:
    """A pointer from `root`, on the edge of a name, toward the city at the origin."""
    reach = hypot(*root) * 1.1 + 10
    canvas = Canvas(box_around((0, 0), reach, reach))
    x, y = root[0], root[1] * 1.1
    corners = [(x - 6, y), (x + 6, y), between((0, 0), root, 17 / hypot(*root))]
    canvas.polygon(corners, PAPER, margin=2)
    canvas.polygon(corners, INK)
    return toned(canvas, INK, PAPER)


@cache
def ring(colour: Colour) -> Sprite:
    """A ring that highlights a junction, from under its tracks."""
    canvas = Canvas(box_around((0, 0), 50, 50))
    for paint, radius in ((PAPER, 17), (colour, 15), (PAPER, 5)):
        canvas.disc((0, 0), CITY_RADIUS + radius, paint)
    return canvas.sprite(PALETTE)


@cache
def pointer() -> Sprite:
    """A ring with four points, which shows a place to the table. No private mark has its look."""
    canvas = Canvas(box_around((0, 0), 92, 92))
    circle = [polar(56, degrees) for degrees in range(0, 361, 6)]
    for paint, margin in ((INK, 5), (colours.POINTER, 0)):
        canvas.line(circle, paint, 14 + 2 * margin)
        for degrees in range(45, 360, 90):
            corners = [polar(56, degrees - 18), polar(92, degrees), polar(56, degrees + 18)]
            canvas.polygon(corners, paint, margin)
    return toned(canvas, INK, colours.POINTER)


@lru_cache(maxsize=256)
def token(colour: Colour, letter: str, radius: int) -> Sprite:
    return toned(draw_token(colour, letter, radius), PAPER, INK, colour, ink_on(colour))


@lru_cache(maxsize=256)
def pin(colour: Colour, letter: str, degrees: int, size: int = PIN_TYPE_SIZE) -> Sprite:
    """A player's marker, which leans away from its junction so as not to hide it."""
    reach, radius = pin_extent(size)
    head = polar(reach, degrees)
    canvas = Canvas(box_around(polar(reach / 2, degrees), reach + 6, reach + 6))
    shoulders = [polar(radius - 6, degrees + turn, head) for turn in (-115, 115)]
    for paint, margin in ((WHITE, 6), (INK, 3), (colour, 0)):
        canvas.polygon([polar(20, degrees), *shoulders], paint, margin)
        canvas.disc(head, radius - 3 + margin, paint)
    canvas.text((head[0], head[1] + 2), letter, size, ink_on(colour))
    return toned(canvas, WHITE, INK, colour, ink_on(colour))


def pin_extent(size: int) -> tuple[int, int]:
    """How far the head of a pin with type of this size is from its junction, and its radius."""
    grown = round((size - PIN_TYPE_SIZE) * 0.6)
    return PIN_REACH + grown, PIN_RADIUS + grown
