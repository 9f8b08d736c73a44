"""The board's colours, and the fixed palette made of them."""

from trackside.engine.trans_america.model.board import CityColour, Terrain
from trackside.renderer.palette import GOLD, HINT, INK, PANEL, PAPER, WHITE, Colour, Palette, blend
from trackside.renderer.players import PLAYER_COLOURS

LAND = PAPER
FAR_LAND: Colour = (226, 220, 186)
SEA: Colour = (150, 194, 206)
SHALLOWS: Colour = (198, 226, 226)
COAST: Colour = (78, 122, 138)
GRID: Colour = (190, 174, 142)
GRID_TEXT: Colour = (98, 82, 62)
HILLS: Colour = (234, 214, 174)
ROCK: Colour = (186, 146, 102)
SAND: Colour = (250, 222, 158)
POINTER: Colour = (0, 226, 255)  # marks the places that somebody shows to the table

DOUBLE_LINES: dict[Terrain, Colour] = {
    "mountain": (130, 82, 46),
    "river": (38, 106, 166),
    "sea": (38, 106, 166),
    "desert": (194, 106, 26),
}
CITIES: dict[CityColour, Colour] = {
    "blue": (42, 102, 206),
    "green": (38, 134, 70),
    "orange": (250, 150, 54),
    "purple": (126, 62, 170),
    "red": (206, 46, 46),
    "yellow": (254, 218, 58),
}
# All that the landscape is printed in: its inks, and one tone for each edge that would show.
LANDSCAPE = (
    *(LAND, FAR_LAND, HILLS, SAND, ROCK, WHITE, COAST, DOUBLE_LINES["mountain"]),
    *(blend(SEA, SHALLOWS, step / 3) for step in range(4)),
    *(blend(COAST, ground, 0.5) for ground in (SHALLOWS, LAND)),
    blend(ROCK, HILLS, 2 / 3),
)

_PIECES = (
    *CITIES.values(),
    *(each.colour for each in PLAYER_COLOURS if each.colour != WHITE),
)
PALETTE = Palette(
    [
        (INK, PAPER, 10),
        (INK, WHITE, 6),
        (INK, SEA, 4),
        (PANEL, PAPER, 6),
        (PANEL, GOLD, 5),
        (GOLD, PAPER, 3),
        (SEA, SHALLOWS, 3),
        (SHALLOWS, PAPER, 2),
        (COAST, SHALLOWS, 4),
        (COAST, LAND, 4),
        (FAR_LAND, LAND, 2),
        (GRID, LAND, 3),
        (GRID, SHALLOWS, 2),
        (GRID_TEXT, LAND, 5),
        (ROCK, HILLS, 3),
        (SAND, LAND, 1),
        (HINT, PAPER, 4),
        (POINTER, INK, 3),
        (DOUBLE_LINES["sea"], SHALLOWS, 4),
        *((ink, LAND, 4) for ink in DOUBLE_LINES.values()),
        *((colour, INK, 4) for colour in _PIECES),
        *((colour, WHITE, 4) for colour in _PIECES),
    ]
)
