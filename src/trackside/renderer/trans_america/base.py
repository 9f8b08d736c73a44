"""The cached background of a board: the part of its picture that no move changes."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

import numpy as np
from PIL import Image, ImageDraw

from trackside.engine.trans_america.model.board import Board
from trackside.renderer.cache import cached
from trackside.renderer.canvas import Box
from trackside.renderer.disk_cache import Arrays, stored
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import GOLD, PANEL
from trackside.renderer.trans_america import colours, pieces
from trackside.renderer.trans_america.landscape import land_mask, landscape_strips
from trackside.renderer.trans_america.layout import FRAME, Layout, layout_of
from trackside.renderer.trans_america.ornaments import stamp_captions_and_compass
from trackside.renderer.trans_america.terrain import feature_strips, terrain_of
from trackside.renderer.trans_america.tones import nearest_of


@dataclass(frozen=True)
class Base:
    sheet: IndexedImage
    ornaments: list[Box]


@cached(2)
def base_of(board: Board) -> Base:
    pixels, ornaments = stored(_digest(board), lambda: _paint(board))
    return Base(IndexedImage(pixels, colours.PALETTE), [*map(tuple, ornaments.tolist())])


@lru_cache(maxsize=64)
def _digest(board: Board) -> str:
    return sha256(repr(board).encode()).hexdigest()


def _paint(board: Board) -> Arrays:
    layout = layout_of(board)
    land = land_mask(layout)
    image = IndexedImage.blank(layout.size, PANEL, colours.PALETTE)
    for top, strip in landscape_strips(layout, land, feature_strips(layout, land)):
        pixels = IndexedImage.of(strip, colours.PALETTE).pixels
        image.pixels[top : top + strip.height] = nearest_of(*colours.LANDSCAPE)[pixels]
    terrain = terrain_of(board)
    ornaments = stamp_captions_and_compass(image, layout)
    for line in sorted(board.costs, key=board.costs.__getitem__):
        start, way = layout.span(line)
        x, y = layout.middle(line)
        at_sea = not land.getpixel((round(x), round(y)))
        image.stamp(pieces.line(way, terrain.get(line), at_sea), start)
    for junction, at in layout.at.items():
        image.stamp(pieces.junction(junction, built=False), at)
    _frame(image, layout)
    return image.pixels, np.array(ornaments)


def _frame(image: IndexedImage, layout: Layout) -> None:
    panel, gold = image.palette.match(np.array([PANEL, GOLD], np.uint8)).tolist()
    frame = Image.new("L", layout.size, panel)
    left, top, right, bottom = map(round, layout.inside)
    border = (left - FRAME // 3, top - FRAME // 3, right + FRAME // 3 - 1, bottom + FRAME // 3 - 1)
    ImageDraw.Draw(frame).rectangle(border, outline=gold, width=2)
    inside = image.pixels[top:bottom, left:right].copy()
    image.pixels[:] = np.asarray(frame)
    image.pixels[top:bottom, left:right] = inside
