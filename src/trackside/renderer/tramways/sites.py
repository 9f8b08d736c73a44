"""Parcels and buildings as sprites. Their origin is the picture's."""

from functools import lru_cache

from trackside.engine.tramways.model.board import Site
from trackside.engine.tramways.model.cards import BuildingType, Icon
from trackside.engine.tramways.model.grid import STEPS, Space, coordinates, space_at, step
from trackside.renderer.canvas import Box, Canvas, Point, box_around, overlap, polar
from trackside.renderer.indexed_image import Sprite
from trackside.renderer.palette import GOLD, HINT, INK, PAPER, WHITE, Colour
from trackside.renderer.tramways import colours
from trackside.renderer.tramways.icons import draw_icon
from trackside.renderer.tramways.layout import CELL, bounds, centre

_HALO = 22
_SPOT_PITCH = 42


def _canvas(site: Site) -> Canvas:
    left, top, right, bottom = bounds(site.spaces)
    return Canvas((left - _HALO, top - _HALO, right + _HALO, bottom + _HALO), scale=2)


@lru_cache(maxsize=256)
def _blocks(spaces: tuple[Space, ...]) -> list[Box]:
    """Every rectangle of whole spaces within a site, the largest and widest first."""
    boxes = []
    for one in spaces:
        for other in spaces:
            (left, top), (right, bottom) = coordinates(one), coordinates(other)
            within = [
                space_at(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)
            ]
            if within and set(within) <= set(spaces):
                boxes.append((-len(within), left - right, bounds(within)))
    return [box for *_, box in sorted(boxes)]


def _outline(canvas: Canvas, site: Site, inset: float, paint: Colour) -> None:
    for left, top, right, bottom in _blocks(site.spaces):
        box = left + inset, top + inset, right - inset, bottom - inset
        canvas.rectangle(box, paint, max(3, 12 - inset))


def main_block(site: Site) -> Box:
    """The largest rectangle within a site, which holds its icon and its label."""
    return _blocks(site.spaces)[0]


def corner(site: Site, east: bool, south: bool) -> Point:
    left, top, right, bottom = main_block(site)
    return right - 1 if east else left + 1, bottom - 9 if south else top + 5


@lru_cache(maxsize=256)
def passenger_spots(site: Site) -> list[Point]:
    """A spot for a passenger for each space of a site, in the order in which they are filled.

    Those of the main block are gathered at its top right corner, clear of the icon and the label.
    """
    (x, y), block = corner(site, east=True, south=False), main_block(site)
    gathered, apart = [], []
    for space in site.spaces:
        _, top, right, _ = box = bounds([space])
        if overlap(box, block):
            column, row = (block[2] - right) / CELL, (top - block[1]) / CELL
            gathered.append((x + 6 - column * _SPOT_PITCH, y + row * _SPOT_PITCH))
        else:
            apart.append(centre(space))
    return sorted(gathered, key=lambda spot: (spot[1], spot[0])) + apart


@lru_cache(maxsize=1)
def empty_spot() -> Sprite:
    """The ring that marks room for a passenger."""
    canvas = Canvas(box_around((0, 0), 15, 15))
    canvas.disc((0, 0), 13, INK)
    canvas.disc((0, 0), 9, colours.VACANT)
    return canvas.sprite(colours.PALETTE)


@lru_cache(maxsize=128)
def halo(site: Site, colour: Colour) -> Sprite:
    canvas = _canvas(site)
    for inset, paint in ((-16, INK), (-14.5, colour), (-3, PAPER)):
        _outline(canvas, site, inset, paint)
    return canvas.sprite(colours.PALETTE)


@lru_cache(maxsize=128)
def dotted_outline(site: Site) -> Sprite:
    """Dots around a site that could be chosen, or that another proposal touches."""
    canvas = _canvas(site)
    for space in site.spaces:
        x, y = centre(space)
        for way, (dx, dy) in STEPS.items():
            for along in (-25, 0, 25) if step(space, way) not in site.spaces else ():
                at = x + dx * (CELL / 2 + 9) + dy * along, y + dy * (CELL / 2 + 9) + dx * along
                canvas.disc(at, 11, WHITE)
                canvas.disc(at, 9, HINT)
    return canvas.sprite(colours.PALETTE)


@lru_cache(maxsize=3000)
def site_sprite(site: Site, kind: BuildingType | None, owner: Colour | None) -> Sprite:
    canvas, colour = _canvas(site), colours.TYPES[kind] if kind else owner
    ground = colours.tint(colour) if colour else colours.VACANT
    if owner:
        layers = [(1, INK), (3, owner), (9, ground)]
    else:
        layers = [(1, colours.TYPES[kind]) if kind else (3, colours.GRID_TEXT), (5, ground)]
    for inset, paint in layers:
        _outline(canvas, site, inset, paint)
    if kind:
        left, top, right, bottom = main_block(site)
        size, drop = (58, 38) if bottom - top > CELL else (36, 20)
        draw_icon(canvas, ((left + right) / 2, top + drop), size, Icon(kind))
    return canvas.sprite(colours.PALETTE)


@lru_cache(maxsize=1)
def star() -> Sprite:
    """The star that marks an upgraded link or building."""
    canvas = Canvas(box_around((0, 0), 26, 26))
    points = [polar(9.5 if point % 2 else 20, point * 36 - 90) for point in range(10)]
    canvas.polygon(points, INK, 2.4)
    canvas.polygon(points, GOLD)
    return canvas.sprite(colours.PALETTE)
