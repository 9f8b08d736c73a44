"""Draws the cards' icons, each of which can be told by its shape alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from trackside.engine.tramways.model import cards
from trackside.engine.tramways.model.cards import BUILDING_TYPES, BuildingType, Icon
from trackside.renderer.canvas import Canvas, Point, box_around, polar
from trackside.renderer.indexed_image import Sprite
from trackside.renderer.palette import GOLD, INK, PAPER, WHITE, Colour
from trackside.renderer.tramways import colours

STRESS = Icon("stress")  # on no card, but drawn like those that are

_OUTLINES: dict[BuildingType, Sequence[Point]] = {
    "residence": [(0, -10), (10, -1), (7.5, -1), (7.5, 9), (-7.5, 9), (-7.5, -1), (-10, -1)],
    "commerce": [(-7.5, -5), (7.5, -5), (9, 9), (-9, 9)],
    "leisure": [polar(8.4 if step % 2 else 10.4, step * 18 - 90) for step in range(20)],
    "industry": [
        *((-9.5, 9), (-9.5, -2), (-3.5, -6.5), (-3.5, -2.5), (2.5, -6.5), (2.5, -2.5)),
        *((5, -2.5), (5.5, -10), (9, -10), (9.5, 9)),
    ],
}
_LETTER_DROP = {"residence": 2.6, "commerce": 2.4, "leisure": 0.5, "industry": 3.6}


@dataclass(frozen=True)
class _IconCanvas:
    """Draws on a canvas in an icon's own units, from -10 to 10."""

    canvas: Canvas
    centre: Point
    unit: float

    def _at(self, point: Point) -> Point:
        return self.centre[0] + point[0] * self.unit, self.centre[1] + point[1] * self.unit

    def shape(self, points: Sequence[Point], paint: Colour, margin: float = 0) -> None:
        self.canvas.polygon([*map(self._at, points)], paint, margin * self.unit)

    def line(self, points: Sequence[Point], paint: Colour, width: float) -> None:
        self.canvas.line([*map(self._at, points)], paint, width * self.unit, caps=True)

    def disc(self, centre: Point, radius: float, paint: Colour) -> None:
        self.canvas.disc(self._at(centre), radius * self.unit, paint)

    def box(self, left: float, top: float, right: float, bottom: float, paint: Colour) -> None:
        self.canvas.rectangle(
            (*self._at((left, top)), *self._at((right, bottom))), paint, self.unit
        )

    def text(self, at: Point, text: str, size: float, paint: Colour) -> None:
        self.canvas.text(self._at(at), text, round(size * self.unit), paint)

    def coin(self, paint: Colour) -> None:
        """Draws the round background of an administration icon."""
        self.disc((0, 0), 10, INK)
        self.disc((0, 0), 9, paint)

    def track(self, left: float) -> None:
        for y in (-6.6, -2.2, 2.2, 6.6):
            self.line([(left - 1.8, y), (left + 6.8, y)], colours.ROCK, 1.8)
        for x in (left, left + 5):
            self.line([(x, -8.8), (x, 8.8)], INK, 1.6)

    def arrow_up(self) -> None:
        arrow = [(5.8, -9), (10, -2), (7.6, -2), (7.6, 8.5), (4, 8.5), (4, -2), (1.6, -2)]
        self.shape(arrow, INK, 0.8)
        self.shape(arrow, GOLD)


def _building(s: _IconCanvas, kind: BuildingType) -> None:
    ink = colours.TYPES[kind]
    if kind == "commerce":
        s.line([polar(4, degrees, (0, -5)) for degrees in range(180, 361, 20)], ink, 1.7)
    s.shape(_OUTLINES[kind], ink, 0.3)
    s.text((0, _LETTER_DROP[kind]), kind[0].upper(), 13.5, WHITE)


def _rail(s: _IconCanvas, points: int) -> None:
    s.track(-7.8)
    s.text((5.6, 1), str(points), 19, INK)


def _parcel(s: _IconCanvas, number: int) -> None:
    s.box(-9.5, -9.5, 9.5, 9.5, INK)
    s.box(-8.4, -8.4, 8.4, 8.4, colours.VACANT)
    s.text((0, 0.8), str(number), 14, INK)


def _upgrade_link(s: _IconCanvas, _: int) -> None:
    s.track(-7.8)
    s.arrow_up()


def _upgrade_building(s: _IconCanvas, _: int) -> None:
    s.box(-10, -7, 0, 9.3, INK)
    for x in (-8, -4.2):
        for y in (-4.6, -0.4, 3.8):
            s.box(x, y, x + 2.3, y + 2.6, PAPER)
    s.arrow_up()


def _construct(s: _IconCanvas, _: int) -> None:
    s.line([(-7.5, 8), (2.5, -2.5)], colours.ROCK, 3.6)
    s.shape([(-3.6, -6.4), (0, -10), (10, -0.6), (6, 3.4)], INK, 0.3)


def _worker(s: _IconCanvas, _: int) -> None:
    s.coin(colours.PANEL_LIGHT)
    s.disc((0, 2), 4.6, PAPER)
    s.shape([polar(5.6, degrees, (0, -1)) for degrees in range(180, 361, 15)], GOLD)
    s.line([(-6.6, -0.6), (6.6, -0.6)], GOLD, 1.8)
    s.line([(0, -6.2), (0, -3.2)], colours.ROCK, 1.2)


def _money(s: _IconCanvas, amount: int) -> None:
    s.coin(GOLD)
    s.text((0, 0.6), f"${amount or ''}", 12.5, INK)


def _calm(s: _IconCanvas, _: int) -> None:
    s.coin(colours.CALM)
    for x in (-3.8, 3.8):
        s.line([polar(2, degrees, (x, -3)) for degrees in range(20, 161, 20)], INK, 1.2)
    s.line([polar(5, degrees, (0, 0.6)) for degrees in range(35, 146, 10)], INK, 1.3)


def _passenger(s: _IconCanvas, _: int) -> None:
    s.coin(WHITE)
    s.disc((0, -3.6), 3.2, INK)
    s.shape([polar(5.6, degrees, (0, 6.2)) for degrees in range(180, 361, 15)], INK)


def _stress(s: _IconCanvas, _: int) -> None:
    s.coin(colours.WARNING)
    s.shape([(2.6, -7.5), (-4.6, 1.2), (-0.6, 1.2), (-2.6, 7.5), (4.6, -1.4), (0.6, -1.4)], WHITE)


_DRAWINGS: dict[str, Callable[[_IconCanvas, int], None]] = {
    cards.RAIL: _rail,
    cards.PARCEL: _parcel,
    cards.UPGRADE_LINK: _upgrade_link,
    cards.UPGRADE_BUILDING: _upgrade_building,
    cards.CONSTRUCT: _construct,
    cards.WORKER: _worker,
    cards.MONEY: _money,
    cards.CALM: _calm,
    cards.PASSENGER: _passenger,
    STRESS.kind: _stress,
}


def draw_icon(pen: Canvas, centre: Point, size: float, icon: Icon) -> None:
    scaled = _IconCanvas(pen, centre, size / 20)
    for kind in BUILDING_TYPES:
        if kind == icon.kind:
            return _building(scaled, kind)
    return _DRAWINGS[icon.kind](scaled, icon.value)


@lru_cache(maxsize=384)
def icon_sprite(icon: Icon, size: int) -> Sprite:
    canvas = Canvas(box_around((0, 0), size * 0.6, size * 0.6))
    draw_icon(canvas, (0, 0), size, icon)
    return canvas.sprite(colours.PALETTE)
