"""What the text beside a Tramways picture says, for whoever cannot read the picture."""

import re
from dataclasses import replace

import pytest

from tests.support.tramways import opening, staged, town_in
from trackside.engine.draft import proposal_text
from trackside.engine.tramways.model.events import OrderSettled, PhaseBegan, Refilled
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


def test_the_words_count_the_passengers_of_each_building():
    game = town_in(2, "", passengers=("fair", "home", "home"))
    presenter = game.match.presenter

    assert {
        "Home (Residence): at A1 B1, 2 of 2 passengers.",
        "Fair (Leisure): at K1 L1, 1 of 2 passengers.",
        "Mill (Industry): at A5, 0 of 1 passenger.",
    } <= set(lines_of(game))
    assert "Passengers: Fair and Home ×2." in presenter.picture(game.position).alt
    assert presenter.tell(Refilled(("home", "home", "villa"))) == (
        "New passengers at Home ×2 and Villa."
    )


def test_a_rounds_news_and_the_board_in_words_give_every_refill():
    game = opening("paris", 3, edition=2).play_until(Phase.AUCTION, 2)
    first, second, *_, last = (kind.title() for kind in game.position.refills)
    told = [game.match.presenter.tell(event) for event in game.events]
    (news,) = (each for each in told if each.startswith("### Round 2"))
    (line,) = (each for each in lines_of(game) if each.startswith("Refills by round"))

    assert line.startswith(f"Refills by round: 1 {first}, 2 {second} (now), 3 ")
    assert line.endswith(f" {last}.")
    assert f"every {second} fills up with passengers.\n-# {line}" in news
    assert line.replace(" (now)", "") in told[0]


@pytest.mark.parametrize(("step", "cost"), [(2, "stress 3→5"), (6, "−1 HP")])
def test_a_post_gives_stress_as_the_track_shows_it(step, cost):
    game = staged("town", "rail1; stress").stage_player(stress=step).play("build home A2")
    auction = staged("town", "", "", phase=Phase.AUCTION).stage_player(1, stress=step).play("pass")
    (settled,) = (each for each in auction.events if isinstance(each, OrderSettled))
    tell = game.match.presenter.tell

    assert f"({cost}, −1 worker)" in tell(game.events[-1])
    assert f"as everybody else passed, and pays for going first ({cost})." in tell(settled)
    assert "leads the round (+1 stress)." in tell(replace(settled, step=None, unopposed=False))


def test_a_first_place_that_was_bid_for_is_not_put_down_to_passes():
    game = staged("town", "", "", phase=Phase.AUCTION).play("bid 1").play("pass")

    assert [e.unopposed for e in game.events if isinstance(e, OrderSettled)] == [False]


def test_the_last_round_opens_with_how_its_auction_differs():
    game = staged("town", "", "", phase=Phase.AUCTION)
    fifth, last = (
        game.match.presenter.tell(PhaseBegan(replace(game.position, round=n))) for n in (5, 6)
    )

    assert "no cards are on offer, and going first costs 2 steps of stress instead of 1." in last
    assert "no cards" not in fifth


def test_the_review_says_a_move_once_and_names_cards_by_their_icons():
    game = staged("town", "rail3, strip industry, industry calm").hold(0, 201, 202, 203)
    both = (game.written(f"build home mill with 201 {card}") for card in (202, 203))
    played, other = game.match.presenter.tell_both(game.view, *both)

    assert played.endswith("with 2 cards")
    assert other == "**the same move**, but with [Industry, Calm] in place of [Industry]"


def test_a_draft_calls_a_rival_by_their_colour():
    game = staged("paris", "strip residence", "", "", order=(2, 0, 1), passengers=("belleville",))
    game.lay(1, "belleville M5 M7 marais").lay(2, "belleville N5 N7 marais")
    match = game.match.map.match(3, {}, colours=["red", "white", "green"])
    draft = match.draft(game.view, "trip belleville seat1 marais")
    ways = match.draft(game.view, "trip belleville marais")
    proposals = match.draft(game.view, proposal_text(0))
    labels = [choice.label for menu in ways.menus for choice in menu.choices]

    assert "For 1 link, White gets 1 HP" in draft.prompt
    assert {"White's link to Le Marais", "Green's link to Le Marais"} & set(labels)
    assert re.search("(White|Green) gets 1 HP", proposals.prompt)
