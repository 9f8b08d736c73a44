"""Parcels and buildings as sprites. Their origin is the picture's."""

from functools import lru_cache

from trackside.engine.tramways.model.board import Site
from trackside.engine.tramways.model.cards import BuildingType, Icon
from trackside.engine.tramways.model.grid import Space, coordinates, space_at
from trackside.renderer.canvas import Box, Canvas, Point, between, box_around, polar
from trackside.renderer.fonts import drawable, font
from trackside.renderer.indexed_image import Sprite
from trackside.renderer.palette import GOLD, INK, PAPER, Colour
from trackside.renderer.tramways import colours
from trackside.renderer.tramways.icons import draw_icon
from trackside.renderer.tramways.layout import CELL, bounds

_HALO = 14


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


def corner(site: Site, east: bool, south: bool) -> Point:
    left, top, right, bottom = _blocks(site.spaces)[0]
    return right - 9 if east else left + 9, bottom - 9 if south else top + 9


@lru_cache(maxsize=128)
def halo(site: Site, colour: Colour) -> Sprite:
    canvas = _canvas(site)
    for inset, paint in ((-12, INK), (-10.5, colour), (-2, PAPER)):
        _outline(canvas, site, inset, paint)
    return canvas.sprite(colours.PALETTE)


@lru_cache(maxsize=400)
def site_sprite(site: Site, kind: BuildingType | None, owner: Colour | None) -> Sprite:
    canvas = _canvas(site)
    ground = colours.tint(colours.TYPES[kind]) if kind else colours.VACANT
    if owner:
        layers = [(1, INK), (3, owner), (9, ground) if kind else (10, colours.tint(owner))]
    else:
        layers = [(1, colours.TYPES[kind]) if kind else (3, colours.GRID_TEXT), (5, ground)]
    for inset, paint in layers:
        _outline(canvas, site, inset, paint)
    box = _blocks(site.spaces)[0]
    if site.printed:
        _label_building(canvas, box, site.printed, drawable(site.name) or site.id)
    else:
        _label_parcel(canvas, box, kind, site.id)
    return canvas.sprite(colours.PALETTE)


def _label_parcel(canvas: Canvas, box: Box, kind: BuildingType | None, number: str) -> None:
    x, y = between(box[:2], box[2:])
    wide, tall = box[2] - box[0] > CELL, box[3] - box[1] > CELL
    if kind is None:
        canvas.text((x, y + 2), number, 44, INK)
    elif wide or tall:
        dx, dy = (29, 0) if wide else (0, 29)
        draw_icon(canvas, (x - dx, y - dy), 50, Icon(kind))
        canvas.text((x + dx, y + dy + 2), number, 44, INK)
    else:
        draw_icon(canvas, (x, y - 5), 46, Icon(kind))
        for half, paint in ((2, INK), (0, PAPER)):
            canvas.rectangle(box_around((x, y + 29), 17 + half, 11 + half), paint, 6 + half)
        canvas.text((x, y + 30), number, 26, INK)


def _label_building(canvas: Canvas, box: Box, kind: BuildingType, name: str) -> None:
    x, y = between(box[:2], box[2:])
    width, tall = box[2] - box[0] - 16, box[3] - box[1] > CELL
    lines = _wrapped(name) if tall and " " in name else [name]
    widest = max(font(40).getlength(line) for line in lines)
    size = max(9, min(30 if tall else 27, int(40 * width / widest)))
    icon = 66 if tall else 40
    top = y - (icon + size * len(lines)) / 2 + (0 if tall else 2)
    draw_icon(canvas, (x, top + icon / 2), icon, Icon(kind))
    for row, line in enumerate(lines):
        canvas.text((x, top + icon + size * (row + 0.5) + (3 if tall else -1)), line, size, INK)


def _wrapped(name: str) -> list[str]:
    words = name.split()
    splits = ([" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words)))
    return min(splits, key=lambda lines: max(map(len, lines)))


@lru_cache(maxsize=1)
def star() -> Sprite:
    """The star that marks an upgraded link or building."""
    canvas = Canvas(box_around((0, 0), 22, 22))
    points = [polar(7.5 if point % 2 else 16, point * 36 - 90) for point in range(10)]
    canvas.polygon(points, INK, 2.4)
    canvas.polygon(points, GOLD)
    return canvas.sprite(colours.PALETTE)
