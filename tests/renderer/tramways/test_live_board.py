"""Tramways' picture, places and cards on the live board."""

import io
from functools import partial
from math import nan

import pytest
from PIL import Image, ImageChops

from tests.support.catalog import every_edition
from tests.support.tramways import BOOK, Game, opening, staged
from trackside.engine.draft import Draft
from trackside.engine.tramways.menus.places import spots
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.plans.planner import TramwaysPlanner
from trackside.renderer.canvas import between, polar
from trackside.renderer.tramways.layout import bounds, size_of

MAPS = [name for name, each in every_edition().items() if each.game.id == "tramways"]
HAND = "rail3, industry, strip commerce"


def image_of(picture):
    return Image.open(io.BytesIO(picture.png)).convert("RGB")


def notes(rows):
    return {row.title: {card.title: card.note for card in row.cards if card.note} for row in rows}


@pytest.mark.parametrize("name", MAPS)
def test_a_tap_within_reach_of_a_places_middle_means_that_place(name):
    game = Game(every_edition()[name], every_edition()[name].info.min_players)
    presenter, town = game.match.presenter, staged("town", "")
    reach = town.match.presenter.board(town.position).reach
    place_at = partial(presenter.place_at, game.view)

    for place, spot in spots(game.board).items():
        assert bool(presenter.shapes_of(place)) == (spot.card is None)
        for shape in presenter.shapes_of(place):
            middle = between(shape[0], shape[2])
            around = [polar(reach - 1, degrees, middle) for degrees in range(0, 360, 45)]
            assert {*map(place_at, [middle, *around])} == {place}
    assert {*map(place_at, [(5, 5), (-1e300, 100), (100, 1e300), (nan, nan)])} == {""}


def test_a_preview_changes_the_board_only_around_its_focus():
    game = staged("town", HAND)
    presenter, step = game.match.presenter, game.match.board_draft(game.view, "build home mill")
    before, after = presenter.board(game.position), presenter.private_board(game.view, step)

    assert image_of(before).size == image_of(after).size == size_of(game.board)
    assert after.focus == bounds(["A1", "B1", "A5"])
    left, top, right, bottom = ImageChops.difference(image_of(before), image_of(after)).getbbox()
    assert after.focus[0] <= left < right <= after.focus[2]
    assert after.focus[1] <= top < bottom <= after.focus[3]


def test_a_plan_shows_on_the_board_and_in_the_hand():
    game = staged("town", HAND, "", queue=(1, 0, 0))
    presenter, planner, view = game.match.presenter, TramwaysPlanner(game.rules), game.state.view(0)
    bare = planner.board_draft(view, (), "")
    step = planner.board_draft(view, planner.add(view, (), "build home mill"), "")

    assert presenter.private_board(view, step).png != presenter.private_board(view, bare).png
    assert notes(presenter.own_cards(view, step)) == {
        "Your hand": {"Card 201": "planned", "Card 202": "planned"}
    }


def test_the_hand_says_what_a_move_plays_and_what_a_commerce_offers():
    game = staged("town", HAND, "", passengers=("home",)).lay(0, "home C1 D1 D3 shop")
    step = game.match.board_draft(game.view, f"trip home shop pick {BOOK[0]}")

    assert notes(game.match.presenter.own_cards(game.view, step)) == {
        "The Commerce offers": {f"Card {BOOK[0]}": "you take it"},
        "Your hand": {"Card 203": "played"},
    }


def test_a_parcels_card_explains_its_icons_and_shows_its_land_without_choosing_it():
    game = staged("town", "", owners={"1": 0}).hold(0, 1)
    presenter, step = game.match.presenter, game.match.board_draft(game.view, "")
    (card,) = presenter.own_cards(game.view, step)[0].cards

    assert all(f"**{icon}:**" in card.text for icon in ("Strip", "Parcel 1", "Residence", "Rail 1"))
    assert presenter.shapes_of(card.place) == presenter.shapes_of("site:1")
    assert card.place not in [target.at for target in step.targets]


def test_the_table_has_all_that_the_picture_in_a_chat_has_under_its_board():
    game = opening("paris", 3, edition=2).play_until(Phase.AUCTION)
    seat, presenter = game.seat, game.match.presenter
    game.play("bid 2")
    offer, books, notices = presenter.table_cards(game.position)
    me, told = game.player(seat), " ".join(card.text for card in notices.cards)

    assert [int(card.place.split(":")[1]) for card in offer.cards] == [*game.position.offer]
    assert len(books.cards) == len(game.position.books)
    assert f"1 {game.position.refills[0].title()} (now), 2 " in told
    assert "Left to construct" in told
    assert presenter.figures(game.position, seat)[:2] == [f"{me.hp} HP", f"${me.money}"]
    assert "bid $2" in presenter.figures(game.position, seat)


def test_a_finished_game_shows_the_final_score_first():
    game = staged("town", HAND).lay(0, "home A2 A4 mill").stage(phase=Phase.OVER, queue=())
    presenter, view = game.match.presenter, game.state.view(0)

    assert presenter.figures(game.position, 0)[0] == f"{game.rules.result(game.state).scores[0]} HP"
    assert presenter.private_board(view, Draft("")).png == presenter.board(game.position).png
