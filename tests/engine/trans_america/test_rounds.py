"""On the board drawn in `tiny_document`."""

import pytest

from tests.support.catalog import shipped
from tests.support.trans_america import tiny
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.rules.deal import deal
from trackside.engine.trans_america.rules.legality import Rule

pytestmark = pytest.mark.quick

QUICK = "Ash Elm, Cedar Gum"  # the first hand costs 2, the second 3
SWAPPED = "Cedar Gum, Ash Elm"
FIRST_SEAT_WINS_ROUND_1 = ("hub A1", "hub D6", "A1-A2-A3")
SECOND_SEAT_WINS_ROUND_2 = FIRST_SEAT_WINS_ROUND_1  # it starts that round


def test_the_others_lose_what_they_lack_and_the_next_seat_begins():
    game = tiny(QUICK, QUICK).play(*FIRST_SEAT_WINS_ROUND_1)

    assert game.position.scores == (13, 10)
    assert (game.position.round, game.position.to_move) == (1, 1)
    assert not game.position.rails.owners
    assert not game.position.hubs


def test_round_n_starts_with_seat_n_modulo_the_players():
    game = tiny(QUICK, SWAPPED, QUICK).play(*FIRST_SEAT_WINS_ROUND_1, *SECOND_SEAT_WINS_ROUND_2)

    assert (game.position.round, game.position.to_move) == (2, 0)


def test_a_double_line_counts_two():
    game = tiny("Ash Elm, Date Holly").play(*FIRST_SEAT_WINS_ROUND_1)

    assert game.position.scores == (13, 13 - (4 + 2))


def test_a_player_finishes_on_anothers_turn_without_their_hub():
    game = tiny(SWAPPED).play("hub A1", "hub D6", "A1-A2-A3")

    assert game.position.scores == (10, 13)


def test_a_second_track_is_dropped_if_the_first_ends_the_round():
    game = tiny(QUICK).play("hub A1", "hub D6", "A1-A2", "D6-D5", "A2-A3 A1-B1")
    ended = next(event for event in game.events if event.kind == "round_ended")

    assert game.moves[-1] == "A2-A3"
    assert ("A1", "B1") not in ended.position.rails.owners


def test_a_second_track_that_would_have_finished_the_mover_is_dropped_too():
    game = tiny(SWAPPED).play("hub A2", "hub C2", "A2-A1 A2-B2", "C2-C1 C2-C3")
    game.play("B2-C3", "C2-D2", "A2-A3 C3-C4")

    assert game.position.scores == (12, 13)


def test_an_illegal_second_track_does_not_ask_whether_the_first_ends_the_round():
    refusals = {
        str(tiny(hands).play("hub A1", "hub D6", "A1-A2", "D6-D5").refusal("A2-A3 D1-D2"))
        for hands in (SWAPPED, "Cedar Gum, Birch Fir")
    }

    assert len(refusals) == 1


def test_track_that_touches_neither_hub_nor_city_is_free_in_scoring():
    game = tiny("Ash Elm, Cedar Gum, Date Holly")
    game.play("hub A1", "hub D3", "hub B6", "A1-A2", "D3-D2 D3-D4", "B6-A6", "A2-A3")

    assert game.position.scores[2] == 13 - (1 + 2 + 1)


def test_several_players_may_finish_at_once_and_share_the_win():
    game = tiny("Birch Elm, Ash Gum, Date Holly", points=1)
    game.play("hub B1", "hub C4", "hub A6", "B1-A1 B1-B2", "C4-B3 B3-A3", "A6-A5", "B2-B3")

    assert game.position.winners == (0, 1)


@pytest.mark.parametrize(("points", "over"), [(4, False), (3, True), (1, True)])
def test_the_game_ends_at_zero_or_below(points, over):
    game = tiny(QUICK, points=points).play(*FIRST_SEAT_WINS_ROUND_1)

    assert game.position.scores == (points, points - 3)
    assert game.rules.to_move(game.state) == (() if over else (1,))
    assert game.rules.result(game.state).winners == ((0,) if over else ())


def test_the_most_points_win_whoever_won_the_last_round():
    game = tiny("Ash Elm, Date Holly", SWAPPED, SWAPPED, points=7)
    game.play(*FIRST_SEAT_WINS_ROUND_1, *SECOND_SEAT_WINS_ROUND_2)
    assert game.position.scores == (4, 1)
    game.play("hub C1", "hub D6", "C1-C2-C3", "D6-D5", "C3-C4")

    assert game.position.winners == (0,)
    assert game.broken_rule("hub A1", seat=0) is Rule.GAME_OVER


@pytest.mark.parametrize(
    ("points", "box_rules", "barrier"), [(13, True, 7), (7, True, 1), (6, True, 0), (13, False, 0)]
)
def test_the_box_rules_move_the_end_after_round_two(points, box_rules, barrier):
    game = tiny(QUICK, SWAPPED, QUICK, points=points, box_rules=box_rules)
    assert game.play(*FIRST_SEAT_WINS_ROUND_1).position.barrier == 0
    assert game.play(*SECOND_SEAT_WINS_ROUND_2).position.barrier == barrier

    game.play(*FIRST_SEAT_WINS_ROUND_1)
    assert game.position.game_over == (points - 6 <= barrier)


def test_a_record_may_stop_before_a_deal_but_not_play_past_it():
    game = tiny(QUICK).play(*FIRST_SEAT_WINS_ROUND_1)

    assert game.rules.to_move(game.state) == (1,)
    assert game.broken_rule("hub A1") is Rule.NO_DEAL


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_a_deal_gives_each_player_their_own_city_of_each_colour(players):
    setup = shipped().find("america").match(players, {}).rules.setup
    deals = [deal(setup, seed=7, round_number=number) for number in range(40)]

    assert len(set(deals)) == 40
    assert {name for hands in deals for hand in hands for name in hand} == set(setup.cities)
    for hands in deals:
        assert len({name for hand in hands for name in hand}) == 5 * players
        assert all(len({setup.cities[name].colour for name in hand}) == 5 for hand in hands)


@pytest.mark.parametrize(
    ("hands", "complaint"),
    [
        ("Ash Elm, Ash Gum", "gives Ash to two players"),
        ("Ash Birch, Cedar Gum", "two red cities"),
        ("Ash, Cedar Gum", "does not have 2 cities"),
        ("Ash Elm, Ceder Gum", "Did you mean Cedar?"),
    ],
)
def test_an_impossible_deal_is_refused(hands, complaint):
    with pytest.raises(Refusal, match=complaint):
        tiny(hands)
