import pytest

from tests.support.trans_america import america, tiny
from trackside.engine.trans_america.rules.legality import Rule

pytestmark = pytest.mark.quick


def opened(**options):
    return america("hub E9", "hub I6", **options)


def test_a_round_opens_with_hubs():
    assert america().broken_rule("E9-E8") is Rule.HUB_FIRST
    assert opened().broken_rule("hub E8") is Rule.ONE_HUB


def test_a_hub_may_stand_anywhere_even_on_another():
    assert america("hub A3", "hub A3").position.hubs == {0: "A3", 1: "A3"}
    assert america("hub Dallas").position.hubs == {0: "K10"}


def test_the_box_rules_keep_hubs_apart():
    game = america("hub A3", box_rules=True)

    assert game.broken_rule("hub A3") is Rule.HUB_TAKEN
    assert game.written("hub A4") == "hub A4"


@pytest.mark.parametrize("move", ["E9-E8", "E9-E8 E8-E7", "E9-E8 E9-F9", "E9-E10"])
def test_a_turn_is_one_double_or_up_to_two_singles(move):
    game = opened().play(move)

    assert game.moves[-1] == move
    assert game.position.to_move == 1


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("E9-E10 E9-E8", Rule.TOO_MUCH_TRACK),
        ("E9-E8 E9-E10", Rule.TOO_MUCH_TRACK),
        ("E9-E10 E9-D9", Rule.TOO_MUCH_TRACK),
        ("E9-E8-E7-E6", Rule.TOO_MUCH_TRACK),
        ("E9-E8 E8-E9", Rule.OCCUPIED),
        ("E7-E6", Rule.NOT_JOINED_TO_HUB),
        ("I6-I7", Rule.NOT_JOINED_TO_HUB),
        ("E8-E7 E9-E8", Rule.NOT_JOINED_TO_HUB),
        ("E9-E7", Rule.NOT_NEIGHBOURS),
        ("E9-E9", Rule.NOT_NEIGHBOURS),
        ("E9-Z9", Rule.NO_SUCH_JUNCTION),
        ("E9-E19", Rule.NO_SUCH_JUNCTION),
        ("E9=E8", Rule.NO_VEXATION),
        ("pass", Rule.NO_PASSING),
    ],
)
def test_illegal_track(move, rule):
    assert opened().broken_rule(move) is rule


@pytest.mark.parametrize("move", ["E7-E6", "E9-E8 E9-E10", "E9-E8 E8-E9", "E9=E8", "hub E8", "???"])
def test_the_move_that_a_refusal_offers_is_legal(move):
    game = opened()
    offered = game.refusal(move).remedy.split("`")[1]

    assert game.written(offered) == offered


def test_only_the_seat_to_move_moves():
    assert opened().broken_rule("I6-I7", seat=1) is Rule.NOT_YOUR_TURN


def test_a_line_holds_one_track():
    assert america("hub F9", "hub F8", "F9-F8").broken_rule("F8-F9") is Rule.OCCUPIED


def test_a_rivals_track_is_usable_once_joined_even_within_the_turn():
    game = america("hub F9", "hub F8", "F9-G9 G9-G10")

    assert game.broken_rule("G9-G8") is Rule.NOT_JOINED_TO_HUB
    game.play("F8-F9 G10-H10")
    assert [event.others for event in game.events if event.kind == "networks_joined"] == [(0,)]


def test_a_track_may_close_a_loop():
    game = tiny("Ash Fir, Date Holly").play("hub B2", "hub D2", "B2-B3 B3-C3", "D2-D3")

    assert game.written("C3-B2") == "C3-B2"
