"""The worked examples of the Paris and New York sheet, in both editions."""

from functools import partial

import pytest

from tests.support import tramways
from trackside.engine.tramways.model.cards import Icon
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.rules.actions.construct import supply
from trackside.engine.tramways.rules.phases.scoring import score

pytestmark = [pytest.mark.quick, pytest.mark.parametrize("edition", [1, 2])]

THE_EXAMPLE = "upper-east I6 N6 island-city"


@pytest.fixture
def staged(edition):
    return partial(tramways.staged, edition=edition)


@pytest.fixture
def opening(edition):
    return partial(tramways.opening, edition=edition)


@pytest.fixture
def drafted(opening):
    def after_the_draft(map_id="paris", players=3):
        return opening(map_id, players).play(*(f"pick {n}" for n in range(1, 4 * players + 1)))

    return after_the_draft


def test_three_players_draft_two_each_and_then_two_each_in_reverse(drafted):
    owners = drafted().position.owners

    assert [owners[str(n)] for n in range(1, 13)] == [0, 0, 1, 1, 2, 2, 2, 2, 1, 1, 0, 0]


@pytest.mark.parametrize(
    ("map_id", "players", "auction_cards", "voids"),
    [("new-york", 2, 11, 1), ("paris", 3, 11, 1), ("new-york", 4, 16, 2), ("paris", 5, 21, 3)],
)
def test_four_spare_parcels_join_the_auction_cards(drafted, map_id, players, auction_cards, voids):
    game = drafted(map_id, players)
    deck = [game.board.cards[card] for card in game.state.auction_deck]
    parcels = [card.id for card in deck if card.kind == "parcel"]

    assert (len(deck), len(parcels)) == (auction_cards + 4, 4)
    assert sum(card.void for card in deck) == voids
    assert min(parcels) > 4 * players
    assert game.position.offer == ()


@pytest.mark.parametrize(
    ("map_id", "players", "tiles"),
    [
        *(("paris", players, [1, 1, 4, 1]) for players in (3, 4, 5)),
        ("new-york", 2, [1, 1, 1, 2]),
        ("new-york", 3, [2, 2, 2, 2]),
        ("new-york", 4, [3, 3, 3, 3]),
    ],
)
def test_the_supply_of_residence_commerce_leisure_and_industry(opening, map_id, players, tiles):
    game = opening(map_id, players)

    assert [len(cards) for cards in supply(game.board, game.position).values()] == tiles


def test_new_york_makes_the_generic_rail_2_a_rail_3_and_changes_no_other_card(opening):
    paris, new_york = (opening(each, 3).board.cards for each in ("paris", "new-york"))

    assert paris[101].icons == (Icon("rail", 2), Icon("worker"))
    assert new_york[101].icons == (Icon("rail", 3), Icon("worker"))
    assert all(new_york[card] == paris[card] for card in paris if card > 101)


@pytest.mark.parametrize("map_id", ["new-york", "paris"])
@pytest.mark.parametrize("hand", ["rail3", "rail1, rail2", "rail1, rail1, rail1"])
def test_a_bridge_is_paid_in_each_of_three_ways(staged, map_id, hand):
    move = {"new-york": "extend I6 J6", "paris": "build plantes P11"}[map_id]
    begun = ["upper-east I6"] * (map_id == "new-york")
    game = staged(map_id, hand).lay(0, *begun).play(move)

    assert game.hand() == []
    assert game.position.links[0].tiles[-1] == move.split()[-1]
    assert staged(map_id, "rail2").lay(0, *begun).broken_rule(move) is Rule.MISSING_ICON


def test_where_the_east_river_bends_a_crossing_takes_two_tiles_and_six_points(staged):
    game = staged("new-york", "rail3, rail3, rail1").lay(0, "upper-east I6 K6 toward L6")

    assert game.written("extend K6 L6 M6") == "extend K6 L6-M6 toward N6 with 201:rail3 202:rail3"
    assert game.broken_rule("extend K6 L6 toward L7") is Rule.BRIDGE_STRAIGHT


def test_new_yorks_generic_card_must_spend_all_three_points(staged):
    game = staged("new-york").hold(0, 101, 231)

    assert game.broken_rule("build upper-east I6 with 101:rail3") is Rule.RAIL_POINTS
    assert game.lay(0, "upper-east I6").written("extend I6 J6").endswith("101:rail3")


