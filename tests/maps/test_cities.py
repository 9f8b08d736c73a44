"""The cities in play on the shipped maps, and the deals made from them."""

from collections import Counter
from hashlib import sha256

import pytest

from tests.support.catalog import shipped
from trackside.engine.trans_america.rules.deal import deal

pytestmark = pytest.mark.quick

TABLES = range(2, 9)
# Colours, hand, and cities of each colour with 2, 3, ... 8 players.
MAPS = {
    "america": (5, 5, (5, 5, 7, 7, 7, 9, 9)),
    "europe": (5, 5, (5, 5, 7, 7, 7, 8, 9)),
    "north-america": (6, 6, (5, 5, 7, 7, 7, 9, 9)),
    "australia": (6, 5, (5, 5, 7, 7, 7, 9, 9)),
    "australia-alt": (6, 5, (5, 5, 7, 7, 7, 9, 9)),
}


def setup_of(map_id, players):
    return shipped().find(map_id).match(players, {}).rules.setup


def tables_with(map_id, name, colour):
    return [n for n in TABLES if name in setup_of(map_id, n).piles[colour]]


@pytest.mark.parametrize("players", TABLES)
@pytest.mark.parametrize("map_id", MAPS)
def test_cities_per_colour(map_id, players):
    colours, _, sizes = MAPS[map_id]
    piles = setup_of(map_id, players).piles

    assert [len(pile) for pile in piles.values()] == [sizes[players - 2]] * colours


@pytest.mark.parametrize("players", TABLES)
@pytest.mark.parametrize("map_id", MAPS)
def test_a_deal_shares_no_city_and_leaves_one_of_each_colour(map_id, players):
    setup, hand_size = setup_of(map_id, players), MAPS[map_id][1]
    for seed in range(30):
        hands = deal(setup, seed, 0)
        dealt = {name for hand in hands for name in hand}

        assert len(dealt) == players * hand_size
        assert all(len({setup.cities[n].colour for n in hand}) == hand_size for hand in hands)
        assert all(set(pile) - dealt for pile in setup.piles.values())


@pytest.mark.parametrize("map_id", ["australia", "australia-alt"])
def test_australias_missing_colour_is_drawn_for_each_player_alone(map_id):
    setup = setup_of(map_id, 2)
    pairs = Counter(
        tuple((setup.piles.keys() - {setup.cities[n].colour for n in hand}).pop() for hand in hands)
        for hands in (deal(setup, seed, 0) for seed in range(3600))
    )

    # Independent draws give each of the 36 pairs 100 times, give or take 10.
    assert len(pairs) == 36
    assert all(60 < times < 140 for times in pairs.values())


def test_deviation_1_europe_adds_cities_one_at_a_time_and_the_americas_two_at_once():
    def sizes(map_id):
        return [{len(pile) for pile in setup_of(map_id, n).piles.values()} for n in (6, 7, 8)]

    assert sizes("europe") == [{7}, {8}, {9}]
    assert sizes("america") == sizes("north-america") == [{7}, {9}, {9}]


def test_deviation_2_moskva_and_riga_swap_colours_with_eight():
    assert tables_with("europe", "Moskva", "yellow") == [2, 3, 4, 5, 6, 7]
    assert tables_with("europe", "Moskva", "green") == [8]
    assert tables_with("europe", "Riga", "green") == [4, 5, 6, 7]
    assert tables_with("europe", "Riga", "yellow") == [8]
    for name in ("Moskva", "Riga"):
        assert setup_of("europe", 7).cities[name].at == setup_of("europe", 8).cities[name].at


@pytest.mark.parametrize("map_id", ["america", "north-america"])
def test_deviation_3_des_moines_replaces_minneapolis(map_id):
    assert tables_with(map_id, "Minneapolis", "blue") == [2, 3, 4, 5, 6]
    assert tables_with(map_id, "Des Moines", "blue") == [7, 8]


def test_deviation_4_wilmington_replaces_winston_and_savannah_and_hartford_come_in():
    assert tables_with("america", "Winston", "orange") == [2, 3, 4, 5, 6]
    for name in ("Wilmington", "Savannah", "Hartford"):
        assert tables_with("america", name, "orange") == [7, 8]


def test_deviation_5_north_america_adds_tampa_and_montpelier_instead():
    for name in ("Tampa", "Montpelier"):
        assert tables_with("north-america", name, "orange") == [7, 8]
    for name in ("Wilmington", "Savannah", "Hartford"):
        assert tables_with("north-america", name, "orange") == []
    assert tables_with("north-america", "Winston", "orange") == list(TABLES)


def test_deviation_6_chihuahua_sits_out_the_middle_tables():
    assert tables_with("north-america", "Chihuahua", "purple") == [2, 3, 7, 8]


@pytest.mark.parametrize(
    ("map_id", "digest"), [("america", "01680ce5b197c88c"), ("europe", "e84eb6a898b3593b")]
)
def test_the_published_boards_and_their_deals_never_change(map_id, digest):
    facts = [
        (
            setup.board.junctions,
            sorted(setup.board.doubles.items()),
            [(city.name, city.colour, city.at) for city in setup.cities.values()],
            deal(setup, 1, 0),
        )
        for setup in (setup_of(map_id, players) for players in range(2, 7))
    ]

    assert sha256(repr(facts).encode()).hexdigest()[:16] == digest


def test_only_north_america_advises_a_larger_table():
    advised = {(m, n) for m in MAPS for n in TABLES if shipped().find(m).info.advice(n)}

    assert advised == {("north-america", players) for players in (2, 3, 4)}
