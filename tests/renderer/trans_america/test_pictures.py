"""What the pictures show, read back from their pixels, and what they weigh."""

from io import BytesIO
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image

from tests.support.catalog import shipped
from tests.support.trans_america import america, map_of, random_move, tiny_document
from trackside.engine.trans_america.model.events import RoundEnded
from trackside.engine.trans_america.model.lattice import line
from trackside.renderer.players import PLAYER_COLOURS
from trackside.renderer.trans_america import colours
from trackside.renderer.trans_america.base import base_of
from trackside.renderer.trans_america.landscape import land_mask
from trackside.renderer.trans_america.layout import layout_of

MAPS = ("america", "europe", "north-america", "australia", "australia-alt")
EXAMPLE = Path(__file__).parents[3] / "docs" / "examples" / "two-isles.json"


def pixels(picture):
    return np.asarray(Image.open(BytesIO(picture.png)).convert("RGB")).astype(int)


def count(area, colour):
    return int((np.abs(area - colour).max(axis=-1) < 8).sum())


def near(image, point, radius):
    x, y = map(round, point)
    return image[y - radius : y + radius, x - radius : x + radius]


def late_and_ended(rules, seed):
    """The state before a round's last move, and the position after it."""
    (state, _), chance = rules.start(seed), Random(seed)
    while True:
        seat = state.position.to_move
        step = rules.apply(state, seat, random_move(rules, rules.private_view(state, seat), chance))
        for event in step.events:
            if isinstance(event, RoundEnded):
                return state, event.position
        state = step.state


@pytest.mark.parametrize("map_id", MAPS)
def test_late_in_a_full_vexation_game(map_id):
    match = shipped().find(map_id).match(8, {"vexation": True}, [f"Player {c}" for c in "ABCDEFGH"])
    state, ended = late_and_ended(match.rules, seed=5)
    public = match.presenter.picture(state.position)
    private = match.presenter.private_picture(match.rules.private_view(state, 0))
    image, layout = pixels(public), layout_of(match.map.board)
    coloured = state.position.rails.coloured

    assert len(set(coloured.values())) == 8
    for picture in (public, private, match.presenter.picture(ended)):
        assert len(picture.png) < 300_000
    for track, seat in coloured.items():
        tag = near(image, layout.middle(track), 12)
        assert max(range(8), key=lambda s: count(tag, PLAYER_COLOURS[s].colour)) == seat
    assert count(pixels(private), colours.HINT) > 5000 > 50 > count(image, colours.HINT)


def test_the_panel_has_a_bar_for_each_coloured_track_in_hand():
    game = america("hub E9", "hub I6", vexation=True)
    top = layout_of(game.setup.board).map_height
    red = []
    for moves in ((), ("E9=E8", "I6-I7"), ("E8=E7 E7=E6", "I7-I8")):
        picture = game.match.presenter.picture(game.play(*moves).position)
        red.append(count(pixels(picture)[top:], PLAYER_COLOURS[0].colour))
    bar = red[0] - red[1]

    assert bar > 300
    assert red[1] - red[2] == pytest.approx(2 * bar, rel=0.05)


@pytest.mark.parametrize("map_id", MAPS)
def test_a_shipped_map_has_room_for_its_compass_and_its_captions(map_id):
    board = shipped().find(map_id).board

    crowded_out = map_id == "america"  # names fill its strip of the Atlantic

    assert len(base_of(board).ornaments) == 1 + len(board.scenery.captions) - crowded_out > 1


def test_a_caption_that_the_frame_would_cut_is_moved_in_unless_it_is_far_outside():
    def ornaments(y):
        scenery = {"captions": [{"text": "Far Sound", "x": 2, "y": y}]}
        return len(base_of(map_of(tiny_document(scenery=scenery)).board).ornaments)

    assert ornaments(-1.5) == ornaments(-2.5) == ornaments(-6) + 1


def test_a_single_line_over_the_sea_shows_in_greyscale():
    board = shipped().find("europe").board
    grey = np.asarray(Image.open(BytesIO(base_of(board).sheet.png())).convert("L"))

    assert line("M6", "M7") not in board.doubles
    assert np.ptp(near(grey, layout_of(board).middle(("M6", "M7")), 6)) > 50


def test_a_map_without_coastlines_is_drawn_as_islands():
    game_map = shipped().read(EXAMPLE)
    board, layout = game_map.board, layout_of(game_map.board)
    land, image = np.asarray(land_mask(layout)), pixels(game_map.picture())

    assert not board.scenery.land
    assert all(near(land, at, 8).all() for at in layout.at.values())
    for track in board.costs:
        assert near(land, layout.middle(track), 2).any() == (board.doubles.get(track) != "sea")
    assert count(image[30 : layout.map_height - 30, -22], colours.SEA) == layout.map_height - 60
    assert min(count(image, ink) for ink in (colours.COAST, colours.HILLS, colours.ROCK)) > 200


def test_odd_scenery_and_names_without_glyphs_still_draw():
    captions = [{"text": "東京", "x": 1, "y": 5}, {"text": "Far Away", "x": 100, "y": -100}]
    scenery = {"land": [[[0, 0], [99, -99]]], "captions": captions}
    named, unnamed = (
        map_of(tiny_document(name=name, scenery=scenery)).picture() for name in ("東京", "大阪市")
    )

    assert named.png == unnamed.png  # neither name leaves empty boxes behind
    assert count(pixels(named), colours.CITIES["red"]) > 3000
