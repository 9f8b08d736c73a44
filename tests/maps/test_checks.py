"""Each fault that `maps check` finds, and the place that it names."""

import pytest

from tests.support.trans_america import grid, map_of, tiny_document
from trackside.maps.files import Faults
from trackside.maps.trans_america.schema import MAX_CITIES, MAX_JUNCTIONS

pytestmark = pytest.mark.quick

JUNCTIONS = tiny_document()["junctions"]
CITIES = tiny_document()["cities"]


def with_city(**city):
    return {"cities": [*CITIES, {"name": "Ivy", "color": "red", "at": "B3", **city}]}


def faults(**changes):
    with pytest.raises(Faults) as raised:
        map_of(tiny_document(**changes))
    return raised.value.faults


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (with_city(at="H9"), "Ivy is off the board, at H9"),
        (with_city(at="A1"), "Ash and Ivy are both at A1"),
        (with_city(name="ASH"), "at A1 and B3 are both named Ash"),
        (with_city(name="b2"), "city name b2 would mean something else"),
        (with_city(name="Hub"), "city name Hub would mean something else"),
        (with_city(min_players=3, max_players=2), "Ivy is never in play"),
        (with_city(color="pink"), "entry 9 (`Ivy`), `color`: should be 'blue'"),
        (with_city(at="B31"), "entry 9 (`Ivy`), `at`: should be a row letter and a column"),
        (with_city(at=None), "entry 9 (`Ivy`), `at`: is missing"),
        (with_city(name="@everyone"), "entry 9 (`?everyone`), `name`: should be a letter"),
        (with_city(name=""), "entry 9, `name`: should be a letter"),
        (with_city(lat=float("nan")), "entry 9 (`Ivy`), `lat`: should be"),
        (with_city(min_players=9), "`min_players`: should be less than or equal to 8"),
        ({"junctions": [*JUNCTIONS, "G1", "G2"]}, "cut off from the rest: G1 and G2"),
        ({"junctions": [*JUNCTIONS, *grid("G", 9)]}, "G1, G2, G3, G4, G5 and 4 more"),
        ({"junctions": [*JUNCTIONS, "b2"]}, "Junction B2 is listed 2 times"),
        ({"junctions": [*JUNCTIONS, "7"]}, "`junctions`, entry 25: should be a row letter"),
        ({"doubles": {"sea": ["A6-A7"]}}, "A6-A7 (sea) is off the board. Add A7"),
        ({"doubles": {"sea": ["A1-A3"]}}, "A1-A3 (sea) does not join two neighbours. A1 touches"),
        ({"doubles": {"sea": ["A1-A2"], "river": ["A2-A1"]}}, "A2-A1 (river) is listed twice"),
        ({"doubles": {"sea": ["A1"]}}, "`doubles`, `sea`, entry 1: should be two junctions"),
        ({"doubles": {"swamp": []}}, "`doubles`, `swamp`: should be 'mountain'"),
        ({"cities": CITIES[1:], "max_players": 3}, "Too few red cities for 3 players: 3 cities"),
        ({"hand": 3, "max_players": 2}, "With 2 players, a hand of 3 needs as many colours"),
        ({"min_players": 3, "max_players": 2}, "`min_players` is more than `max_players`"),
        ({"id": "my map"}, "`id`: should be up to 32 letters"),
        ({"citys": []}, "`citys`: is not a key of this format"),
        ({"scenery": "mars"}, "`scenery`: `mars` is not one of america"),
        ({"scenery": {"land": [[[0, 0], [1, 900]]]}}, "`scenery`, `land`, entry 1, entry 2"),
    ],
)
def test_a_fault_is_named_with_its_place(changes, words):
    (fault,) = faults(**changes)

    assert words in fault


def test_all_faults_are_listed_at_once():
    found = faults(**with_city(at="H9"), junctions=[*JUNCTIONS, "G1"], max_players=4)

    assert [fault[:12] for fault in found] == ["A part of th", "Ivy is off t", "Too few blue"]


def test_a_city_may_change_colour_with_the_table_size():
    ivy = {"name": "Ivy", "at": "B3"}
    twins = [{**ivy, "color": "red", "max_players": 2}, {**ivy, "color": "blue", "min_players": 3}]
    board = map_of(tiny_document(cities=CITIES + twins)).board

    assert [board.cities_for(players)[-1].colour for players in (2, 3)] == ["red", "blue"]


def test_a_map_seats_as_many_as_its_cities_allow():
    assert map_of(tiny_document()).info.max_players == 3
    assert map_of(tiny_document(cities=CITIES[1:])).info.max_players == 2


def test_the_limit_on_junctions():
    most = grid("ABCDEFGHIJKLMNOPQRST", 30)

    assert len(map_of(tiny_document(junctions=most)).board.junctions) == MAX_JUNCTIONS
    (fault,) = faults(junctions=[*most, "U1"])
    assert "`junctions`: List should have at most 600 items" in fault


def test_the_limit_on_cities():
    (fault,) = faults(cities=[CITIES[0]] * (MAX_CITIES + 1))

    assert "`cities`: List should have at most 120 items" in fault
