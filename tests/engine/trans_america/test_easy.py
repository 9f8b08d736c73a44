from hashlib import sha256
from random import Random

import pytest

from tests.support.catalog import shipped
from tests.support.trans_america import WEST, america, tiny
from trackside.engine.arena import play_game

pytestmark = pytest.mark.quick


def choices(game):
    return {str(game.rules.computer_move("easy", game.view, Random(seed))) for seed in range(60)}


def test_its_hub_goes_on_one_of_its_cities():
    game = america()

    assert choices(game) == {f"hub {at}" for at in game.setup.junctions_of(WEST)}


def test_with_all_its_cities_taken_it_settles_beside_one():
    game = tiny("Birch Fir, Cedar Gum, Ash Elm", box_rules=True).play("hub Ash", "hub Elm")

    assert choices(game) == {"hub A2"}


def test_it_builds_toward_its_nearest_unjoined_city():
    assert choices(america("hub Dallas", "hub I6")) <= {
        "K10-J9 J9-I9", "K10-J9 J9-I10", "K10-J10 J10-I10", "K10-J10 J10-I11",
    }  # fmt: skip


def test_it_goes_round_a_coloured_track():
    game = tiny("Date Fir, Ash Elm", vexation=True).play("hub A2", "hub A1", "A2=A1")

    assert choices(game) == {"A1-B1 B1-A2", "A1-B1 B1-B2"}


def test_it_is_the_baseline_so_its_games_never_change():
    rules = shipped().find("america").match(4, {}).rules
    moves = [play_game(rules, ["easy"] * 4, 1, number, float).moves for number in range(5)]

    assert sha256(repr(moves).encode()).hexdigest()[:16] == "97486de7358118be"
