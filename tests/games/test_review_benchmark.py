"""The arithmetic of `benchmarks/review.py`, and its pairing of chance."""

import pytest

from benchmarks.review import PLAYERS, Pair, played_on, ratio, report, weaker_turns


def test_turns_of_one_game_count_as_one_for_the_interval():
    parts = [(0, 1, 1), (1, 3, 1)]
    assert [ratio(parts), ratio(parts * 5)] == [pytest.approx((2, 1.96))] * 2


def test_a_rows_scale_takes_in_the_larger_estimates():
    rows = [
        [Pair(game, estimate, lead, 0) for game in (0, 1)] for estimate, lead in ((1, 0), (3, 2))
    ]
    *_, small, large = report((1, 2), rows)

    assert small == "| 1 to 2 | 2 | 1.00 | 0.00 ± 0.00 | 0.00 ± 0.00 | 0.50 ± 0.00 |"
    assert large == "| 2 or more | 2 | 3.00 | 2.00 ± 0.00 | 0.00 ± 0.00 | 0.67 ± 0.00 |"


def test_the_same_move_with_the_same_chance_ends_the_round_alike(catalog):
    match = catalog.find("america").match(PLAYERS, {})
    turn = next(weaker_turns(match, 0))
    scores = played_on(match, *turn, "seed", 0)

    assert scores == played_on(match, *turn, "seed", 0)
    assert max(scores) == match.options["points"] > min(scores)
