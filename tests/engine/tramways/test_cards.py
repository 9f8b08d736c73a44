"""Icons, consequences and stress, and the actions that are no more than icons."""

import pytest

from tests.support.tramways import staged
from trackside.engine.tramways.model.rule import Rule

pytestmark = pytest.mark.quick

LINK = "build home A2 A4 mill"


def owning(hand, *cards):
    game = staged("town", hand, owners={"1": 0, "2": 0, "3": 1})
    return game.hold(0, *sorted([*cards, *game.state.hands[0]]))


@pytest.mark.parametrize(
    ("hand", "stress"),
    [("rail3, industry", 0), ("rail3 industry", 1), ("rail1 rail2 industry", 2)],
)
def test_each_further_icon_of_a_card_costs_a_stress(hand, stress):
    assert staged("town", hand).play(LINK).player().stress == stress


def test_a_step_above_the_top_of_the_track_costs_an_hp_and_there_is_none_below_it():
    game = staged("town", "rail1 rail2 industry, strip residence").stage_player(stress=5)
    assert game.play(LINK).standing() == (-1, 3, 6)

    assert game.stage_player(stress=0).play("trip mill home").player().stress == 0


@pytest.mark.parametrize(
    ("consequence", "money", "after"),
    [("stress", 5, (0, 5, 1)), ("fee", 5, (0, 2, 0)), ("fee", 2, (0, 0, 1))],
)
def test_a_consequence_applies_when_its_card_is_played(consequence, money, after):
    game = staged("town", f"rail3; {consequence}, industry").stage_player(money=money)

    assert game.play(LINK).standing() == after


def test_a_discard_consequence_takes_another_card_whose_own_does_not_apply():
    game = staged("town", "rail3; discard, industry, strip leisure rail2; stress")

    assert game.broken_rule(f"{LINK} with 201:rail3 202:industry lose 202") is Rule.NOT_IN_HAND
    assert game.play(f"{LINK} lose 203").standing() == (0, 3, 0)
    assert game.player().discards == (201, 202, 203)


def test_with_no_other_card_nothing_is_lost():
    game = staged("town", "rail3; discard, industry").hold(0, 201, 202)

    assert "lose" not in game.written(LINK)


@pytest.mark.parametrize(
    ("cards", "rule"),
    [
        ("201:rail3 209:industry", Rule.NOT_IN_HAND),
        ("201:rail3 201:industry", Rule.NOT_IN_HAND),
        ("201:rail3 202:leisure", Rule.NOT_ON_CARD),
        ("201:rail3 202:industry+strip", Rule.NOT_ON_CARD),
        ("201:rail3", Rule.MISSING_ICON),
        ("201:rail3 202:industry 231:calm", Rule.SPARE_ICON),
        ("201:rail3 202:industry 231:strip", Rule.STRIPS),
        ("201 202 231", Rule.SPARE_ICON),
    ],
)
def test_a_payment_is_exactly_what_is_needed(cards, rule):
    assert staged("town", "rail3 industry, industry").broken_rule(f"{LINK} with {cards}") is rule


def test_a_card_serves_in_one_move():
    game = staged("town", "strip rail3 industry").play(LINK)

    assert game.broken_rule("trip home mill") is Rule.MISSING_ICON


def test_constructing_brings_a_passenger_a_card_and_an_hp():
    game = owning("construct", 1).play("construct 1 leisure")
    (card,) = game.hand()

    assert (game.position.buildings["1"], "1" in game.position.passengers) == ("leisure", True)
    assert game.board.cards[card].icons[0].kind == "leisure"
    assert (game.player().hp, game.player().hand_limit) == (1, 7)


def test_an_industry_raises_the_hand_limit():
    assert owning("construct", 1).play("construct 1 industry").player().hand_limit == 8


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("construct 1 residence", Rule.ALREADY_BUILT),
        ("construct 2 leisure", Rule.SOLD_OUT),
        ("construct 2 commerce", Rule.SOLD_OUT),
        ("construct 3 residence", Rule.NOT_YOURS),
        ("construct 4 residence", Rule.NOT_YOURS),
        ("construct 2 residence", Rule.MISSING_ICON),
        ("upgrade 2", Rule.NO_BUILDING),
        ("upgrade home", Rule.NOT_YOURS),
    ],
)
def test_illegal_building(move, rule):
    game = owning("construct, construct, upgrade-building", 1).play("construct 1 leisure")

    assert game.broken_rule(move) is rule


def test_a_building_is_upgraded_once_for_three_hp_and_a_passenger():
    game = owning("upgrade-building, upgrade-building", 1)
    game.stage(buildings={**game.position.buildings, "1": "leisure"}).play("upgrade 1")

    assert (game.player().hp, "1" in game.position.passengers) == (3, True)
    assert game.hold(0, 1, 202).broken_rule("upgrade 1") is Rule.UPGRADED_ONCE


def test_only_ones_own_completed_link_is_upgraded_and_only_once():
    game = staged("town", "upgrade-link, upgrade-link, industry, industry")
    game.lay(0, "home A2 A4 mill", "shop E2 D2").lay(1, "mill B5 C5 C4 E4 shop")

    assert game.broken_rule("upgrade mill shop") is Rule.NOT_YOURS
    assert game.broken_rule("upgrade E2") is Rule.NOT_YOURS
    assert game.play("upgrade mill home").player().hp == 3
    assert game.broken_rule("upgrade home mill") is Rule.UPGRADED_ONCE


def test_a_link_upgrade_takes_an_icon_that_names_one_of_its_ends():
    game = staged("town", "upgrade-link, leisure").lay(0, "home A2 A4 mill")

    assert "Industry or Residence" in game.refusal("upgrade home mill").why


def test_with_an_empty_hand_the_money_is_taken_without_a_move():
    game = staged("town", "rail3 industry", queue=(0, 0, 1)).hold(0, 201).play(LINK)

    assert (game.position.to_move, game.player().money, len(game.moves)) == ((1,), 5, 1)
