"""The live board's picture, its places, and what is shown beside it."""

from io import BytesIO
from math import dist

import numpy as np
import pytest
from PIL import Image

from tests.support.catalog import shipped
from tests.support.trans_america import WEST, america
from trackside.engine.draft import Draft
from trackside.engine.trans_america.plans.planner import TransAmericaPlanner
from trackside.renderer.canvas import between, polar
from trackside.renderer.trans_america.layout import layout_of

MAPS = [each.info.id for each in shipped().maps if each.game.id == "trans-america"]
OPENING = ("hub E9", "hub F11", "E9-E8 E8-E7", "F11-F12")


def pixels(picture):
    return np.asarray(Image.open(BytesIO(picture.png)).convert("RGB"))


def holds(box, point):
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def distance_to(shape, point):
    (x, y), (to_x, to_y) = shape
    along = ((point[0] - x) * (to_x - x) + (point[1] - y) * (to_y - y)) / dist(*shape) ** 2
    return dist(point, between(*shape, min(1, max(0, along))))


@pytest.mark.parametrize("map_id", MAPS)
def test_a_finger_within_reach_of_any_line_is_nearer_to_it_than_to_another(map_id):
    game_map = shipped().find(map_id)
    match = game_map.match(game_map.info.min_players, {})
    presenter, board = match.presenter, game_map.board
    state, _ = match.rules.start(1)
    waiting = match.rules.private_view(state, 1)
    reach = presenter.private_board(waiting, Draft("")).reach
    shapes = {line: presenter.shapes_of("-".join(line))[0] for line in board.costs}

    for number, (line, shape) in enumerate(shapes.items()):
        near = [each for each in shapes if not {*each}.isdisjoint(line)]
        fingers = [polar(reach - 1, degrees, between(*shape)) for degrees in range(0, 360, 30)]
        for finger in fingers:
            assert min(near, key=lambda each: distance_to(shapes[each], finger)) == line
        assert presenter.place_at(waiting, fingers[number % 12]) == "-".join(line)


def test_while_the_hub_is_placed_a_tap_means_a_junction_and_may_be_further_off():
    placing, building = america(), america(*OPENING)
    presenter, at = placing.match.presenter, layout_of(placing.setup.board).at
    reach = presenter.private_board(placing.view, Draft("")).reach
    finger = polar(reach - 1, 0, at["E8"])

    assert presenter.place_at(placing.view, finger) == "E8"
    assert presenter.place_at(building.view, finger) == "E8-E9"
    assert presenter.place_at(building.view, (5, 5)) == ""
    assert presenter.shapes_of("E8-E99") == ()


def test_the_picture_is_the_map_alone_and_is_painted_as_a_close_up_is():
    game = america(*OPENING)
    presenter = game.match.presenter
    board = pixels(presenter.board(game.position))
    close_up = pixels(presenter.picture_of(game.position, ["G10"], close_up=True))
    x, y = layout_of(game.setup.board).at["G10"]
    # Omaha with its name and its pin, clear of the ring in the middle.
    omaha = board[y - 280 : y - 120, x - 200 : x]

    assert len(board) < len(pixels(presenter.picture(game.position))) - 100
    assert (omaha == close_up[70:230, 150:350]).all()


def test_the_focus_is_on_the_cities_then_on_the_track_and_for_others_on_the_last_move():
    placing, game = america(), america(*OPENING, hints=False)
    presenter, at = game.match.presenter, layout_of(game.setup.board).at

    def focus(game, text=""):
        return presenter.private_board(game.view, game.rules.board_draft(game.view, text)).focus

    assert all(holds(focus(placing), at[city]) for city in game.setup.junctions_of(WEST))
    assert holds(focus(game), at["E7"])
    assert not holds(focus(game), at["F9"])
    assert holds(focus(game, "E9-F9"), at["F9"])
    assert holds(presenter.board(game.position).focus, at["F12"])
    assert not holds(presenter.board(game.position).focus, at["E7"])


def test_a_planned_move_is_drawn_as_the_planners_own():
    early, due = america(*OPENING, vexation=True), america(*OPENING, "E7-E6", vexation=True)
    presenter, view = due.match.presenter, early.rules.private_view(early.state, 1)
    planned = TransAmericaPlanner(early.rules).board_draft(view, (), "F12=F13")
    x, y = map(round, layout_of(due.setup.board).middle(("F12", "F13")))

    def track(view, step):
        return pixels(presenter.private_board(view, step))[y - 20 : y + 20, x - 20 : x + 20]

    assert (
        track(view, planned) == track(due.view, due.rules.board_draft(due.view, "F12=F13"))
    ).all()
    assert (track(view, planned) != track(view, Draft(""))).any()


def test_the_cards_are_the_cities_with_those_noted_that_are_reached_or_about_to_be():
    game, placing = america(*OPENING), america()
    presenter, rival = game.match.presenter, game.rules.private_view(game.state, 1)
    route = TransAmericaPlanner(game.rules).board_draft(rival, (), "route Chicago")

    def notes(view, step):
        (row,) = presenter.own_cards(view, step)
        return {card.title: card.note for card in row.cards if card.note}

    (row,) = presenter.own_cards(game.view, Draft(""))
    assert [card.title for card in row.cards] == WEST
    assert row.cards[0].text == "■ **Helena** `B4` blue, 4 from your network"
    assert all(presenter.shapes_of(card.place) for card in row.cards)
    assert notes(game.view, Draft("")) == {"Omaha": "reached"}
    assert notes(placing.view, game.rules.board_draft(placing.view, "B4")) == {
        "Helena": "this turn"
    }
    assert notes(rival, route) == {"Chicago": "planned"}


def test_the_figures_are_points_and_under_vexation_the_coloured_tracks_left():
    plain, vexed = america(*OPENING), america(*OPENING, "E7=E6", vexation=True)

    assert plain.match.presenter.figures(plain.position, 0) == ("13 points",)
    assert vexed.match.presenter.figures(vexed.position, 0) == (
        "13 points",
        "2 coloured tracks left",
    )
