"""What the stronger computers reckon with: trees, guesses, forecasts and chances."""

from random import Random

import numpy as np
import pytest

from tests.support.catalog import shipped
from tests.support.trans_america import (
    EAST,
    THIRD,
    WEST,
    Game,
    america,
    grid,
    map_of,
    random_move,
    tiny_document,
)
from trackside.engine.trans_america.computers.beliefs import guess, guess_blindly
from trackside.engine.trans_america.computers.evaluation import Evaluation, Priorities
from trackside.engine.trans_america.computers.forecast import NEVER, play_ahead
from trackside.engine.trans_america.computers.grid import WALL, grid_of
from trackside.engine.trans_america.computers.random_arrays import RandomArrays
from trackside.engine.trans_america.computers.steiner_trees import SteinerTrees
from trackside.engine.trans_america.computers.turn_search import TurnSearch
from trackside.engine.trans_america.computers.winning_chances import CERTAIN, winning_chances
from trackside.engine.trans_america.rules.play import shortfall

pytestmark = pytest.mark.quick


def under_way(map_id, turns, **options):
    rules = shipped().find(map_id).match(4, options).rules
    state, chance = rules.start(7)[0], Random(7)
    for _ in range(turns):
        view = rules.private_view(state, state.position.to_move)
        state = rules.apply(state, view.seat, random_move(rules, view, chance)).state
    return rules, state


def batch(setup, state):
    arrays, index = grid_of(setup.board), setup.board.index
    hands = [[index[at] for at in setup.junctions_of(hand)] for hand in state.hands]
    prices = [arrays.prices(state.position.rails, seat) for seat in range(setup.players)]
    return SteinerTrees(arrays, np.array(hands), np.array(prices)).costs.tolist()


def scored(setup, state):
    return [shortfall(setup, state.position.rails, *held).loss for held in enumerate(state.hands)]


@pytest.mark.parametrize("map_id", ["america", "europe", "north-america", "australia"])
def test_a_batch_of_trees_costs_what_the_scoring_charges(map_id):
    rules, state = under_way(map_id, 16, vexation=True)

    assert state.position.rails.coloured
    assert batch(rules.setup, state) == scored(rules.setup, state)


def test_trees_too_dear_for_a_byte_are_still_exact():
    winding = [*grid("ACEGI", 30), "B30", "D1", "F30", "H1"]
    piles = {"red": ["A1", "A2", "A3"], "blue": ["I30", "I29", "I28"]}
    cities = [
        {"name": f"Town{at}", "color": colour, "at": at}
        for colour, pile in piles.items()
        for at in pile
    ]
    document = tiny_document(junctions=winding, doubles={}, cities=cities)
    game = Game(map_of(document), [["TownA1", "TownI30"], ["TownA2", "TownI29"]])

    assert batch(game.setup, game.state) == scored(game.setup, game.state)
    assert min(scored(game.setup, game.state)) > WALL


def test_a_plan_leaves_to_go_what_the_scoring_would_charge():
    rules, state = under_way("europe", 16, vexation=True)
    setup, view = rules.setup, rules.private_view(state, state.position.to_move)
    deals = guess_blindly(setup, view, 2, RandomArrays(Random(0))).hands
    no_futures = np.empty((0, len(setup.board.costs)), dtype=np.uint8)
    planner = TurnSearch(Evaluation(setup, view, Priorities(today=1, rivals=1), deals, no_futures))
    plans = planner.plans()

    assert {len(plan.tracks) for plan in plans} == {1, 2}
    for plan in plans:
        rails = view.position.rails
        for track in plan.tracks:
            rails = rails.plus(view.seat, track)
        assert plan.to_go == shortfall(setup, rails, view.seat, view.hand).loss
        assert planner.rate(plan.tracks) == plan


@pytest.mark.parametrize("guesser", [guess, guess_blindly])
@pytest.mark.parametrize("map_id", ["north-america", "australia"])
def test_guessed_hands_could_have_been_dealt(map_id, guesser):
    rules, state = under_way(map_id, 10)
    setup, view = rules.setup, rules.private_view(state, 2)
    deals = guesser(setup, view, 30, RandomArrays(Random(0))).hands

    for deal in deals:
        hands = [[setup.city_at[setup.board.junctions[at]] for at in hand] for hand in deal]
        assert tuple(city.name for city in hands.pop(view.seat)) == view.hand
        for hand in hands:
            assert len({city.colour for city in hand}) == setup.board.hand_size
            assert not {city.name for city in hand} & set(view.hand)


def easy_opening(turns):
    game, chance = america(hands=(WEST, EAST, THIRD)), Random(3)
    for _ in range(turns):
        game.play(str(game.rules.computer_move("easy", game.view, chance)))
    return game


def share_guessed(game, guesser):
    """Of the rivals' true cities."""
    deals = guesser(game.setup, game.view, 100, RandomArrays(Random(0))).hands
    index = game.setup.board.index
    return np.mean(
        [
            np.isin(deals[:, seat], [index[at] for at in game.setup.junctions_of(hand)])
            for seat, hand in ((1, EAST), (2, THIRD))
        ]
    )


def test_hubs_and_tracks_give_away_more_and_more_of_a_hand():
    hubs_only, later = easy_opening(3), easy_opening(18)

    assert share_guessed(later, guess_blindly) < 0.3
    assert 0.35 < share_guessed(hubs_only, guess) < 0.55
    assert share_guessed(later, guess) > 0.6


def test_a_rival_who_starts_off_their_cities_is_not_taken_for_a_walker():
    game = america("hub Omaha", "hub Phoenix", "hub F9", hands=(WEST, EAST, THIRD))
    walkers = guess(game.setup, game.view, 100, RandomArrays(Random(0))).walkers.mean(axis=0)

    assert walkers[1] > 0.8
    assert walkers[2] < 0.1


def test_a_forecast_lays_a_turns_worth_of_new_track_a_lap():
    game = america("hub Omaha", "hub Phoenix", "E9-E8", "Phoenix-K4")
    dice, arrays = RandomArrays(Random(0)), grid_of(game.setup.board)
    forecast = play_ahead(game.setup, game.view, guess(game.setup, game.view, 20, dice), dice)
    built = arrays.prices(game.position.rails, 0) == 0

    assert (forecast.laid[:, built] == NEVER).all()
    for laid, steps in zip(forecast.laid, forecast.steps, strict=True):
        spent = np.bincount(laid[laid != NEVER] // 2, arrays.costs[laid != NEVER])
        assert len(spent) == steps // 2 > 2
        assert set(spent) <= {1, 2}


def test_chances_are_certain_only_once_somebody_reaches_the_barrier():
    scores = np.array([[9, 8, 3], [9, 9, 3], [8, 9, 3], [9, 8, 4], [8, 9, 4]])
    won, shared, lost, ahead, behind = winning_chances(scores, barrier=3, seat=0)

    assert (won, shared, lost) == (CERTAIN, CERTAIN // 2, 0)
    assert CERTAIN > ahead > behind > 0
