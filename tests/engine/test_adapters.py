"""Released functions of the engine that the project no longer calls still do their work."""

from random import Random

from trackside.engine.tramways.buttons.review import outcome, summary
from trackside.engine.tramways.computers.planner import second_opinion

from tests.support.catalog import shipped
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.trans_america.notation import read_places, tokens_of


def opening(map_id):
    rules = shipped().find(map_id).match(3, {}).rules
    return rules, rules.start(1)[0]


def test_a_tramways_moves_summary_outcome_and_second_opinion():
    rules, state = opening("paris")
    while not state.position.phase.acting:
        view = state.view(state.position.to_move[0])
        state = rules.apply(state, view.seat, rules.computer_move("easy", view, Random(1))).state
    view = state.view(state.position.to_move[0])
    draft, adviser = rules.draft(view, "take money"), Adviser(rules.board, view)

    assert summary(adviser, draft.parsed) == draft.prompt
    assert outcome(adviser, draft.parsed).startswith("**+$2.**\nYou would have")
    assert second_opinion(rules.board, view, draft.parsed, Random(1)) == rules.second_opinion(
        view, draft.parsed, Random(1)
    )


def test_trans_americas_places_are_read_without_filler_words():
    rules, state = opening("america")
    tokens = tokens_of("please build from Omaha to E8")

    assert read_places(rules.setup, rules.private_view(state, 0), tokens) == ["E9", "-", "E8"]
