"""The panel under the map: the round, and each player's token, name and points."""

from functools import lru_cache, partial

from trackside.engine.trans_america.model.rails import COLOURED_TRACKS
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Position
from trackside.renderer.canvas import Canvas
from trackside.renderer.fonts import Face, drawable, figure, font, shortened
from trackside.renderer.indexed_image import IndexedImage, Sprite
from trackside.renderer.palette import GOLD, INK, PAPER, Colour
from trackside.renderer.players import Players
from trackside.renderer.sprites import plate, text_sprite
from trackside.renderer.trans_america import colours, pieces
from trackside.renderer.trans_america.layout import FRAME, PANEL_HEIGHT, Layout

_HEADING_WIDTH = 150
_MAX_CARD_WIDTH = 440
_CARD_HEIGHT = 100
_text = partial(text_sprite, colours.PALETTE)


def stamp_heading(sheet: IndexedImage, layout: Layout, text: str) -> None:
    """Fills the panel with one line of text, for a board with no game on it."""
    at = layout.width / 2, _middle(layout)
    sheet.stamp(_text(drawable(text, Face.TITLE), 52, GOLD, "mm", Face.TITLE), at)


def stamp_scores(
    sheet: IndexedImage, layout: Layout, setup: Setup, position: Position, cast: Players
) -> None:
    y = _middle(layout)
    _stamp_round(sheet, (FRAME + _HEADING_WIDTH / 2, y), position)
    room = layout.width - 2 * FRAME - _HEADING_WIDTH
    width = min(_MAX_CARD_WIDTH, room // len(cast))
    radius, name_size = (36, 38) if width > 330 else (28, 32) if width > 250 else (24, 28)
    for seat, player in enumerate(cast):
        left = FRAME + _HEADING_WIDTH + (room - width * len(cast)) // 2 + seat * width
        lit = seat == position.to_move or seat in position.winners
        ink = INK if lit else PAPER
        if lit:
            ground = GOLD if position.winners else PAPER
            card = plate(colours.PALETTE, width - 6, _CARD_HEIGHT, ground)
            sheet.stamp(card, (left, y - _CARD_HEIGHT // 2))
        sheet.stamp(
            pieces.token(player.livery.colour, player.letter, radius), (left + radius + 10, y)
        )
        x = left + 2 * radius + 20
        name = shortened(player.drawn_name, name_size, left + width - 12 - x)
        sheet.stamp(_text(name, name_size, ink, "ls"), (x, y - 14))
        score = figure(position.scores[seat])
        sheet.stamp(_text(score, 56, ink, "ls"), (x, y + 39))
        x += round(font(56).getlength(score)) + 12
        if position.shortfalls:
            loss = position.shortfalls[seat].loss
            note = f"(−{loss})" if loss else "done"
            sheet.stamp(_text(note, name_size - 2, INK if lit else GOLD, "ls"), (x, y + 35))
        elif setup.vexation:
            stock = _coloured_tracks_left(
                player.livery.colour, position.rails.coloured_left(seat), ink
            )
            sheet.stamp(stock, (x, y + 1))


def _middle(layout: Layout) -> int:
    return layout.map_height + PANEL_HEIGHT // 2 + 2


def _stamp_round(image: IndexedImage, at: tuple[float, float], position: Position) -> None:
    above, below = ("Game", "over") if position.game_over else ("Round", str(position.round + 1))
    x, y = at
    lift = 10 if position.barrier else 0
    image.stamp(_text(above, 34, GOLD, "mm", Face.TITLE), (x, y - 26 - lift))
    if position.game_over:
        image.stamp(_text(below, 34, GOLD, "mm", Face.TITLE), (x, y + 12 - lift))
    else:
        image.stamp(_text(below, 56 - lift, GOLD, "mm"), (x, y + 22 - 2 * lift))
    if position.barrier:
        image.stamp(_text(f"ends at {position.barrier}", 26, PAPER, "mm"), (x, y + 40))


@lru_cache(maxsize=64)
def _coloured_tracks_left(colour: Colour, left: int, outline: Colour) -> Sprite:
    """A bar for each coloured track in hand, and a cross for each that is laid."""
    canvas = Canvas((0, 0, 21 * COLOURED_TRACKS, 40))
    for slot in range(COLOURED_TRACKS):
        x = 21 * slot
        if slot < left:
            canvas.rectangle((x, 0, x + 16, 38), outline, 2)
            canvas.rectangle((x + 2, 2, x + 14, 36), colour, 1)
        else:
            canvas.line([(x + 3, 26), (x + 13, 36)], outline, 2)
            canvas.line([(x + 3, 36), (x + 13, 26)], outline, 2)
    return canvas.sprite(colours.PALETTE)
