"""Each rule that the second edition corrects, beside what the first does."""

from itertools import permutations

import pytest

from tests.support.tramways import opening, staged, town_document, town_in
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Phase

pytestmark = pytest.mark.quick


def closing(edition, *hands, **position):
    """Administration, after which nobody draws."""
    game = town_in(edition, *hands, phase=Phase.ADMINISTRATION, **{"passengers": (), **position})
    return game.stage_player(hand_limit=0, money=5)


def offered_a_void(edition, hand):
    """The Void is card 201, and the hand counts from 202."""
    game = town_in(edition, f"void, {hand}", phase=Phase.PICKS, offer=(201, 238, 239))
    return game.hold(0, *game.state.hands[0][1:]).stage_player(money=5)


def waiting(game, site):
    return game.position.passengers.count(site)


def test_construct_needs_an_icon_of_the_buildings_type():
    first, second = (
        town_in(edition, "construct, leisure", owners={"1": 0}).hold(0, 1, 201, 202, 231)
        for edition in (1, 2)
    )

    assert first.written("construct 1 industry").endswith("with 1:parcel1 201:construct")
    assert "Industry" in second.refusal("construct 1 industry").why
    assert second.broken_rule("construct 1 leisure with 1:parcel1 201:construct") is (
        Rule.MISSING_ICON
    )
    assert second.written("construct 1 leisure").endswith("1:parcel1 201:construct 202:leisure")


def test_the_type_on_the_parcels_own_card_serves_for_a_stress():
    game = town_in(2, "construct", owners={"1": 0}).hold(0, 1, 201, 231)

    assert game.play("construct 1 residence").standing() == (1, 3, 1)


@pytest.mark.parametrize("map_id", ["paris", "new-york"])
def test_every_rounds_refill_is_on_show_from_the_start_and_comes_true(map_id):
    game = opening(map_id, 3, edition=2)
    shown = game.position.refills
    rounds = range(1, game.board.numbers.rounds + 1)

    assert shown == tuple(game.play_until(Phase.FIRST_ACTION, n).position.refill for n in rounds)
    assert game.position.refills == shown


def test_the_first_edition_shows_only_the_rounds_own_refill():
    game = opening("paris", 3)
    assert (game.position.refill, game.position.refills) == (None, ())

    assert game.play_until(Phase.AUCTION).position.refill
    assert game.position.refills == ()


@pytest.mark.parametrize(
    ("consequence", "standing", "kept"),
    [("stress", (0, 5, 1), [202]), ("fee", (0, 2, 0), [202]), ("discard", (0, 5, 0), [])],
)
def test_a_discarded_cards_consequence_applies(consequence, standing, kept):
    first, second = (
        closing(edition, f"rail1; {consequence}, rail1").hold(0, 201, 202).play("admin discard 201")
        for edition in (1, 2)
    )

    assert (first.standing(), first.hand()) == ((0, 5, 0), [202])
    assert (second.standing(), second.hand()) == (standing, kept)


def test_a_discards_fee_is_a_debt_and_comes_before_money_icons():
    game = closing(2, "money4, rail1; fee").stage_player(money=1)

    assert game.play("admin 201 discard 202").standing() == (0, 4, 1)


@pytest.mark.parametrize("move", ["admin discard 201 lose 202", "admin 201:worker lose 202"])
@pytest.mark.parametrize("consequence", ["stress", "fee", "discard"])
def test_a_card_lost_to_a_consequence_sets_off_none(move, consequence):
    game = closing(2, f"worker; discard, rail1; {consequence}, rail1").play(move)

    assert (game.standing(), game.hand()) == ((0, 5, 0), [203])


def test_a_card_lost_to_an_actions_consequence_sets_off_none():
    game = town_in(2, "rail1; discard, rail1; fee").play("build home A2 with 201 lose 202")

    assert (game.standing(), game.hand()) == ((0, 3, 0), [])


@pytest.mark.parametrize(
    ("hand", "typed", "written"),
    [
        ("rail1; discard, rail1; fee", "discard 201 202", "lose 202 discard 201"),
        ("rail1; discard, rail1; discard", "discard 201 202", "lose 202 discard 201"),
        ("rail1; discard, rail1, rail1; fee", "discard 201 202 203", "lose 203 discard 201 202"),
        (
            "worker; discard, rail1; discard, rail1",
            "201 discard 202 203",
            "201:worker lose 202 discard 203",
        ),
    ],
)
def test_consequences_take_the_cards_that_were_to_be_discarded_anyway(hand, typed, written):
    assert closing(2, hand).written(f"admin {typed}") == f"seat0 admin {written}"


@pytest.mark.parametrize(
    ("consequence", "standing", "kept"),
    [("stress", (0, 5, 1), 3), ("fee", (0, 2, 0), 3), ("discard", (0, 5, 0), 2)],
)
def test_the_card_that_a_void_discards_sets_off_its_consequence(consequence, standing, kept):
    first, second = (
        offered_a_void(edition, f"rail1; {consequence}, rail1").play("pick 201 lose 202")
        for edition in (1, 2)
    )

    assert (first.standing(), first.player().hand_size) == ((0, 5, 0), 3)
    assert (second.standing(), second.player().hand_size) == (standing, kept)


