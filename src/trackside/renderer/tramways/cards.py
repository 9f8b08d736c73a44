"""Draws cards, singly and in rows under a heading."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil

from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import PARCEL, Card, CardId, Icon
from trackside.engine.tramways.model.moves import Use
from trackside.engine.tramways.notation.text import tell_consequence
from trackside.renderer.canvas import Box, Canvas, Point, box_around
from trackside.renderer.fonts import Face, font
from trackside.renderer.indexed_image import IndexedImage, Sprite
from trackside.renderer.palette import GOLD, HINT, INK, PAPER, WHITE, Colour
from trackside.renderer.sprites import text_sprite
from trackside.renderer.tramways import colours
from trackside.renderer.tramways.colours import PALETTE
from trackside.renderer.tramways.icons import draw_icon

WIDTH, HEIGHT, GAP = 136, 196, 9  # at scale 1
HEADING_HEIGHT = 46
_CAPTIONED = 1.8  # from this scale, there is room to name each icon


def _icon_spots(count: int) -> Sequence[Point]:
    if count <= 2:
        return [(WIDTH / 2, 101)] if count == 1 else [(WIDTH / 2, 70), (WIDTH / 2, 133)]
    return [(37, 70), (99, 70), (37 if count == 4 else WIDTH / 2, 133), (99, 133)][:count]


def _caption(icon: Icon) -> str:
    short = {PARCEL: "Parcel", "money": "Money"}
    return short.get(icon.kind, icon.title.replace("Upgrade Building", "Upgrade Bldg"))


@lru_cache(maxsize=160)
def card_sprite(card: Card, consequence: str, scale: float, use: Use | None, gone: bool) -> Sprite:
    """Draws a card from its top left corner. `use` highlights what a move plays of it."""
    canvas = Canvas((-8, -8, WIDTH * scale + 8, HEIGHT * scale + 8), scale=2)

    def box(left: float, top: float, right: float, bottom: float) -> Box:
        return left * scale, top * scale, right * scale, bottom * scale

    def text(x: float, y: float, what: str, size: float, colour: Colour) -> None:
        canvas.text((x * scale, y * scale), what, round(size * scale), colour)

    if use or gone:
        canvas.rectangle(box(-4, -4, WIDTH + 4, HEIGHT + 4), HINT, 13 * scale)
    canvas.rectangle(box(0, 0, WIDTH, HEIGHT), colours.VACANT if card.void else PAPER, 10 * scale)
    if card.strip:
        lit = use is not None and use.strip
        canvas.rectangle(box(0, 7, WIDTH, 37), HINT if lit else colours.ROCK)
    text(WIDTH / 2, 23, str(card.id), 29, WHITE if card.strip else INK)
    if card.void:
        text(WIDTH / 2, 101, "Void", 36, INK)
    unused = list(use.icons) if use else []
    captioned = scale >= _CAPTIONED
    for icon, (x, y) in zip(card.icons, _icon_spots(len(card.icons)), strict=False):
        y += 0 if gone or consequence else 12
        if icon in unused:
            unused.remove(icon)
            for paint, half in ((HINT, 31), (WHITE, 27)):
                canvas.rectangle(box(*box_around((x, y), half, half)), paint, 8 * scale)
        size, lift = (43, 6) if captioned else (50, 0)
        draw_icon(canvas, (x * scale, (y - lift) * scale), size * scale, icon)
        if captioned:
            name = _caption(icon)
            text(x, y + 24, name, min(13.5, 60 / font(20).getlength(name) * 20), INK)
    if gone or consequence:
        canvas.rectangle(box(5, 167, WIDTH - 5, 192), HINT if gone else colours.WARNING, 6 * scale)
        text(WIDTH / 2, 180, "discarded" if gone else consequence, 22, WHITE)
    return canvas.sprite(PALETTE)


@dataclass(frozen=True)
class CardRow:
    """Cards under a heading, which wrap to further lines."""

    heading: str
    cards: Sequence[CardId]
    scale: float = 1
    uses: Mapping[CardId, Use] = field(default_factory=dict)
    gone: Sequence[CardId] = ()

    @property
    def pitch(self) -> tuple[int, int]:
        return round((WIDTH + GAP) * self.scale), round((HEIGHT + GAP) * self.scale)

    def _columns(self, width: int) -> int:
        return max(1, (width + GAP) // self.pitch[0])

    def height(self, width: int) -> int:
        return HEADING_HEIGHT + ceil(len(self.cards) / self._columns(width)) * self.pitch[1]

    def stamp(self, sheet: IndexedImage, board: Board, left: int, top: int, width: int) -> None:
        heading = text_sprite(PALETTE, self.heading, 32, GOLD, "ls", Face.TEXT)
        sheet.stamp(heading, (left + 2, top + HEADING_HEIGHT - 13))
        for place, card_id in enumerate(self.cards):
            row, column = divmod(place, self._columns(width))
            card = board.cards[card_id]
            wordy = card.consequence == "discard"
            consequence = "+1 discard" if wordy else tell_consequence(board, card)
            sprite = card_sprite(
                card, consequence, self.scale, self.uses.get(card_id), card_id in self.gone
            )
            sheet.stamp(
                sprite, (left + column * self.pitch[0], top + HEADING_HEIGHT + row * self.pitch[1])
            )
