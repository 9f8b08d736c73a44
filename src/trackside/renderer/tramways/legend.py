"""The pictures of `/rules`: a key to the cards' icons, and one to the board."""

from collections.abc import Sequence
from math import ceil

from trackside.engine.tramways.model import cards
from trackside.engine.tramways.model.cards import BUILDING_TYPES, Icon
from trackside.renderer.indexed_image import IndexedImage, Sprite
from trackside.renderer.palette import HINT, INK, PAPER
from trackside.renderer.sprites import badge, text_sprite, token
from trackside.renderer.tramways import rails, sites
from trackside.renderer.tramways.colours import PALETTE, PLAYERS
from trackside.renderer.tramways.icons import STRESS, icon_sprite
from trackside.renderer.tramways.layout import MIN_SIDE

_ROW = 104
_ICONS = (
    (Icon(cards.RAIL, 2), "Rail: points to spend on tiles"),
    (Icon(cards.UPGRADE_LINK), "Upgrade Link"),
    (Icon(cards.CONSTRUCT), "Construct"),
    (Icon(cards.UPGRADE_BUILDING), "Upgrade Building"),
    (Icon(cards.PARCEL, 7), "A Parcel's number"),
    *((Icon(kind), kind.title()) for kind in BUILDING_TYPES),
    (Icon(cards.WORKER), "Worker"),
    (Icon(cards.MONEY, 3), "Money"),
    (Icon(cards.CALM), "Calm: one step less stress"),
    (Icon(cards.PASSENGER), "Passenger"),
    (STRESS, "Stress: HP lost at the end"),
)


def key() -> IndexedImage:
    """Returns the key to the cards' icons."""
    return _listed([([icon_sprite(icon, 80)], meaning) for icon, meaning in _ICONS])


def board_key() -> IndexedImage:
    """Returns the key to what is drawn on the board."""
    sides: rails.Sides = "W", "E"
    colour = PLAYERS[1]
    link = rails.tile(sides, colour, "completed")
    return _listed(
        [
            *(([icon_sprite(Icon(kind), 72)], kind.title()) for kind in BUILDING_TYPES),
            ([icon_sprite(Icon(cards.PASSENGER), 64)], "A waiting passenger"),
            ([sites.empty_spot()], "Room for a passenger"),
            ([rails.boat_stop("N")], "A boat stop"),
            ([icon_sprite(STRESS, 64)], "Stress"),
            ([icon_sprite(Icon(cards.WORKER), 64)], "Workers"),
            ([link, token(PALETTE, colour, "M", 20)], "A link, and its owner"),
            ([rails.tile(sides, colour, "unfinished")], "An unfinished link"),
            ([rails.tile(sides, colour, "upgraded"), sites.star()], "Upgraded"),
            ([rails.glow(sides, colour), link], "A player's last move"),
            ([link, rails.trip_arrow(sides, colour)], "The latest trip"),
            ([rails.glow(sides, HINT), link], "Your move, if you confirm"),
            ([badge(PALETTE, 1, 52, True)], "Confirm plays this"),
            ([badge(PALETTE, 2, 52, False)], "Another proposal"),
        ]
    )


def _listed(entries: Sequence[tuple[Sequence[Sprite], str]]) -> IndexedImage:
    rows = ceil(len(entries) / 2)
    image = IndexedImage.blank((MIN_SIDE, _ROW * rows + 24), PAPER, PALETTE)
    for place, (sprites, meaning) in enumerate(entries):
        x, y = 66 + place // rows * 610, 64 + place % rows * _ROW
        for sprite in sprites:
            image.stamp(sprite, (x, y))
        image.stamp(text_sprite(PALETTE, meaning, 40, INK, "lm"), (x + 58, y))
    return image