def test_no_bridge_stands_on_a_corner_of_the_seine(staged):
    game = staged("paris", "rail3, rail3, rail2, rail1")
    terrain = game.board.terrain
    corners = ["B12", "D12", "D8", "K8", "K9", "P9", "P12", "S12"]

    assert sorted(space for space in terrain if terrain[space] == "water") == sorted(corners)
    assert game.broken_rule("build marais N7 L7 L8 K8 toward J8") is Rule.NO_TILE_THERE
    assert game.broken_rule("build marais N7 P7 P9 toward P10") is Rule.NO_TILE_THERE


def test_the_new_york_example_costs_12_points_pays_21_and_scores_6(staged):
    game = staged("new-york", "rail3, rail3, rail3, rail2, rail1, industry, strip industry")
    game.play(f"build {THE_EXAMPLE} with 201 202 203 204 205 206")
    (link,) = game.position.links
    assert (len(link.tiles), game.board.bridges_among(link.tiles)) == (6, 3)

    game.play("trip upper-east island-city")

    assert game.standing() == (1, 3 + 21, 1)
    assert game.player().workers == 2 - 1 + 1
    final = score(game.board, game.position, 0)
    assert (final.links, final.bridges) == (3, 3)


def test_upgraded_it_pays_24_as_the_half_leaves_the_tolls_alone(staged):
    game = staged("new-york", "upgrade-link, residence, strip industry").lay(0, THE_EXAMPLE)
    game.play("upgrade I6 with 201 202", "trip upper-east island-city")

    assert game.player().money == 3 + 24


@pytest.mark.parametrize(("literal_sheet", "residence"), [(False, -1), (True, 1)])
@pytest.mark.parametrize(("money", "paid", "stress"), [(30, 21, 0), (8, 8, 1)])
def test_the_rival_pays_21_or_all_he_has_and_a_stress(
    staged, money, paid, stress, literal_sheet, residence
):
    game = staged("new-york", "strip residence", options={"literal_sheet": literal_sheet})
    game.lay(1, THE_EXAMPLE).stage_player(money=money, stress=2).play("trip island-city upper-east")

    assert game.standing(0) == (0, money - paid, 2 + residence + stress)
    assert game.standing(1) == (1, 3 + paid, 0)


def test_a_bridge_over_the_seine_earns_nothing_extra(staged):
    game = staged("paris", "strip residence").lay(0, "plantes P11 Q11 Q7 N7 marais")

    assert game.play("trip plantes own marais").standing() == (1, 3 + 9, 0)
    assert score(game.board, game.position, 0).bridges == 0


def test_the_paris_example_by_rail_and_then_by_boat(staged):
    game = staged("paris", "strip, strip, leisure, calm").lay(0, "belleville N5 N7 marais")
    game.play("trip belleville eiffel buy 0")

    route, _, payment = game.moves[0].partition(" with ")
    assert route == "trip belleville seat0 marais boat samaritaine boat eiffel buy 0"
    assert (payment.count("strip"), payment.count("leisure")) == (3, 1)
    assert game.standing() == (1 + 2, 3 + 3 + 10, 0)


def test_the_paris_example_by_boat_alone_takes_two_strips_and_no_destination(staged):
    game = staged("paris", "strip, calm").play("trip marais eiffel buy 0")

    route, _, payment = game.moves[0].partition(" with ")
    assert route == "trip marais boat samaritaine boat eiffel buy 0"
    assert [use.partition(":")[2] for use in payment.split()] == ["strip", "strip"]
    assert game.standing() == (2, 3 + 10, 0)


def test_with_any_rail_a_boat_trip_needs_its_destination(staged):
    game = staged("paris", "strip, strip").lay(0, "belleville N5 N7 marais")

    assert game.broken_rule("trip belleville eiffel buy 0") is Rule.MISSING_ICON


def test_from_leisure_to_leisure_the_boat_takes_three_links_and_may_reuse_a_strip_for_stress(
    staged,
):
    game = staged("paris", "calm").play("trip plantes eiffel buy 0 with 231:strip")

    assert game.moves[0].endswith(
        "plantes boat marais boat samaritaine boat eiffel buy 0 with 231:strip"
    )
    assert game.standing() == (3, 3 + 15, 2)


def test_boat_links_may_reuse_a_rail_links_strip(staged):
    game = staged("paris", "strip leisure").lay(0, "belleville N5 N7 marais")

    assert game.play("trip belleville eiffel buy 0 with 201").standing() == (3, 16, 2)
