"""The rows of cards and the column of players of earlier releases still draw."""

from importlib import import_module

import pytest

from tests.support.tramways import staged
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import PANEL
from trackside.renderer.tramways.colours import PALETTE

cards, panel = (import_module(f"trackside.renderer.tramways.{name}") for name in ("cards", "panel"))


@pytest.mark.parametrize(
    "draw",
    [
        lambda image, game: cards.Shelf("Hand", [101, 102]).stamp(image, game.board, 0, 0, 400),
        lambda image, game: image.stamp(
            cards.card_sprite(game.board.cards[101], "", 1, None, False), (9, 9)
        ),
        lambda image, game: panel.stamp_panel(image, 0, game.board, game.position, game.match.cast),
    ],
)
def test_an_old_way_of_drawing_fills_its_room(draw):
    image = IndexedImage.blank((400, panel.height_for(2)), PANEL, PALETTE)
    draw(image, staged("town", ""))

    assert (image.pixels != PALETTE.colours.index(PANEL)).sum() > 0.9 * cards.WIDTH * cards.HEIGHT


def test_an_image_still_has_its_close_up():
    image = IndexedImage.blank((400, 300), PANEL, PALETTE)

    assert image.close_up([(200, 150)], (100, 80), 300).size == (100, 80)
