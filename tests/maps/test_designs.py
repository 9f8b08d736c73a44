"""What makes each of the three added maps what the instructions describe."""

from math import dist

import numpy as np
import pytest

from scripts.crossing import coast, cost_per_line, crossings, lines_along
from tests.support.catalog import shipped
from tests.support.trans_america import grid, map_of, tiny_document
from trackside.engine.trans_america.model.lattice import line, place

pytestmark = pytest.mark.quick


def board_of(map_id):
    return shipped().find(map_id).board


def two_rows_south(junction):
    return chr(ord(junction[0]) + 2) + junction[1:]


def test_north_america_holds_the_whole_america_board():
    small, large = board_of("america"), board_of("north-america")
    moved = {line(*map(two_rows_south, ends)): cost for ends, cost in small.costs.items()}

    assert moved.items() < large.costs.items()
    for players in range(2, 7):
        assert {(c.name, c.colour, two_rows_south(c.at)) for c in small.cities_for(players)} == {
            (c.name, c.colour, c.at) for c in large.cities_for(players) if c.colour != "purple"
        }


@pytest.mark.parametrize("players", range(2, 9))
def test_the_purple_cities_lie_in_both_canada_and_mexico(players):
    old = set(map(two_rows_south, board_of("america").junctions))
    purple = [c for c in board_of("north-america").cities_for(players) if c.colour == "purple"]

    assert old.isdisjoint(city.at for city in purple)
    assert sum(city.lat > 43 for city in purple) >= 2
    assert sum(city.lat < 30 for city in purple) >= 2


def test_the_australias_are_one_board_with_two_sets_of_cities():
    first, second = board_of("australia"), board_of("australia-alt")

    assert (first.junctions, first.doubles) == (second.junctions, second.doubles)
    assert first.scenery == second.scenery
    assert {city.name for city in first.cities}.isdisjoint(city.name for city in second.cities)


@pytest.mark.parametrize("players", [3, 5, 8])
def test_the_first_australia_is_coastal_and_the_second_inland(players):
    def coastal_share(board):
        rim, cities = {end for ends in coast(board) for end in ends}, board.cities_for(players)
        return sum(city.at in rim for city in cities) / len(cities)

    assert coastal_share(board_of("australia")) > 3 / 4
    assert coastal_share(board_of("australia-alt")) < 1 / 4


def test_each_straight_crossing_of_australia_costs_a_third_more_than_its_coast():
    board = board_of("australia")
    costs = [cost_per_line(board, lines_along(run)) for run in crossings(board)]

    assert min(costs) >= 4 / 3 * cost_per_line(board, coast(board))


def test_the_coast_and_the_crossings_of_a_board_small_enough_to_count():
    board = map_of(tiny_document(junctions=[*grid("ABCD", 6), *grid("E", 6)])).board

    assert len(coast(board)) == 5 + 5 + 4 + 4
    assert crossings(board)[0] == grid("C", 6)
    assert [len(run) for run in crossings(board)] == [6, 5, 5]
    assert cost_per_line(board, lines_along(grid("C", 6))) == 6 / 5


@pytest.mark.parametrize(
    ("map_id", "lines"), [("north-america", 1.25), ("australia", 1), ("australia-alt", 1)]
)
def test_cities_stand_near_their_true_places(map_id, lines):
    """As near as on America, under the flat projection that fits each map best."""
    cities = board_of(map_id).cities
    real = np.array([(city.lon, city.lat, 1) for city in cities])
    drawn = np.array([place(city.at) for city in cities])
    projected = real @ np.linalg.lstsq(real, drawn)[0]

    assert max(map(dist, projected, drawn)) < lines
