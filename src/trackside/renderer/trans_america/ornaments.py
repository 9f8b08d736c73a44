"""The compass and the captions, fitted into whatever room the board leaves."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import dist

from trackside.engine.trans_america.model.board import Board
from trackside.renderer.canvas import Box, Canvas, Point, between, box_around, overlap, polar
from trackside.renderer.fonts import Face, drawable
from trackside.renderer.indexed_image import IndexedImage, Sprite
from trackside.renderer.palette import GOLD, INK, PANEL, WHITE
from trackside.renderer.trans_america import colours
from trackside.renderer.trans_america.label_candidates import in_two_lines
from trackside.renderer.trans_america.labels import place_labels
from trackside.renderer.trans_america.layout import LABEL_SIZE, Layout, layout_of

_COMPASS = (150, 150)
_CAPTION_SIZE = 27
_CAPTION_SLIDES = sorted(range(-200, 201, 20), key=abs)
_MAX_CAPTION_SHIFT = 220
_CLEARANCE = 8


@lru_cache(maxsize=32)
def _label_boxes(board: Board) -> tuple[Box, ...]:
    """Where the cities' names rest, at every size of table."""
    sizes = range(board.info.min_players, board.info.max_players + 1)
    return tuple(
        label.box
        for cities in set(map(board.cities_for, sizes))
        for size in {LABEL_SIZE, layout_of(board).legible}
        # Past the cache, which would keep the layouts of table sizes that nobody plays.
        for label in place_labels.__wrapped__(board, cities, size).at_rest.values()
    )


def stamp_captions_and_compass(sheet: IndexedImage, layout: Layout) -> list[Box]:
    """Stamps those that there is room for, and returns the boxes that they take."""
    board = layout.board
    taken = [*(box_around(at, 32, 32) for at in layout.at.values()), *_label_boxes(board)]
    board_parts = len(taken)
    for caption in board.scenery.captions:
        sprite = _caption(drawable(caption.text, Face.TITLE))
        for box in _places_near(layout, layout.pixel((caption.x, caption.y)), sprite):
            if not any(overlap(box, other) for other in taken):
                sheet.stamp(sprite, between(box[:2], box[2:]))
                taken.append(box)
                break
    if at := _free_corner(layout, _COMPASS, taken):
        sheet.stamp(_compass(), at)
        taken.append(box_around(at, _COMPASS[0] / 2, _COMPASS[1] / 2))
    return taken[board_parts:]


def _places_near(layout: Layout, spot: Point, sprite: Sprite) -> Iterator[Box]:
    """Boxes for a caption within the frame: at its spot, or else a little way off."""
    across, down = (side / 2 + _CLEARANCE for side in sprite.size)
    left, top, right, bottom = layout.inside
    for slide in _CAPTION_SLIDES:
        x = max(left + across, min(right - across, spot[0]))
        y = max(top + down, min(bottom - down, spot[1] + slide))
        if dist((x, y), spot) <= _MAX_CAPTION_SHIFT:
            yield box_around((x, y), across - _CLEARANCE, down - _CLEARANCE)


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
