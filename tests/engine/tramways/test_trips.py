import pytest

from tests.support.tramways import BOOK, staged
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Phase

pytestmark = pytest.mark.quick

HOME_MILL = "home A2 A4 mill"  # 3 tiles
MILL_SHOP = "mill B5 C5 C4 E4 shop"  # 5
SHOP_VILLA = "shop F3 H3 H5 K5 villa"  # 8, one of them a bridge
VILLA_FAIR = "villa L4 L2 fair"  # 3


def town(hand, *links, owner=0):
    return staged("town", hand).lay(owner, *links)


def test_a_trip_over_ones_own_link():
    game = town("strip industry", HOME_MILL).play("trip home mill")

    assert game.moves == ["trip home seat0 mill with 201:strip+industry"]
    assert game.standing() == (1, 3 + 3, 1)
    assert game.player().workers == 3
    assert "home" not in game.position.passengers
    assert game.broken_rule("trip home mill") is Rule.NO_PASSENGER


def test_each_link_takes_a_strip_from_another_card():
    game = town("strip commerce, commerce", HOME_MILL, MILL_SHOP).hold(0, 201, 202)

    assert "1 more Strip" in game.refusal("trip home shop cash").why
    assert game.broken_rule("trip home shop cash with 201:strip+commerce") is Rule.STRIPS


def test_the_destination_icon_may_be_on_another_card_but_must_be_there():
    game = town("strip, industry", HOME_MILL)

    assert game.written("trip home mill").endswith("202:industry")
    assert game.broken_rule("trip mill home") is Rule.MISSING_ICON


def test_a_rivals_link_earns_them_hp_and_the_movers_money():
    game = town("strip residence", HOME_MILL, owner=1).stage_player(money=5, stress=2)
    game.play("trip mill home")

    assert (game.standing(0), game.standing(1)) == ((0, 2, 1), (1, 6, 0))


def test_the_bank_pays_first_and_then_the_owners_in_travel_order():
    game = staged("new-york", "strip, strip, strip commerce", "", "").stage_player(money=0)
    game.lay(2, "williamsburg M10 M11 navy-yard").lay(1, "navy-yard O12 O8 island-city")
    game.lay(0, "island-city Q7 Q8 S8 S9 jamaica")
    game.play(f"trip williamsburg jamaica pick {BOOK[0]}")

    assert [game.player(seat).money for seat in range(3)] == [0, 3 + 3, 3 + 2]
    assert game.player().stress == 2


def test_falling_short_twice_in_a_move_is_one_stress():
    game = town("strip industry; fee", HOME_MILL, owner=1).stage_player(money=1)

    assert game.play("trip home mill").standing() == (0, 0, 1 + 1)


def test_the_trip_ends_at_the_first_building_of_its_type():
    game = town("strip residence, strip, strip, strip leisure", MILL_SHOP, SHOP_VILLA, VILLA_FAIR)
    game.lay(1, "villa L6 A6 mill", HOME_MILL)

    move = "trip fair seat0 villa seat1 mill seat1 home"
    assert game.broken_rule(move) is Rule.PASSES_DESTINATION
    assert game.broken_rule("trip fair home") is Rule.NO_LINK
    assert game.written("trip home villa")


def test_no_building_is_visited_twice():
    game = town("strip residence, strip, strip", HOME_MILL).lay(1, "home B2 C2 C4 B4 B5 mill")

    assert game.broken_rule("trip home seat0 mill seat1 home") is Rule.VISITED_TWICE
    assert game.broken_rule("trip home mill home") is Rule.VISITED_TWICE
    boats = staged("paris", "strip, strip, strip")
    assert boats.broken_rule("trip marais boat plantes boat marais") is Rule.VISITED_TWICE


def test_no_trip_passes_an_empty_parcel_or_an_unfinished_link():
    game = staged("town", "strip commerce, strip industry", owners={"1": 0})
    game.lay(0, "home B2 1", "1 C3 D3 shop", "home A2 A3")

    assert game.broken_rule("trip home seat0 1 seat0 shop cash") is Rule.NO_BUILDING
    assert game.broken_rule("trip home shop cash") is Rule.NO_LINK
    assert game.broken_rule("trip home seat0 mill") is Rule.NO_LINK


