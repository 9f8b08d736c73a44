"""The cached background of a board: the part of its picture that no move changes."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from trackside.engine.tramways.model.board import BRIDGE_HEADINGS, WATERS, Board, Caption
from trackside.engine.tramways.model.grid import STEPS, Space, coordinates, space_at
from trackside.renderer.cache import cached
from trackside.renderer.canvas import Box, Canvas, Point, box_around, meeting, overlap, polar
from trackside.renderer.disk_cache import Arrays, stored
from trackside.renderer.fonts import Face, drawable, text_width
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import GOLD, PANEL, PAPER, WHITE, Colour, blend
from trackside.renderer.sprites import contour
from trackside.renderer.tramways import colours
from trackside.renderer.tramways.labels import label_of
from trackside.renderer.tramways.layout import CELL, MARGIN, bounds, centre, pixel, size_of

_CAPTION_SIZE = 25
_SPACE_SIZE = 25  # legible in a close-up
_RULER_SIZE = 42


@dataclass(frozen=True)
class Base:
    lettered: IndexedImage
    bare: IndexedImage  # for what lies under rails, where scraps of a name would show
    captions: tuple[Box, ...]

    def with_clear(self, spaces: Iterable[Space], onto: IndexedImage | None = None) -> IndexedImage:
        """Returns a copy without lettering on these spaces, made `onto` a part if one is given."""
        image = onto or IndexedImage(np.empty_like(self.lettered.pixels), colours.PALETTE)
        image.fill_from(self.lettered)
        for box in _lettering_on(tuple(spaces), self.captions):
            image.fill_from(self.bare, box)
        return image


@lru_cache(maxsize=64)
def _lettering_on(spaces: tuple[Space, ...], captions: tuple[Box, ...]) -> list[list[int]]:
    """The box of each space, and of each caption that one of them cuts."""
    boxes = [bounds([space]) for space in spaces]
    boxes += [c for c in captions if any(overlap(c, box) > 200 for box in meeting(c, boxes))]
    return [[round(edge) for edge in box] for box in boxes]


@cached(1)
def base_of(board: Board) -> Base:
    drawn = board.info, board.terrain, board.sites, board.captions  # all that shows in a base
    *layers, captions = stored(repr(drawn), lambda: _paint(board))
    lettered, bare = (IndexedImage(pixels, colours.PALETTE) for pixels in layers)
    return Base(lettered, bare, tuple(map(tuple, captions.tolist())))


def _paint(board: Board) -> Arrays:
    size = size_of(board)
    picture = Image.new("RGB", size, colours.STREET)
    _overlay(picture, _blocks(board))
    hills, parks, water = (_mask(board, kinds) for kinds in (["mountain"], ["blocked"], WATERS))
    _fill(picture, contour(hills, 9, 140), colours.HILL, blend(colours.ROCK, colours.HILL, 0.5))
    picture.paste(colours.HILL_TOP, mask=contour(hills, 30, 215))
    _fill(picture, contour(water, 12, 122), colours.SHALLOWS, colours.BANK)
    picture.paste(blend(colours.WATER, colours.SHALLOWS, 0.5), mask=contour(water, 13, 185))
    picture.paste(colours.WATER, mask=contour(water, 14, 228))
    _fill(picture, contour(parks, 7, 175), colours.PARK, colours.TREE)

    captions = [_caption(each) for each in board.captions]
    _overlay(picture, _frame(board))
    bare = IndexedImage.of(picture, colours.PALETTE)
    boxes = tuple(box for _, box in captions)
    names = (label_of(board, site, True).box for site in board.sites.values() if site.printed)
    _overlay(picture, _details(board, (*boxes, *names)))
    for image, box in captions:
        picture.paste(image, (round(box[0]), round(box[1])), image)
    lettered = IndexedImage.of(picture, colours.PALETTE)
    return lettered.pixels, bare.pixels, np.array(boxes)


def _overlay(picture: Image.Image, canvas: Canvas) -> None:
    for top, strip in canvas.strips():
        picture.paste(strip, (0, top), strip)


def _fill(picture: Image.Image, mask: Image.Image, colour: Colour, edge: Colour) -> None:
    picture.paste(edge, mask=contour(mask, 1.8, 36))
    picture.paste(colour, mask=contour(mask, 1.2, 128))


def _mask(board: Board, kinds: Container[str]) -> Image.Image:
    """Returns a mask of these terrains. It runs on under the frame, so no edge is rounded."""
    mask = Image.new("L", size_of(board))
    draw = ImageDraw.Draw(mask)
    for column in range(-1, board.columns + 1):
        for row in range(-1, board.rows + 1):
            nearest = space_at(
                max(0, min(board.columns - 1, column)), max(0, min(board.rows - 1, row))
            )
            if board.terrain[nearest] in kinds:
                draw.rectangle((pixel(column, row), pixel(column + 1, row + 1)), 255)
    return mask


def _blocks(board: Board) -> Canvas:
    canvas = Canvas((0, 0, *size_of(board)), scale=2)
    for space, terrain in board.terrain.items():
        if terrain == "plain" and space not in board.site_at:
            canvas.rectangle(
                box_around(centre(space), CELL / 2 - 3, CELL / 2 - 3), colours.BLOCK, 7
            )
    return canvas


def _details(board: Board, lettered: tuple[Box, ...]) -> Canvas:
    canvas, random = Canvas((0, 0, *size_of(board)), scale=2), Random(board.info.id)

    def free(spot: Point, half: float) -> bool:
        return not any(overlap(box_around(spot, half, half * 0.6), box) for box in lettered)

    for space, terrain in board.terrain.items():
        x, y = centre(space)
        if terrain == "blocked":
            for dx, dy in ((-15, -15), (15, -10), (-12, 15), (16, 17)):
                spot = x + dx + random.uniform(-3, 3), y + dy + random.uniform(-3, 3)
                if free(spot, 8):
                    _tree(canvas, spot, random.uniform(8, 11))
        elif terrain == "water" and free((x, y), 16) and sum(coordinates(space)) % 2:
            for middle in (x - 8, x + 8):
                canvas.line([polar(8, d, (middle, y - 4)) for d in range(10, 171, 20)], WHITE, 2)
        elif space in board.rail_costs:
            if terrain == "mountain" and free((x, y + 12), 18):
                for dx, half in ((-12, 15), (13, 11)):
                    canvas.line(
                        [polar(half, d, (x + dx, y + 25)) for d in range(190, 351, 20)],
                        colours.ROCK,
                        2.4,
                    )
            for way in BRIDGE_HEADINGS.get(terrain, ()):
                _bridge_arrow(canvas, (x, y), STEPS[way])
            spot = (x, y - 10) if terrain == "mountain" else (x, y + 1)
            if free(spot, 18):
                ink = {"plain": colours.GRID_TEXT, "mountain": colours.ROCK}.get(
                    terrain, colours.BANK
                )
                canvas.text(spot, space, _SPACE_SIZE, ink)
    return canvas


def _tree(canvas: Canvas, spot: Point, radius: float) -> None:
    canvas.disc((spot[0] + 1.5, spot[1] + 2), radius, colours.TREE)
    canvas.disc(spot, radius - 1, blend(colours.PARK, colours.TREE, 2 / 3))
    canvas.disc(
        (spot[0] - 2, spot[1] - 2.5), radius / 2.2, blend(colours.PARK, colours.TREE, 1 / 3)
    )


def _bridge_arrow(canvas: Canvas, at: Point, way: tuple[int, int]) -> None:
    """Draws an arrowhead toward a bank, to show that a bridge may run this way."""
    (x, y), (dx, dy) = at, way
    wings = [(x + 25 * dx + side * dy, y + 23 * dy + side * dx) for side in (-7, 7)]
    canvas.polygon([(x + 33 * dx, y + 31 * dy), *wings], colours.BANK)


def _caption(caption: Caption) -> tuple[Image.Image, Box]:
    text = drawable(caption.text, Face.TITLE)
    lines = text.split(" ", 1) if len(text) > 11 and not caption.upright else [text]
    half = max(text_width(line, _CAPTION_SIZE, Face.TITLE) for line in lines) / 2 + 5
    canvas = Canvas(box_around((0, 0), half, 13 * len(lines) + 4), scale=2)
    for row, line in enumerate(lines):
        at = 0, (row - (len(lines) - 1) / 2) * 26 - 1
        canvas.text(at, line, _CAPTION_SIZE, PANEL, face=Face.TITLE)
    image = canvas.image().rotate(90 * caption.upright, expand=True)
    return image, box_around(pixel(caption.x, caption.y), image.width / 2, image.height / 2)


def _frame(board: Board) -> Canvas:
    (width, height), canvas = size_of(board), Canvas((0, 0, *size_of(board)), scale=2)
    for inset, paint in ((MARGIN, GOLD), (MARGIN - 3, PANEL)):
        for side in (
            (0, 0, width, inset),
            (0, height - inset, width, height),
            (0, 0, inset, height),
            (width - inset, 0, width, height),
        ):
            canvas.rectangle(side, paint)
    left, top, right, bottom = bounds(board.terrain)
    for column in range(board.columns):
        for y in (top - MARGIN / 2, bottom + MARGIN / 2 + 4):
            canvas.text((pixel(column + 0.5, 0)[0], y), space_at(column, 0)[0], _RULER_SIZE, PAPER)
    for row in range(board.rows):
        for x in (left - MARGIN / 2 - 1, right + MARGIN / 2 + 1):
            canvas.text((x, pixel(0, row + 0.5)[1]), str(row + 1), _RULER_SIZE, PAPER)
    return canvas
