"""What the text beside a Tramways picture says, for whoever cannot read the picture."""

import re
from dataclasses import replace

import pytest

from tests.support.tramways import opening, staged
from trackside.engine.tramways.model.state import Phase

pytestmark = pytest.mark.quick


def lines_of(game):
    return game.match.presenter.in_words(game.position).splitlines()


def test_the_board_in_words_has_each_site_and_link_and_the_boat():
    game = staged("paris", "", owners={"7": 0, "15": 1}, upgraded=("15",), refill="leisure")
    game.stage(buildings={**game.position.buildings, "15": "leisure"})
    game.lay(0, "marais M7 M5 belleville").lay(1, "javel F14 toward G14")
    game.stage(links=(replace(game.position.links[0], upgraded=True), game.position.links[1]))
    red, blue = (player.name for player in game.match.cast[:2])
    lines = lines_of(game)

    assert {
        "**Paris: Round 1, two more actions**",
        f"To move: {red}.",
        "Left to construct: 1 Residence, 1 Commerce, 3 Leisure and 1 Industry.",
        "`236` Strip, Calm (2 left)",
        "Le Marais (Residence): at M8 N8, passenger, boat stop.",
        f"Parcel 15 (Leisure): at L10, owned by {blue}, upgraded, no passenger, boat stop.",
        f"Parcel 7: at K5, owned by {red}.",
        "Parcel 13: at C10, no owner, a boat stop once built.",
        f"Le Marais to Belleville: {red}, fare $5, upgraded, over M7 M6 M5.",
        f"From Javel, unfinished: {blue}, over F14, pointing at G14.",
        "It calls at Tour Eiffel, then Samaritaine, then Parcel 15, then Le Marais, "
        "then Jardin des Plantes, and back.",
        "Mountains, 2 points: H1 to K1, H2, I3 to J3, K2, P3 to Q3.",
    } - set(lines) == set()
    assert sum(": at " in line for line in lines) == len(game.board.sites)
    assert any("each empty Leisure gets a passenger" in line for line in lines)


@pytest.mark.parametrize("phase", [Phase.AUCTION, Phase.PICKS])
def test_the_cards_on_offer_are_told_with_what_they_do(phase):
    game = staged("paris", "", phase=phase, offer=(302, 312))
    faces = [
        "`302` Strip, Rail 3, Worker; when played: pay $3",
        "`312` Void; when taken: discard another card",
    ]

    assert game.match.presenter.standing(game.position).split("\n-# ")[-2:] == faces
    assert set(faces) <= set(lines_of(game))


def test_the_standing_of_an_auction_has_bids_and_places():
    game = staged("paris", "", phase=Phase.AUCTION, order=(0, 1, 2)).play("bid 2", "pass")
    lines = game.match.presenter.standing(game.position).splitlines()[1:]

    assert [line.rpartition(", ")[2] for line in lines] == ["bid $2", "goes 3rd", "2 workers"]


def test_a_name_stays_text_in_the_board_in_words():
    game = opening("new-york", 2).play_until(Phase.LAST_ACTIONS)
    match = game.match.map.match(2, {}, ["# **a** @everyone", "- <@1>"])

    assert not re.search(r"@\w|^[#-]|\*\*a", match.presenter.in_words(game.position), re.M)


def test_the_first_line_of_every_event_is_short_and_no_small_print():
    game = opening("paris", 5).play_until(Phase.OVER)
    firsts = [told.splitlines()[0] for told in map(game.match.presenter.tell, game.events) if told]

    assert max(len(line.rpartition("** ")[2]) for line in firsts) <= 90
    assert not any(line.startswith("-# ") for line in firsts)
    assert lines_of(game)[1].startswith("Won by ")


@pytest.mark.parametrize(
    ("move", "told"),
    [
        ("admin keep", "**Administration**, keeping cards 201, 202 and 231"),
        (
            "admin 201:money2 202:passenger@home discard 231",
            "**Administration** (+$2), with 201 ($2), 202 (Passenger), "
            "discarding card 231, sending a passenger to Home",
        ),
    ],
)
def test_administration_is_told_by_what_it_did(move, told):
    game = staged("town", "money2, passenger", phase=Phase.ADMINISTRATION, passengers=())

    assert game.match.presenter.tell_move(game.view, move) == told
