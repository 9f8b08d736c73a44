"""What is drawn over a painted board: the proposals' numbers, and places pointed at."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import dist

import numpy as np

from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.grid import Space
from trackside.engine.tramways.model.state import Position, Trace
from trackside.renderer.canvas import Box, Canvas, Point, between, box_around, overlap, polar
from trackside.renderer.indexed_image import IndexedImage, Sprite
from trackside.renderer.palette import GOLD, INK, PANEL, PAPER, Pixels
from trackside.renderer.sprites import badge
from trackside.renderer.tramways.colours import PALETTE
from trackside.renderer.tramways.labels import Label, label_of, label_sprite, stamp_label
from trackside.renderer.tramways.layout import CELL, bounds, centre, size_of, type_size
from trackside.renderer.tramways.painter import paths_of

_NUMBER_SIZE = 52

# What a place costs a number, beside 1 for each space that it lies from its best place.
_ON_LABEL = 1 / 30  # for each pixel
_ON_OTHER_WAY = 10
_OFF_ITS_WAY = 25
_CLASH = 1000


def spaces_of(board: Board, trace: Trace) -> list[Space]:
    """Every space that a move touches, with the whole of each site on its way."""
    spaces = [space for path in paths_of(board, trace) for space in path]
    touched = (*trace.sites, *(board.site_at[s] for s in spaces if s in board.site_at))
    return [*spaces, *(space for site in touched for space in board.sites[site].spaces)]


def stamp_numbers(
    image: IndexedImage, board: Board, traces: Mapping[int, Trace], previewed: int
) -> None:
    """Puts each proposal's number by what it touches."""
    size = max(_NUMBER_SIZE, type_size(board))
    for number, at in _badge_spots(board, traces, 0.79 * size).items():
        image.stamp(badge(PALETTE, number, size, number == previewed), at)


def _badge_spots(board: Board, traces: Mapping[int, Trace], radius: float) -> dict[int, Point]:
    """Where each number goes: clear of the others and of labels, and on no other proposal's way.

    They stay put whichever is previewed.
    """
    ways = {n: {*map(centre, spaces_of(board, trace))} for n, trace in traces.items()}
    spots: dict[int, Point] = {}

    def cost(number: int, rated: tuple[float, Point]) -> float:
        price, at = rated
        price += _price_of_covering(board, box_around(at, radius, radius))
        price += _CLASH * sum(dist(at, other) < 2 * radius for other in spots.values())
        return price + _ON_OTHER_WAY * sum(
            at in way for other, way in ways.items() if other != number
        )

    for number, trace in traces.items():
        spots[number] = min(_spots_for(board, trace, radius), key=lambda s: cost(number, s))[1]
    return spots


@lru_cache(maxsize=2048)
def _price_of_covering(board: Board, box: Box) -> float:
    if overlap(box, (0, 0, *size_of(board))) < overlap(box, box):
        return _CLASH
    labels = (label_of(board, s, built) for s in board.sites.values() for built in (True, False))
    return _ON_LABEL * sum(overlap(box, label.box) for label in labels)


def _spots_for(board: Board, trace: Trace, radius: float) -> Iterator[tuple[float, Point]]:
    """Each place for a move's number with a price: on its way, or else beside where it ends."""
    way = [space for path in paths_of(board, trace) for space in path if space not in board.site_at]
    end = board.sites[trace.sites[-1]].spaces if trace.sites else way[len(way) // 2 :][:1]
    left, top, right, bottom = bounds(end)
    middle, reach = between((left, top), (right, bottom)), radius - 8
    for space in way if len(way) > 1 else ():  # a number would hide a lone tile
        yield dist(centre(space), middle) / CELL, centre(space)
    for x in (left - reach, middle[0], right + reach):
        for y in (top - reach, middle[1], bottom + reach):
            if (x, y) != middle:
                yield _OFF_ITS_WAY + dist((x, y), middle) / CELL, (x, y)


def stamp_rings(
    image: IndexedImage, board: Board, position: Position, places: Sequence[Sequence[Space]]
) -> None:
    """Dims the board except within an oval ring around each place: a site's spaces, or one."""
    boxes = [_box_of(board, spaces) for spaces in places]
    lit = image.pixels.copy()
    image.pixels[:] = _dimmed().take(lit)
    for left, top, right, bottom in boxes:
        (x, y), across, down = between((left, top), (right, bottom)), right - left, bottom - top
        window = np.s_[max(0, round(top)) : round(bottom), max(0, round(left)) : round(right)]
        rows, columns = np.ogrid[window]
        rows, columns = rows[: lit[window].shape[0]], columns[:, : lit[window].shape[1]]
        within = ((columns - x) / across) ** 2 + ((rows - y) / down) ** 2 <= 0.25
        image.pixels[window][within] = lit[window][within]
    for left, top, right, bottom in boxes:
        ring = _ring(round(right - left), round(bottom - top))
        image.stamp(ring, between((left, top), (right, bottom)))
    size = type_size(board)
    for space, *_ in places:
        if site := board.site_at.get(space):
            stamp_label(image, board, board.sites[site], position.buildings.get(site))
        else:
            label = Label((space,), size, box_around(centre(space), 0.95 * size, size / 2))
            image.stamp(label_sprite(label, PAPER), (0, 0))


def _box_of(board: Board, spaces: Sequence[Space]) -> Box:
    """The box of an oval that goes around a place and its label."""
    boxes = [bounds(spaces)]
    if site := board.site_at.get(spaces[0]):
        boxes.append(label_of(board, board.sites[site], True).box)
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
    middle = between((left, top), (right, bottom))
    return box_around(middle, (right - left) * 0.62 + 26, (bottom - top) * 0.72 + 24)


@lru_cache(maxsize=1)
def _dimmed() -> Pixels:
    """For each entry of the palette, a darker one."""
    return PALETTE.mixes[1 << 16 | PALETTE.entries[PANEL] << 8 :][:256]


@lru_cache(maxsize=32)
def _ring(width: int, height: int) -> Sprite:
    canvas = Canvas(box_around((0, 0), width / 2 + 15, height / 2 + 15), scale=2)
    oval = [(x * width / 2, y * height / 2) for x, y in (polar(1, d) for d in range(0, 361, 5))]
    for paint, thickness in ((INK, 26), (GOLD, 17)):
        canvas.line(oval, paint, thickness, caps=True)
    return canvas.sprite(PALETTE)
