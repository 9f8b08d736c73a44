"""The panel under the map: the round, and each player's token, name and points."""

from functools import lru_cache, partial
from math import ceil

from trackside.engine.trans_america.model.rails import COLOURED_TRACKS
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Position
from trackside.renderer.canvas import Canvas, Point
from trackside.renderer.fonts import Face, drawable, figure, shortened, text_width
from trackside.renderer.indexed_image import IndexedImage, Sprite
from trackside.renderer.palette import GOLD, INK, PAPER, Colour
from trackside.renderer.players import Players
from trackside.renderer.sprites import plate, text_sprite
from trackside.renderer.trans_america import colours, pieces
from trackside.renderer.trans_america.layout import FRAME, Layout

_MAX_COLUMNS = 4
# In units of the legible type size.
_HEADING_WIDTH = 4.1
_MAX_CARD_WIDTH = 11
_text = partial(text_sprite, colours.PALETTE)


def stamp_heading(sheet: IndexedImage, layout: Layout, text: str) -> None:
    """Fills the panel with one line of text, for a board with no game on it."""
    at = layout.width / 2, (layout.map_height + layout.size[1]) / 2
    size = round(layout.legible * 1.3)
    sheet.stamp(_text(drawable(text, Face.TITLE), size, GOLD, "mm", Face.TITLE), at)


def stamp_scores(
    sheet: IndexedImage, layout: Layout, setup: Setup, position: Position, cast: Players
) -> None:
    size, top = layout.legible, layout.map_height + FRAME
    heading, height = round(_HEADING_WIDTH * size), layout.size[1] - top - FRAME // 2
    _stamp_round(sheet, (FRAME + heading / 2, top + height / 2), size, position)
    rows = ceil(len(cast) / _MAX_COLUMNS)
    columns, room = ceil(len(cast) / rows), layout.width - 2 * FRAME - heading
    width, height = min(_MAX_CARD_WIDTH * size, room // columns), height // rows
    for seat, player in enumerate(cast):
        row, column = divmod(seat, columns)
        left = FRAME + heading + (room - width * columns) // 2 + column * width
        middle = top + row * height + height // 2
        lit = seat == position.to_move or seat in position.winners
        ink = INK if lit else PAPER
        if lit:
            card = plate(colours.PALETTE, width - 6, height, GOLD if position.winners else PAPER)
            sheet.stamp(card, (left, middle - height // 2))
        radius = ceil(size / 1.4) if rows > 1 else size
        token = pieces.token(player.livery.colour, player.letter, radius)
        sheet.stamp(token, (left + radius + 6, middle))

        score_size = round(size * (1.15 if rows > 1 else 1.5))
        figures = [_text(figure(position.scores[seat]), score_size, ink, "ls")]
        if position.shortfalls:
            loss = position.shortfalls[seat].loss
            figures.append(
                _text(f"(−{loss})" if loss else "done", size, INK if lit else GOLD, "ls")
            )
        elif setup.vexation:
            stock = position.rails.coloured_left(seat)
            figures.append(_coloured_tracks_left(player.livery.colour, stock, ink))
        widths = [sprite.size[0] + size // 4 for sprite in figures]
        x, right = left + 2 * radius + 16, left + width - 10
        # In one row a score goes under its name, and in two beside it.
        if rows > 1:
            right -= sum(widths)
            name_y = y = middle + size * 0.36
        else:
            name_y, y = middle - size * 0.35, middle + size * 1.1
        name = shortened(player.drawn_name, size, right - x)
        sheet.stamp(_text(name, size, ink, "ls"), (x, name_y))
        if rows > 1:
            x += round(text_width(name, size)) + size // 3
        for sprite, taken in zip(figures, widths, strict=True):
            sheet.stamp(sprite, (x, y))
            x += taken


def _stamp_round(image: IndexedImage, at: Point, size: int, position: Position) -> None:
    lines = [_text("Game" if position.game_over else "Round", size, GOLD, "mm", Face.TITLE)]
    if position.game_over:
        lines.append(_text("over", size, GOLD, "mm", Face.TITLE))
    else:
        lines.append(_text(str(position.round + 1), round(size * 1.2), GOLD, "mm"))
        if position.barrier:
            lines.append(_text(f"ends at {position.barrier}", size, PAPER, "mm"))
    for row, line in enumerate(lines):
        image.stamp(line, (at[0], at[1] + (row - (len(lines) - 1) / 2) * size * 1.05))


@lru_cache(maxsize=64)
def _coloured_tracks_left(colour: Colour, left: int, outline: Colour) -> Sprite:
    """A bar for each coloured track in hand, and a cross for each that is laid."""
    canvas = Canvas((0, -38, 21 * COLOURED_TRACKS, 2))
    for slot in range(COLOURED_TRACKS):
        x = 21 * slot
        if slot < left:
            canvas.rectangle((x, -38, x + 16, 0), outline, 2)
            canvas.rectangle((x + 2, -36, x + 14, -2), colour, 1)
        else:
            canvas.line([(x + 3, -12), (x + 13, -2)], outline, 2)
            canvas.line([(x + 3, -2), (x + 13, -12)], outline, 2)
    return canvas.sprite(colours.PALETTE)
