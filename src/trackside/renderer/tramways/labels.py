"""Buildings' names and Parcels' numbers, in type that is legible on the whole board if it fits."""

from dataclasses import dataclass
from functools import lru_cache

from trackside.engine.tramways.model.board import Board, Site
from trackside.engine.tramways.model.cards import BuildingType
from trackside.engine.tramways.model.grid import Heading, step
from trackside.renderer.canvas import Box, Canvas, box_around, overlap
from trackside.renderer.fonts import drawable, shortened, text_width
from trackside.renderer.indexed_image import IndexedImage, Sprite
from trackside.renderer.palette import INK, Colour, ink_on
from trackside.renderer.tramways.colours import PALETTE, TYPES
from trackside.renderer.tramways.layout import CELL, bounds, type_size
from trackside.renderer.tramways.sites import main_block

_PADDING = 4
_MAX_OVERFLOW = 48
_NUMBER_SIZE = 50  # of an empty Parcel
_MIN_SIZE = 25  # still legible in a close-up


@dataclass(frozen=True, slots=True)
class Label:
    lines: tuple[str, ...]
    size: int
    box: Box


@lru_cache(maxsize=3000)
def label_of(board: Board, site: Site, built: bool) -> Label:
    """A site's label. It may overflow the site, but stops short of its neighbours."""
    left, top, right, bottom = main_block(site)
    tall = bottom - top > CELL
    west, east = left - _overflow(board, site, "W"), right + _overflow(board, site, "E")
    size = type_size(board) if built else max(_NUMBER_SIZE, type_size(board))
    lines, size = _fitted(_wordings(site, tall), size, east - west - 2 * _PADDING)
    half_width, half_height = _width(lines, size) / 2 + _PADDING, len(lines) * size / 2
    if site.printed:
        half_width = max(half_width, (right - left) / 2 - 1)
    x = min(max((left + right) / 2, west + half_width), east - half_width)
    under_icon = top + (62 if tall else 36) + half_height
    y = max(under_icon, bottom - half_height) if built else (top + bottom) / 2
    return Label(lines, size, box_around((x, y), half_width, half_height))


def _overflow(board: Board, site: Site, way: Heading) -> float:
    """How far a label may reach past its site: at most half the way to the next one."""
    within = [space for space in site.spaces if overlap(bounds([space]), main_block(site))]
    for reach in (0, CELL / 2):
        within = [step(space, way) for space in within]
        if any(board.site_at.get(space, site.id) != site.id for space in within):
            return reach
        if not all(space in board.terrain for space in within):
            return CELL / 2
    return _MAX_OVERFLOW


def _wordings(site: Site, tall: bool) -> list[tuple[str, ...]]:
    """The ways to write a site's name, the best first. An alias serves if it begins alike."""
    name = (drawable(site.name) if site.printed else "") or site.id
    aliases = (drawable(alias) for alias in site.aliases if alias[:4] == name[:4])
    words = name.split()
    splits = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
    wrapped = sorted(splits, key=lambda lines: _width(lines, _MIN_SIZE))[:tall]
    return [*wrapped, (name,), *((alias,) for alias in aliases)]


def _fitted(wordings: list[tuple[str, ...]], size: int, room: float) -> tuple[tuple[str, ...], int]:
    """The first wording that fits at the largest size, or else the first one cut short."""
    for smaller in range(size, _MIN_SIZE - 1, -1):
        for lines in wordings:
            if _width(lines, smaller) <= room:
                return lines, smaller
    return tuple(shortened(line, _MIN_SIZE, room) for line in wordings[0]), _MIN_SIZE


def _width(lines: tuple[str, ...], size: int) -> float:
    return max(text_width(line, size) for line in lines)


def stamp_label(image: IndexedImage, board: Board, site: Site, kind: BuildingType | None) -> None:
    label = label_of(board, site, kind is not None)
    image.stamp(label_sprite(label, TYPES[kind] if kind else None), (0, 0))


@lru_cache(maxsize=3000)
def label_sprite(label: Label, ground: Colour | None) -> Sprite:
    """A label, on a plate of a colour or on none. Its origin is the picture's."""
    left, top, right, bottom = label.box
    canvas = Canvas((left - 2, top - 12, right + 2, bottom + 12), scale=2)
    if ground:
        canvas.rectangle(label.box, ground, 9)
    for row, line in enumerate(label.lines):
        at = (left + right) / 2, top + (row + 0.5) * label.size + 1
        canvas.text(at, line, label.size, ink_on(ground) if ground else INK)
    return canvas.sprite(PALETTE)