def test_between_parallel_links_the_bot_takes_ones_own_unless_told():
    game = town("strip industry", HOME_MILL, owner=1).lay(0, "home B2 C2 C4 B4 B5 mill")

    assert game.written("trip home mill").startswith("trip home seat0 mill")
    assert game.written("trip home seat1 mill").startswith("trip home seat1 mill")


@pytest.mark.parametrize(("hp", "price"), [(0, 0), (1, 1), (2, 3), (3, 6), (4, 10), (5, 15)])
def test_leisure_sells_hp(hp, price):
    game = town("strip leisure", VILLA_FAIR).stage_player(money=15)

    assert game.play(f"trip villa fair buy {hp}").standing() == (1 + hp, 15 - price + 3, 0)


def test_hp_are_bought_before_the_fares_come_in():
    game = town("strip leisure", VILLA_FAIR)

    assert game.broken_rule("trip villa fair buy 3") is Rule.CANNOT_AFFORD
    assert game.broken_rule("trip villa fair buy 6") is Rule.DESTINATION_EFFECT
    assert "`buy 1`" in game.refusal("trip villa fair").remedy
    assert game.stage_player(money=0).written("trip villa fair").count("buy 0") == 1


def test_commerce_gives_a_ticket_books_card_or_five_dollars_and_stress():
    card = town("strip commerce", MILL_SHOP).play(f"trip mill shop pick {BOOK[0]}")
    cash = town("strip commerce", MILL_SHOP).play("trip mill shop cash")

    assert (card.standing(), card.hand()) == ((1, 8, 1), [BOOK[0]])
    assert [(book.top, book.size) for book in card.position.books] == [(BOOK[1], 1)]
    assert (cash.standing(), cash.hand()) == ((1, 13, 1), [])


def test_with_the_books_empty_commerce_gives_the_money():
    game = town("strip commerce", MILL_SHOP)
    assert game.broken_rule(f"trip mill shop pick {BOOK[1]}") is Rule.DESTINATION_EFFECT

    assert "cash" in game.stage(books=()).written("trip mill shop")


def test_an_upgrade_adds_half_the_fare_rounded_up():
    game = town("upgrade-link, residence, strip industry", HOME_MILL).play("upgrade home mill")

    assert game.play("trip home mill").standing() == (3 + 1, 3 + 5, 1)


def test_a_boat_trip_still_takes_one_strip():
    game = staged("paris", "leisure").hold(0, 201)

    assert game.broken_rule("trip marais plantes buy 0") is Rule.MISSING_ICON


def test_rail_may_come_before_and_after_the_boat():
    game = staged("paris", "strip industry, strip, calm").lay(0, "belleville M5 M7 marais")
    game.lay(1, "plantes N13 N15 gobelins").play("trip belleville gobelins")

    assert "seat0 marais boat plantes seat1 gobelins" in game.moves[0]
    assert (game.standing(0), game.standing(1)) == ((2, 3 + 3 + 5 - 3, 1), (1, 6, 0))


def test_a_new_riverside_building_splits_a_boat_link():
    game = staged("paris", "construct, strip, strip", owners={"15": 0}).hold(0, 15, 201, 202, 203)
    assert game.written("trip marais samaritaine cash").startswith("trip marais boat samaritaine")

    game.play("construct 15 leisure")

    assert "marais boat 15 boat samaritaine" in game.written("trip marais boat samaritaine cash")
    assert game.play("trip marais samaritaine cash").standing() == (1 + 2, 3 + 5 + 10, 1)


def test_new_york_has_no_boat():
    game = staged("new-york", "strip")

    assert game.broken_rule("trip wall-street boat heights") is Rule.NO_LINK


@pytest.mark.parametrize(
    ("map_id", "refilled"),
    [
        ("new-york", {"harlem", "upper-east", "williamsburg", "heights"}),
        (
            "paris",
            {"marais", "belleville", "batignolles", "montparnasse", "sacre-coeur", "champs"}
            | {"villette", "javel", "gobelins", "aligre"},
        ),
    ],
)
def test_passengers_come_after_everybodys_first_action(map_id, refilled):
    game = staged(map_id, "", "", "", passengers=(), refill="residence")
    game.stage(phase=Phase.FIRST_ACTION, order=(2, 0, 1), queue=(2, 0, 1))
    assert game.play("take money", "take money").position.passengers == ()

    game.play("take money")

    assert set(game.position.passengers) == refilled
    assert game.position.queue == (2, 2, 0, 0, 1, 1)
    assert game.player().money == 5
