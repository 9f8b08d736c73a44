"""Draws cards as large as their room allows, with each icon named where that is legible."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil

from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import Card, CardId, Icon
from trackside.engine.tramways.model.moves import Use
from trackside.engine.tramways.notation.text import tell_consequence
from trackside.renderer.canvas import Box, Point, box_around
from trackside.renderer.fonts import size_to_fit, text_width
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import GOLD, HINT, INK, PAPER, WHITE, Colour
from trackside.renderer.sprites import badge, plate, text_sprite
from trackside.renderer.tramways import colours
from trackside.renderer.tramways.colours import PALETTE
from trackside.renderer.tramways.icons import icon_sprite

_RADIUS = 15  # of a corner, in pixels
_WIDEST_NAME = "Upgrade Bldg"

# These are multiples of `size`, the picture's legible font size.
_GAP = 0.3
_HEADING = 1.4
_MAX_WIDTH = 12.6
_MIN_HEIGHT, _MAX_HEIGHT = 4.5, 13


@dataclass(frozen=True, slots=True)
class ShownCard:
    """A card, with what a draft does to it."""

    card: Card
    consequence: str = ""
    use: Use | None = None  # what a move plays of it
    note: str = ""  # in place of the consequence, such as "discard"
    number: int = 0  # of the proposal to take it
    lit: bool = False

    @classmethod
    def of(cls, board: Board, card_id: CardId) -> "ShownCard":
        card = board.cards[card_id]
        wordy = card.consequence == "discard"
        return cls(card, "discard 1" if wordy else tell_consequence(board, card))


def stamp_cards(
    image: IndexedImage, box: Box, heading: str, cards: Sequence[ShownCard], size: int
) -> None:
    """Fills a box with a heading, and under it the cards, in the rows that make them largest."""
    left, top, right, bottom = box
    gap = _GAP * size
    x = round(left + gap)
    for part in re.split("(?<= · )", heading):  # each is met again, though the whole seldom is
        image.stamp(text_sprite(PALETTE, part, size, GOLD, "ls"), (x, top + size))
        x += round(text_width(part, size))
    top += _HEADING * size
    if not cards:
        return

    def extent(rows: int) -> tuple[float, float]:
        width = min(_MAX_WIDTH * size, (right - left - gap) / ceil(len(cards) / rows) - gap)
        height = min(_MAX_HEIGHT * size, (bottom - top) / rows - gap)
        return min(width, 1.3 * height), min(height, max(2 * width, 7 * size))

    most = max(1, int((bottom - top) / (_MIN_HEIGHT * size + gap)))
    rows = max(range(1, most + 1), key=lambda n: min(extent(n)[0], extent(n)[1] * 0.8))
    (width, height), columns = extent(rows), ceil(len(cards) / rows)
    left = (left + right - columns * (width + gap) + gap) / 2
    for place, card in enumerate(cards):
        row, column = divmod(place, columns)
        corner = round(left + column * (width + gap)), round(top + row * (height + gap))
        stamp_card(image, corner, (int(width), int(height)), card, size)


def stamp_card(
    image: IndexedImage, corner: Point, extent: tuple[int, int], shown: ShownCard, size: int
) -> None:
    """Draws a card from its top left corner, with its width and height."""
    (left, top), (width, height), card, use = corner, extent, shown.card, shown.use
    size = round(min(max(size, min(width / 7, height / 8.5)), height / _MIN_HEIGHT))
    middle, band, edge = left + width / 2, round(1.2 * size), ceil(size / 7)

    def write(y: float, text: str, largest: float, colour: Colour) -> None:
        fitting = size_to_fit(text, round(largest), width - 6)
        image.stamp(text_sprite(PALETTE, text, fitting, colour, "mm"), (middle, y + size / 16))

    if shown.lit:
        _fill_rounded(
            image, (left - edge, top - edge, left + width + edge, top + height + edge), HINT
        )
    _fill_rounded(
        image, (left, top, left + width, top + height), colours.VACANT if card.void else PAPER
    )
    head, foot = top + 10, top + height - 10 - band
    if card.strip:
        _fill(
            image,
            (left, head, left + width, head + band),
            HINT if use and use.strip else colours.ROCK,
        )
    write(head + band / 2, str(card.id), 1.15 * size, WHITE if card.strip else INK)
    if card.void:
        write(top + height / 2, "Void", 1.4 * size, INK)
    if footer := shown.note or shown.consequence:
        _fill(
            image, (left, foot, left + width, foot + band), HINT if shown.note else colours.WARNING
        )
        write(foot + band / 2, footer, size, WHITE)
    _stamp_icons(image, (left, head + band + 3, left + width, foot - 3), shown, size)
    if shown.number:
        at = left + 0.9 * size, head + band / 2
        image.stamp(badge(PALETTE, shown.number, round(1.15 * size), shown.lit), at)


def _stamp_icons(image: IndexedImage, box: Box, shown: ShownCard, size: int) -> None:
    """Lists the icons with their names if there is room, and else sets them two by two."""
    left, top, right, bottom = box
    width, height, icons = right - left, bottom - top, shown.card.icons
    pitch = min(height / 4, 1.9 * size)
    named = pitch >= size and width >= 1.3 * pitch + text_width(_WIDEST_NAME, size)
    columns = 1 if named or height / 4 > width / 2 else 2
    pitch = pitch if named else min(width / columns, height * columns / 4)
    top += (height - pitch * ceil(len(icons) / columns)) / 2 * (not named)
    icon_size = max(1, int(pitch * 0.9 / 8)) * 8  # few sizes, so that they stay cached
    unused = list(shown.use.icons) if shown.use else []
    for place, icon in enumerate(icons):
        row, column = divmod(place, columns)
        x, y = left + width / 2 + (column - (columns - 1) / 2) * pitch, top + (row + 0.5) * pitch
        x = left + 0.62 * pitch if named else x
        if icon in unused:
            unused.remove(icon)
            spot = box_around((x, y), pitch / 2 - 1, pitch / 2 - 1)
            _fill(image, (left, spot[1], right, spot[3]) if named else spot, colours.PLAYED)
        image.stamp(icon_sprite(icon, icon_size), (x, y))
        if named:
            name = text_sprite(PALETTE, _name_of(icon), size, INK, "lm")
            image.stamp(name, (left + 1.2 * pitch, y + size / 16))


def _name_of(icon: Icon) -> str:
    return icon.title.replace("Upgrade Building", _WIDEST_NAME)


def _fill_rounded(image: IndexedImage, box: Box, colour: Colour) -> None:
    """Stamps only the corners, which is much quicker than a plate of the whole size."""
    left, top, right, bottom = box
    for corner in product((left, right - 2 * _RADIUS), (top, bottom - 2 * _RADIUS)):
        image.stamp(plate(PALETTE, 2 * _RADIUS, 2 * _RADIUS, colour), corner)
    _fill(image, (left + _RADIUS, top, right - _RADIUS, bottom), colour)
    _fill(image, (left, top + _RADIUS, right, bottom - _RADIUS), colour)


def _fill(image: IndexedImage, box: Box, colour: Colour) -> None:
    left, top, right, bottom = map(round, box)
    image.pixels[top:bottom, left:right] = PALETTE.entries[colour]
