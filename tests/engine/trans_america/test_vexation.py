"""On the board drawn in `tiny_document`."""

import pytest

from tests.support.trans_america import tiny
from trackside.engine.trans_america.rules.legality import Rule

pytestmark = pytest.mark.quick

FAR = "Ash Fir, Date Holly"


def vexed(*moves, deals=(FAR,)):
    return tiny(*deals, vexation=True).play(*moves)


def test_each_player_has_three_coloured_tracks():
    game = vexed("hub B2", "hub D2", "B2=B3 B3=C3", "D2-D3", "B2=A2", "D3-D4")

    assert game.broken_rule("A2=A3") is Rule.NO_COLOURED_LEFT
    assert game.play("A2-A3").written("D2=C2") == "D2=C2"


def test_they_come_back_with_each_round():
    game = vexed(
        "hub A2", "hub D6", "A2=B2 A2=A1", "D6-D5", "B2=A3", deals=["Ash Elm, Date Gum"] * 2
    )

    assert game.position.round == 1
    assert game.position.rails.coloured_left(0) == 3


def test_one_takes_the_place_of_a_black_track_anywhere_in_a_turn():
    game = vexed("hub B4", "hub D2")

    for move in ("B4=B3", "B4=B3 B3-B2", "B4-B3 B3=B2", "B4=B3 B3=B2", "B4=B5"):
        assert game.written(move) == move
    assert game.broken_rule("B4=B5 B4-B3") is Rule.TOO_MUCH_TRACK
    assert game.broken_rule("B2=B1") is Rule.NOT_JOINED_TO_HUB


def test_only_its_owner_builds_on_beyond_it():
    game = vexed("hub B2", "hub B2", "B2=B3 B3-B4")

    assert game.broken_rule("B4-A4") is Rule.NOT_JOINED_TO_HUB
    assert game.play("B2-B1").written("B4-A4") == "B4-A4"


def test_others_reach_the_track_beyond_by_another_link():
    game = vexed("hub B2", "hub B2", "B2=B3 B3-B4", "B2-C3 C3-B3", "B2-B1")

    assert game.written("B4-A4") == "B4-A4"


def test_others_may_use_the_junctions_at_its_ends():
    assert vexed("hub B2", "hub C3", "B2=B3").written("C3-B3 B3-A3") == "C3-B3 B3-A3"


def test_it_finishes_its_owner_and_nobody_else():
    moves = ("hub A1", "hub D6", "A1-A2 A2=A3")

    assert vexed(*moves, deals=["Ash Elm, Date Gum"]).position.round == 1
    assert vexed(*moves, deals=["Date Gum, Ash Elm"]).position.round == 0


def test_it_is_a_wall_in_scoring():
    moves = ["hub C2", "hub A1", "C2-C1", "A1-B1", "C2-C3", "B1-B2", "C3-C4"]
    deals = ["Cedar Gum, Date Fir"]
    open_loss = 13 - vexed(*moves, deals=deals).position.scores[1]
    moves[4] = "C2=C3"
    walled_loss = 13 - vexed(*moves, deals=deals).position.scores[1]

    assert (open_loss, walled_loss) == (5, 6)


def test_at_most_two_touch_a_junction_whoever_owns_them():
    game = vexed("hub B3", "hub B3", "B3=B2", "B3=B4")

    assert game.broken_rule("B3=C3") is Rule.CROWDED_JUNCTION
    assert game.broken_rule("B2-C3 C3=B3") is Rule.CROWDED_JUNCTION
    assert game.written("B3-C3") == "B3-C3"


def test_the_limit_counts_the_first_track_of_the_same_turn():
    assert vexed("hub B3", "hub B3", "B3=B2").broken_rule("B3=B4 B3=C3") is Rule.CROWDED_JUNCTION


def test_no_track_replaces_another():
    game = vexed("hub B2", "hub B2", "B2=B3 B2-C2")

    assert game.broken_rule("B2-B3") is Rule.OCCUPIED
    assert game.broken_rule("B2=C2") is Rule.OCCUPIED
    assert game.play("B2-B1").broken_rule("B2-B3") is Rule.OCCUPIED


def test_it_may_not_shut_a_junction_off():
    game = vexed("hub A1", "hub D6")

    assert game.broken_rule("A1=A2 A1=B1") is Rule.CUTS_OFF
    assert game.written("A1=A2 A1-B1") == "A1=A2 A1-B1"


def test_two_players_walls_shut_a_junction_off_only_from_a_third():
    moves = ("hub A1", "hub A1", "hub D6")

    assert vexed(*moves[:2], "A1=A2").written("A1=B1") == "A1=B1"
    three = vexed(*moves, "A1=A2", deals=[f"{FAR}, Cedar Gum"])
    assert three.broken_rule("A1=B1") is Rule.CUTS_OFF


def test_hints_go_round_a_wall():
    game = vexed("hub C2", "hub C1", "C2=C3", deals=["Ash Fir, Cedar Gum"])
    suggested = game.rules.suggest(game.view)

    assert suggested[0].detail.endswith("2 to go")
    assert not any("C2-C3" in choice.text for choice in suggested)
    assert any("=" in choice.text for choice in suggested)