def test_for_a_void_the_bot_discards_a_card_without_a_consequence():
    game = offered_a_void(2, "rail1; stress, rail1").hold(0, 202, 203)

    assert game.written("pick 201") == "pick 201 lose 203"


def test_every_card_but_a_void_has_a_strip():
    first, second = (
        town_in(edition, "industry, void").hold(0, 201, 202).lay(0, "home A2 A4 mill")
        for edition in (1, 2)
    )

    assert first.broken_rule("trip home mill") is Rule.MISSING_ICON
    assert second.written("trip home mill").endswith("with 201:strip+industry")
    assert second.broken_rule("trip home seat0 mill with 201:industry 202:strip") is (
        Rule.NOT_ON_CARD
    )


@pytest.mark.parametrize("map_id", ["paris", "new-york"])
def test_the_shipped_buildings_start_full_and_the_shipped_cards_have_strips(map_id):
    game = opening(map_id, 3, edition=2)

    for site in game.board.sites.values():
        assert waiting(game, site.id) == len(site.spaces) * bool(site.printed)
    assert all(card.strip == bool(card.icons) for card in game.board.cards.values())


def test_a_building_holds_a_passenger_on_each_space():
    first, second = (
        town_in(edition, "strip industry, strip industry, strip industry")
        .lay(0, "home A2 A4 mill")
        .play(*["trip home mill"] * edition)
        for edition in (1, 2)
    )

    assert first.broken_rule("trip home mill") is Rule.NO_PASSENGER
    assert second.broken_rule("trip home mill") is Rule.NO_PASSENGER
    assert (first.player().hp, second.player().hp) == (1, 2)


@pytest.mark.parametrize(
    ("edition", "before", "after"),
    [
        (1, (), ("home", "villa")),
        (2, (), ("home", "home", "villa")),
        (2, ("fair", "home"), ("fair", "home", "home", "villa")),
    ],
)
def test_a_refill_fills_every_empty_space_of_its_type(edition, before, after):
    game = town_in(edition, "", passengers=before, refill="residence")
    game.stage(phase=Phase.FIRST_ACTION, queue=(0,)).play("take money")

    assert game.position.passengers == after


@pytest.mark.parametrize(("edition", "upgraded"), [(1, 1), (2, 2)])
def test_constructing_and_upgrading_each_add_one_passenger(edition, upgraded):
    source = town_document(edition=edition)
    source["sites"][5]["spaces"] = ["B3", "B4", "C3"]
    game = staged(source, "construct, leisure, upgrade-building", owners={"1": 0})

    assert waiting(game.hold(0, 1, 201, 202, 231).play("construct 1 leisure"), "1") == 1
    assert waiting(game.hold(0, 1, 203, 231).play("upgrade 1"), "1") == upgraded


def test_a_passenger_icon_adds_one_wherever_there_is_room():
    one, two = "admin 201:passenger@home", "admin 201:passenger@home 202:passenger@home"
    first, second = (closing(n, "passenger, passenger", passengers=("home",)) for n in (1, 2))

    assert first.broken_rule(one) is second.broken_rule(two) is Rule.NO_ROOM
    assert waiting(second.play(one), "home") == 2
    assert waiting(closing(2, "passenger, passenger").play(two), "home") == 2


def test_paris_has_no_passenger_rules_of_its_own():
    def refilled(edition):
        game = staged("paris", "", edition=edition, passengers=(), refill="industry")
        game.stage(phase=Phase.FIRST_ACTION, queue=(0,)).play("take money")
        return {game.position.buildings[site] for site in game.position.passengers}

    first, second = (
        staged("paris", "passenger", edition=n, phase=Phase.ADMINISTRATION, passengers=())
        for n in (1, 2)
    )

    assert (len(refilled(1)), refilled(2)) == (4, {"industry"})
    assert first.broken_rule("admin 201:passenger@marais") is Rule.NO_ROOM
    assert second.play("admin 201:passenger@marais").position.passengers == ("marais",)


def test_administration_gives_the_same_game_in_any_order():
    home = "passenger@belleville"
    moves = [f"admin 201:{home} 202:{home}", f"admin 203:{home} 204:{home}", f"admin 205:{home}"]
    moves[2] += " discard 206 lose 207"
    hands = "passenger, passenger", "passenger, passenger", "passenger, rail1; discard, rail1; fee"
    ends = []
    for order in permutations(range(3)):
        game = staged("paris", *hands, edition=2, phase=Phase.ADMINISTRATION)
        game.stage(passengers=("belleville",))
        for seat in order:
            game.play(moves[seat], seat=seat)
        ends.append(game.state)

    assert all(end == ends[0] for end in ends)
    assert (ends[0].position.round, ends[0].position.passengers) == (2, ("belleville",) * 4)
