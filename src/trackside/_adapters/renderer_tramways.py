"""Tramways' rows of cards, column of players and close-up, as earlier releases offered them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from math import ceil

from PIL import Image

from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import Card, CardId
from trackside.engine.tramways.model.moves import Use
from trackside.engine.tramways.model.state import Position
from trackside.renderer.fonts import shortened, size_to_fit
from trackside.renderer.indexed_image import IndexedImage, Sprite
from trackside.renderer.palette import PANEL
from trackside.renderer.players import Players
from trackside.renderer.tramways.cards import ShownCard, stamp_card, stamp_cards
from trackside.renderer.tramways.colours import PALETTE
from trackside.renderer.tramways.panel import stamp_player

WIDTH, HEIGHT, GAP, HEADING_HEIGHT = 136, 196, 9, 46
PANEL_WIDTH = 328


def card_sprite(card: Card, consequence: str, scale: float, use: Use | None, gone: bool) -> Sprite:
    width, height = round(WIDTH * scale), round(HEIGHT * scale)
    image = IndexedImage.blank((width + 16, height + 16), PANEL, PALETTE)
    shown = ShownCard(card, consequence, use, "discarded" * gone, lit=bool(use or gone))
    stamp_card(image, (8, 8), (width, height), shown, round(24 * scale))
    return Sprite.of(Image.open(BytesIO(image.png())).convert("RGBA"), -8, -8, PALETTE)


@dataclass(frozen=True)
class Shelf:
    heading: str
    cards: Sequence[CardId]
    scale: float = 1
    uses: Mapping[CardId, Use] = field(default_factory=dict)
    gone: Sequence[CardId] = ()

    @property
    def pitch(self) -> tuple[int, int]:
        return round((WIDTH + GAP) * self.scale), round((HEIGHT + GAP) * self.scale)

    def height(self, width: int) -> int:
        columns = max(1, (width + GAP) // self.pitch[0])
        return HEADING_HEIGHT + ceil(len(self.cards) / columns) * self.pitch[1]

    def stamp(self, sheet: IndexedImage, board: Board, left: int, top: int, width: int) -> None:
        shown = [
            replace(ShownCard.of(board, c), use=self.uses.get(c), note="gone" * (c in self.gone))
            for c in self.cards
        ]
        box = left, top, left + width, top + self.height(width)
        stamp_cards(sheet, box, self.heading, shown, 32)


def height_for(players: int) -> int:
    return 184 * players


def stamp_panel(
    sheet: IndexedImage, left: int, board: Board, position: Position, cast: Players
) -> None:
    for row, seat in enumerate(position.order):
        box = left, height_for(row), left + PANEL_WIDTH - 14, height_for(row + 1) - 8
        stamp_player(sheet, box, board, position, cast, seat, 40)


def fitted_name(name: str) -> tuple[str, int]:
    size = max(28, size_to_fit(name, 36, 240))
    return shortened(name, size, 240), size


def close_up(
    self: IndexedImage, points: Sequence[tuple[float, float]], size: tuple[int, int], bottom: int
) -> IndexedImage:
    """Crops around some points, above `bottom`. The crop exceeds `size` if they lie apart."""
    limits = self.pixels.shape[1], bottom
    spans = []
    for values, least, limit in zip(zip(*points, strict=True), size, limits, strict=True):
        length = min(limit, max(least, round(max(values) - min(values) + least / 2)))
        start = min(limit - length, max(0, round((max(values) + min(values) - length) / 2)))
        spans.append(slice(start, start + length))
    return IndexedImage(self.pixels[spans[1], spans[0]], self.palette)
