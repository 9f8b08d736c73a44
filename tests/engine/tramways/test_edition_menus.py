"""What menus, previews and plans say of the second edition's rules."""

from random import Random

import pytest

from tests.support.tramways import town_in
from trackside.engine.draft import proposal_text
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.notation.text import explain_card, tell_card

pytestmark = pytest.mark.quick


def closing(hand, edition=2, **position):
    game = town_in(edition, hand, phase=Phase.ADMINISTRATION, **{"passengers": (), **position})
    return game.stage_player(money=5)


def offered_a_void(hand):
    game = town_in(2, f"void, {hand}", phase=Phase.PICKS, offer=(201, 238, 239))
    return game.hold(0, *game.hand()[1:]).stage_player(money=5)


def draft(game, text):
    return game.rules.draft(game.view, text)


def choices(game, text):
    return {each.label: each for menu in draft(game, text).menus for each in menu.choices}


def planner(game):
    return game.match.map.game.planner(game.rules)


@pytest.mark.parametrize(
    ("edition", "face", "verbs"),
    [
        (1, "Strip, Rail 1; when played: pay $3", "play"),
        (2, "Rail 1; when played or discarded: pay $3", "play or discard"),
    ],
)
def test_a_card_in_words(edition, face, verbs):
    board = town_in(edition, "strip rail1; fee, strip").board

    assert (tell_card(board, 201), tell_card(board, 202)) == (face, "Strip")
    assert f"• Whenever you {verbs} it: **pay $3**" in explain_card(board, 201)


def test_administration_says_what_each_discard_would_cost():
    game = closing("rail1; fee, rail1; stress, rail1")
    menu = choices(game, "admin keep")
    prompt = draft(game, menu["Discard 201"].text).prompt

    assert [menu[f"Discard {card}"].detail.partition(". ")[0] for card in (201, 202, 203)] == [
        "In all: −$3",
        "In all: stress 1→2",
        "In all: no gain",
    ]
    assert "Discarding card 201 has a consequence: pay $3." in prompt
    assert "consequence" not in draft(closing("rail1; fee", 1), "@admin x-").prompt


def test_the_card_that_a_discard_takes_with_it_can_be_chosen():
    game = closing("rail1; discard, rail1; fee, rail1").hold(0, 201, 202, 203)
    text = choices(game, "admin keep")["Discard 201"].text
    (lost,) = draft(game, text).parsed.lost
    other = draft(game, choices(game, text)[f"Keep {lost}"].text).parsed

    assert (other.deed.discards, other.lost) == ((201,), (202 + 203 - lost,))
    assert "does not set off its own" in draft(game, "@admin xx-").prompt


@pytest.mark.parametrize("round_number", [1, 6])
def test_a_change_to_an_administration_does_what_it_says_and_is_a_whole_draft(round_number):
    hand = (
        "money2; discard, calm; discard, rail1; discard, passenger; fee, passenger; stress, rail1"
    )
    game, chance = closing(hand, round=round_number).stage_player(money=30), Random(1)
    text = ""
    for _ in range(60):
        label, choice = chance.choice(list(choices(game, text).items()))
        shown, text = draft(game, choice.text), choice.text
        verb, card = label.split()[:2]

        assert game.written(shown.move) == shown.move == draft(game, shown.text).move
        if verb in ("Keep", "Discard"):
            assert (int(card) in shown.parsed.discarded) == (verb == "Discard")


def test_two_passengers_can_be_sent_to_one_building_with_room():
    game = closing("passenger, passenger", passengers=("fair", "mill", "shop", "villa"))
    both = draft(game, "@admin aa-")
    (elsewhere,) = (each for each in choices(game, both.text).values() if "place of" in each.label)

    assert both.parsed.deed.passengers == ("home", "home")
    assert "Home ×2" in both.prompt
    assert (elsewhere.label, elsewhere.detail) == (
        "Fair (Leisure), in place of Home",
        "1 of 2 passengers",
    )
    assert draft(game, elsewhere.text).parsed.deed.passengers == ("fair", "home")


def test_taking_a_void_shows_the_cost_of_each_card_that_it_could_discard():
    game = offered_a_void("rail1, rail1; fee, rail1; discard")
    plain = choices(game, "pick 201").get("Discard card 202")
    menu = choices(game, plain.text if plain else "pick 201")

    assert menu["Discard card 203"].detail.startswith("In all −$3. Rail 1; when played or disc")
    assert "**−$3.**" in draft(game, menu["Discard card 203"].text).prompt
    assert "Discarding card 204 has a consequence: discard another card." in (
        draft(game, menu["Discard cards 204 and 202"].text).prompt
    )


def test_a_void_that_must_cost_something_says_so_in_proposals_and_plans():
    game = offered_a_void("rail1; fee")
    plan = planner(game).add(game.view, (), "pick 201")

    assert "blank; discards card 202; −$3" in game.match.draft(game.view, proposal_text(0)).prompt
    assert planner(game).outline(game.view, plan).lines[0].endswith("discards card 202; −$3.")


def test_a_planned_void_pays_no_fee_to_save_a_card_for_a_later_order():
    game = offered_a_void("rail1, rail3 worker calm; fee")
    assert game.written("pick 201") == "pick 201 lose 202"
    plan = planner(game).add(game.view, (), "pick 201; build home A2")

    assert planner(game).follow(game.view, plan).move == "pick 201 lose 202"


def test_a_planned_discard_shows_its_consequence():
    game = town_in(2, "rail1; fee")
    plan = planner(game).add(game.view, (), "admin discard 201")

    assert planner(game).outline(game.view, plan).lines[0].endswith("discards card 201; −$3.")


def test_a_plan_may_take_each_passenger_of_a_building():
    game = town_in(2, "industry, industry, industry").lay(0, "home A2 A4 mill")
    plan = planner(game).add(game.view, (), "trip home mill; trip home mill; trip home mill")
    lines = planner(game).outline(game.view, plan).lines

    assert ["No passenger waits" in line for line in lines] == [False, False, True]


def test_the_menu_says_which_icons_construct_lacks():
    game = town_in(2, "construct", owners={"1": 0, "2": 0}).hold(0, 1, 201)
    assert "three icons" in draft(game.hold(0, 1, 2, 201), "@construct").prompt

    game.stage(buildings={**game.position.buildings, "2": "residence"})

    lack = "Construct: you hold no icon of a type in the supply: Leisure or Industry."
    assert lack in draft(game, "").prompt


def test_the_menu_of_passengers_says_how_many_wait():
    game = town_in(2, "industry, residence").lay(0, "home A2 A4 mill")

    assert {label: each.detail for label, each in choices(game, "@trip").items()} == {
        "Home (Residence)": "2 of 2 passengers. To Mill",
        "Mill (Industry)": "1 of 1 passenger. To Home",
    }
