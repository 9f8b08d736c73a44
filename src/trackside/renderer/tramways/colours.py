"""The board's colours, and the fixed palette made of them."""

from trackside.engine.tramways.model.cards import BuildingType
from trackside.renderer.palette import GOLD, HINT, INK, PANEL, PAPER, WHITE, Colour, Palette, blend
from trackside.renderer.players import PLAYER_COLOURS

STREET = PAPER
BLOCK: Colour = (238, 226, 198)
GRID_TEXT: Colour = (146, 126, 94)
WATER: Colour = (142, 190, 206)
SHALLOWS: Colour = (186, 218, 226)
BANK: Colour = (62, 106, 126)
HILL: Colour = (222, 194, 142)
HILL_TOP: Colour = (206, 170, 114)
ROCK: Colour = (130, 90, 50)
PARK: Colour = (174, 202, 138)
TREE: Colour = (94, 142, 82)
VACANT: Colour = (206, 194, 170)
PANEL_LIGHT: Colour = (54, 78, 94)
WARNING: Colour = (170, 38, 38)
PLAYED = blend(HINT, PAPER, 0.5)  # behind an icon that a move plays
CALM: Colour = (154, 214, 202)

# Dark and muted, so that the players' bright colours are never taken for them.
TYPES: dict[BuildingType, Colour] = {
    "residence": (158, 74, 54),
    "commerce": (42, 86, 130),
    "leisure": (54, 114, 62),
    "industry": (74, 70, 82),
}
PLAYERS = tuple(each.colour for each in PLAYER_COLOURS)


def tint(colour: Colour) -> Colour:
    return blend(colour, WHITE, 0.75)


PALETTE = Palette(
    [
        (INK, PAPER, 10),
        (INK, WHITE, 6),
        (PANEL, PAPER, 6),
        (PANEL, GOLD, 5),
        (PANEL, PANEL_LIGHT, 1),
        (GOLD, INK, 4),
        (GOLD, PAPER, 2),
        (BLOCK, STREET, 1),
        (GRID_TEXT, BLOCK, 4),
        (WATER, SHALLOWS, 2),
        (BANK, SHALLOWS, 4),
        (BANK, PAPER, 3),
        (HILL, STREET, 2),
        (ROCK, HILL, 4),
        (HILL_TOP, HILL, 1),
        (PARK, TREE, 3),
        (PARK, STREET, 2),
        (VACANT, INK, 3),
        (HINT, PAPER, 4),
        (WARNING, WHITE, 4),
        (CALM, INK, 3),
        *((colour, WHITE, 8) for colour in TYPES.values()),
        *((tint(colour), INK, 3) for colour in TYPES.values()),
        *((colour, INK, 4) for colour in PLAYERS),
        *((colour, WHITE, 4) for colour in PLAYERS),
    ]
)
