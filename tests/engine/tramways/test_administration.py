from dataclasses import replace
from itertools import permutations

import pytest

from tests.support.tramways import staged
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Phase

pytestmark = pytest.mark.quick


def closing(*hands, map_id="town", **position):
    return staged(map_id, *hands, phase=Phase.ADMINISTRATION, **{"passengers": (), **position})


def test_the_example_of_a_passengers_building_is_legal():
    game = closing("passenger")
    example = game.refusal("admin 201:passenger").remedy.split("`")[1]

    assert example in game.written(f"admin 201:{example}")


def test_icons_bring_a_worker_money_calm_and_a_passenger():
    game = closing("worker, money4, calm, passenger").stage_player(
        workers=0, stress=3, hand_limit=1
    )
    game.play("admin 201 202 203 204:passenger@mill")

    assert (game.standing(), game.player().workers) == ((0, 7, 2), 1)
    assert game.position.passengers == ("mill",)


@pytest.mark.parametrize("workers", [2, 3])
def test_a_worker_icon_never_takes_a_player_above_two(workers):
    game = closing("worker").stage_player(workers=workers)

    assert game.play("admin 201").player().workers == workers


def test_the_stress_for_further_icons_comes_after_their_effects():
    assert closing("calm money2").play("admin 201:calm+money2").standing() == (0, 5, 1)


def test_a_consequence_comes_before_the_effect():
    assert closing("money4; fee").stage_player(money=0).play("admin 201").standing() == (0, 4, 1)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("admin 201:passenger@belleville", Rule.NO_ROOM),
        ("admin 201:passenger@marais", Rule.NO_ROOM),
        ("admin 201:passenger@7", Rule.NO_ROOM),
        ("admin 201:passenger", Rule.NO_ROOM),
        ("admin 202:rail2", Rule.SPARE_ICON),
        ("admin 202", Rule.NOT_ON_CARD),
        ("admin discard 201 202 231", Rule.CANNOT_AFFORD),
        ("seat1 admin keep", Rule.NOT_YOUR_TURN),
        ("admin", Rule.UNREADABLE),
    ],
)
def test_illegal_administration(move, rule):
    game = closing("passenger, rail2", map_id="paris", passengers=("belleville",))

    assert game.stage_player(money=1).broken_rule(move) is rule


def test_the_first_discard_is_free_and_new_money_pays_for_the_others():
    game = closing("money2, rail1, rail1, rail1; stress").stage_player(money=0, hand_limit=1)

    assert game.play("admin 201 discard 202 203 204").standing() == (0, 0, 0)
    assert game.player().discards == (201, 202, 203, 204)


def test_the_deck_is_drawn_first_and_then_the_shuffled_discards():
    game = closing("rail1").stage_player(discards=(1, 2, 3, 4, 5, 6))
    game.state = replace(game.state, decks=((101, 102), ()))
    game.play("admin discard 201")

    assert {101, 102, 231} < set(game.state.hands[0])
    assert (game.player().hand_size, game.player().deck_size, game.player().discards) == (7, 3, ())
    assert game.events[-1].new_hands == (0,)


def test_the_discards_stay_until_the_deck_runs_out():
    game = closing("").stage_player(discards=(1, 2), hand_limit=3)
    game.state = replace(game.state, decks=((101, 102), ()))

    assert game.play("admin keep").player().discards == (1, 2)


def test_drawing_stops_when_both_are_empty_and_a_full_hand_draws_nothing():
    assert closing("rail1").stage_player(discards=(1,)).play("admin keep").hand() == [1, 201]
    full = closing("rail1, rail1").stage_player(hand_limit=2, discards=(1,))
    assert full.play("admin keep").hand() == [201, 202]


def test_all_move_at_once_and_any_order_gives_the_same_game():
    moves = ["admin 201:passenger@javel", "admin 202:passenger@javel", "admin discard 203"]
    ends = []
    for order in permutations(range(3)):
        game = closing("passenger", "passenger", "rail1", map_id="paris")
        for seat in range(3):
            game.stage_player(seat, discards=tuple(range(1 + 8 * seat, 9 + 8 * seat)))
        assert game.position.to_move == (0, 1, 2)
        for seat in order:
            game.play(moves[seat], seat=seat)
        ends.append(game.state)

    assert all(end == ends[0] for end in ends)
    assert (ends[0].position.round, ends[0].position.passengers) == (2, ("javel",))


def test_nobody_administers_twice():
    assert closing().play("admin keep").broken_rule("admin keep", seat=0) is Rule.NOT_YOUR_TURN


def test_round_six_has_icons_only_and_ends_the_game():
    game = closing("money4", round=6).stage_player(discards=(1, 2))
    assert game.broken_rule("admin discard 201") is Rule.WRONG_PHASE

    game.play("admin 201", "admin keep")

    assert (game.hand(), game.position.phase, game.position.to_move) == ([], Phase.OVER, ())
    assert game.broken_rule("pass", seat=0) is Rule.GAME_OVER


def test_the_proposal_takes_what_is_free_and_drops_a_void_card():
    game = closing("worker, money3, strip rail3 leisure").stage_player(workers=1)
    game.hold(0, 201, 202, 203, 301)

    assert game.written("admin auto") == "seat0 admin 201:worker 202:money3 discard 301"


def finished(*players):
    game = staged("town").lay(0, "home A2 A4 mill", "shop E2 D2")
    game.stage(phase=Phase.ADMINISTRATION, round=6, queue=(0, 1))
    for seat, (hp, money, stress) in enumerate(players):
        game.stage_player(seat, hp=hp, money=money, stress=stress)
    return game.rules.result(game.play("admin keep", "admin keep").state)


@pytest.mark.parametrize(("step", "loss"), list(enumerate([1, 2, 3, 5, 8, 13, 21])))
def test_the_final_score_counts_completed_links_full_tens_and_stress(step, loss):
    assert finished((10, 29, step), (0, 0, 0)).scores == (10 + 3 + 2 - loss, -1)


def test_a_tie_goes_to_more_cash_and_is_then_shared():
    assert finished((7, 4, 0), (10, 5, 0)).winners == (1,)
    assert finished((7, 5, 0), (10, 5, 0)).winners == (0, 1)


def test_a_card_that_is_discarded_anyway_is_the_one_lost_to_a_consequence():
    game = closing("worker; discard, rail1")

    assert (
        game.written("admin 201 discard 202 231") == "seat0 admin 201:worker lose 202 discard 231"
    )
