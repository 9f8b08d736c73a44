"""A cached outcome is the one that the rules give, and never another hand's."""

from dataclasses import replace
from random import Random

import pytest

import trackside
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.rules.outcomes import outcome_of
from trackside.engine.tramways.rules.perform import perform


def test_an_outcome_is_shared_only_by_views_that_are_equal():
    match, state = trackside.start_match(trackside.load_map("paris"), 3, seed=1)
    rules, chance, paid = match.rules, Random(1), 0
    for _ in range(40):
        seat = rules.to_move(state)[0]
        view = rules.private_view(state, seat)
        move = rules.computer_move("easy", view, chance)

        outcome = outcome_of(rules.board, view, move)

        assert outcome == perform(rules.board, view, move)
        assert outcome_of(rules.board, rules.private_view(state, seat), move) is outcome
        if move.payment:
            paid += 1
            with pytest.raises(Refusal, match="not in your hand"):
                outcome_of(rules.board, replace(view, hand=()), move)
        state = rules.apply(state, seat, move).state
    assert paid
