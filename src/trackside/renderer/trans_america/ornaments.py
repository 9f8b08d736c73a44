"""The title, key, compass and captions, fitted into whatever room the board leaves."""

from collections.abc import Sequence
from math import isclose

from trackside.engine.trans_america.model.board import Terrain
from trackside.renderer.canvas import Box, Canvas, Point, box_around, overlap, polar
from trackside.renderer.fonts import Face, drawable, font
from trackside.renderer.indexed_image import IndexedImage, Sprite
from trackside.renderer.palette import GOLD, INK, PANEL, PAPER, WHITE
from trackside.renderer.trans_america import colours, pieces
from trackside.renderer.trans_america.label_places import in_two_lines
from trackside.renderer.trans_america.labels import place_labels
from trackside.renderer.trans_america.layout import Layout

_TITLE_BOXES = ((330, 132), (250, 150))  # wide, or with its key on two lines
_COMPASS = (150, 150)
_CAPTION_SIZE = 27
_CLEARANCE = 8


def stamp_ornaments(sheet: IndexedImage, layout: Layout, key: Terrain) -> list[Box]:
    """Stamps the captions, the title box and the compass, and returns the boxes that they take."""
    board = layout.board
    tables = {
        board.cities_for(n) for n in range(board.info.min_players, board.info.max_players + 1)
    }
    taken = [box_around(at, 32, 32) for at in layout.at.values()]
    taken += [
        label.box for cities in tables for label in place_labels(board, cities).at_rest.values()
    ]
    board_parts = len(taken)
    for caption in board.scenery.captions:
        sprite = _caption(drawable(caption.text, Face.TITLE))
        spot = layout.pixel((caption.x, caption.y))
        box = box_around(spot, sprite.paint.shape[1] / 2, sprite.paint.shape[0] / 2)
        whole = isclose(overlap(box, layout.inside), overlap(box, box))
        if whole and not any(overlap(box, other) for other in taken):
            sheet.stamp(sprite, spot)
            taken.append(box)
    for size in _TITLE_BOXES:
        if at := _free_corner(layout, size, taken):
            _stamp_title_box(sheet, at, size, drawable(board.info.name, Face.TITLE), key)
            taken.append(box_around(at, size[0] / 2, size[1] / 2))
            break
    if at := _free_corner(layout, _COMPASS, taken):
        sheet.stamp(_compass(), at)
        taken.append(box_around(at, _COMPASS[0] / 2, _COMPASS[1] / 2))
    return taken[board_parts:]


def _free_corner(layout: Layout, size: Point, taken: Sequence[Box]) -> Point | None:
    left, top, right, bottom = layout.inside
    for inset in (26, 12):
        across, down = size[0] / 2 + inset, size[1] / 2 + inset
        for y in (bottom - down, top + down):
            for x in (left + across, right - across):
                box = box_around((x, y), size[0] / 2 + _CLEARANCE, size[1] / 2 + _CLEARANCE)
                if not any(overlap(box, other) for other in taken):
                    return x, y
    return None


def _caption(text: str) -> Sprite:
    words = (in_two_lines(text) if len(text) > 8 else text).splitlines()
    canvas = Canvas((-260, -45, 260, 45), scale=2)
    for row, word in enumerate(words):
        y = (row - (len(words) - 1) / 2) * 30
        canvas.text((0, y), word, _CAPTION_SIZE, colours.COAST, face=Face.TITLE)
    return canvas.sprite(colours.PALETTE)


def _stamp_title_box(image: IndexedImage, at: Point, size: Point, title: str, key: Terrain) -> None:
    across, down = size[0] / 2, size[1] / 2
    canvas = Canvas(box_around((0, 0), across + 2, down + 2), scale=2)
    for inset, paint in ((0, PANEL), (3, PAPER), (7, GOLD), (9, PAPER)):
        canvas.rectangle(box_around((0, 0), across - inset, down - inset), paint, 14 - inset)
    fitting = (s for s in range(56, 12, -2) if font(s, Face.TITLE).getlength(title) < size[0] - 40)
    canvas.text((0, 44 - down), title, next(fitting, 12), PANEL, face=Face.TITLE)
    samples = ((-140, 35), (8, 35)) if size == _TITLE_BOXES[0] else ((-68, 16), (-68, 44))
    for (x, y), text in zip(samples, ("single", "double"), strict=True):
        canvas.text((x + 70, y), text, 23, colours.GRID_TEXT, anchor="lm")
    image.stamp(canvas.sprite(colours.PALETTE), at)
    for (x, y), terrain in zip(samples, (None, key), strict=True):
        image.stamp(pieces.line((62, 0), terrain), (at[0] + x, at[1] + y))


def _compass() -> Sprite:
    canvas = Canvas(box_around((0, 0), 76, 76))
    centre = (0, 10)
    canvas.line([polar(36, degrees, centre) for degrees in range(0, 361, 10)], PANEL, 1.5)
    for length, first in ((38, 45), (56, 0)):
        for degrees in range(first, 360, 90):
            tip = polar(length, degrees, centre)
            sides = [polar(12, degrees + turn, centre) for turn in (-45, 45)]
            canvas.polygon([centre, sides[0], tip, sides[1]], PANEL, margin=0.7)
            canvas.polygon([centre, sides[0], tip], GOLD if first else WHITE)
    canvas.text((0, -62), "N", 24, INK, face=Face.TITLE)
    return canvas.sprite(colours.PALETTE)
