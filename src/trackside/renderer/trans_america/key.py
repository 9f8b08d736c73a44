"""The key to the board, a picture for `/rules`."""

from trackside.renderer.canvas import Canvas
from trackside.renderer.indexed_image import IndexedImage, Sprite
from trackside.renderer.palette import GOLD, HINT, INK, PAPER
from trackside.renderer.players import PLAYER_COLOURS
from trackside.renderer.presenter import Picture
from trackside.renderer.sprites import badge, text_sprite
from trackside.renderer.trans_america import pieces
from trackside.renderer.trans_america.colours import GRID_TEXT, PALETTE
from trackside.renderer.trans_america.layout import STEP

_SIZE = 1000, 880
_ROWS = 7
_ROW_HEIGHT = 120
_TYPE_SIZE = 36
_WAY = STEP, 0


def key_picture() -> Picture:
    image, entries = IndexedImage.blank(_SIZE, PAPER, PALETTE), _entries()
    for place, (meaning, (along, around)) in enumerate(entries.items()):
        column, row = divmod(place, _ROWS)
        x, y = 95 + column * _SIZE[0] // 2, (row + 0.5) * _ROW_HEIGHT
        for sprite in along:
            image.stamp(sprite, (x - STEP / 2, y))
        for sprite in around:
            image.stamp(sprite, (x, y))
        image.stamp(text_sprite(PALETTE, meaning, _TYPE_SIZE, INK, "lm"), (x + 90, y))
    return Picture(image.png(), "A sample of each mark of the board, with what it means.")


def _single_line() -> Sprite:
    """A single line, darker than on the board: alone, one so pale is lost in a small picture."""
    canvas = Canvas((-4, -4, STEP + 4, 4))
    canvas.line([(0, 0), _WAY], GRID_TEXT, 4)
    return canvas.sprite(PALETTE)


def _entries() -> dict[str, tuple[list[Sprite], list[Sprite]]]:
    """Each meaning, with its sprites: those that run along a line, and those at its middle."""
    red, blue = (each.colour for each in PLAYER_COLOURS[:2])
    junction, city = pieces.junction("E8", built=False), pieces.city("yellow", "E9")
    return {
        "Single line: 1": ([_single_line()], []),
        "Double line: 2": ([pieces.line(_WAY, "river")], []),
        "Track": ([pieces.track(_WAY)], []),
        "Just laid": ([pieces.glow(_WAY, red), pieces.track(_WAY)], []),
        "Coloured track": ([pieces.track(_WAY, blue)], [pieces.owner(blue, "B")]),
        "Track still lacking": ([pieces.lacking(_WAY, red, 0, 1)], []),
        "A hub": ([], [pieces.junction("E8", built=True), pieces.pin(red, "A", 180)]),
        "A city": ([], [city]),
        "Your city": ([], [pieces.ring(HINT), city]),
        "Your route": ([pieces.hint(_WAY)], []),
        "Confirm plays this": ([pieces.proposed(_WAY, True, False)], [badge(PALETTE, 1, 36, True)]),
        "Another proposal": ([pieces.proposed(_WAY, False, False)], [badge(PALETTE, 2, 36, False)]),
        "Arrows start here": ([], [pieces.ring(GOLD), junction]),
        "Shown by /show": ([], [pieces.pointer(), junction]),
    }
