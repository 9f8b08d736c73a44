"""Advice on maps at the stated limits stops within its budget of steps."""

import pytest

from tests.support import crowded
from trackside.engine.record import replay
from trackside.engine.tramways.advice import budget, ideas
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.notation.suggest import suggest
from trackside.games.catalog import Catalog


def at_the_record(document):
    catalog = Catalog.load()
    catalog.add(catalog.from_document(document))
    match, record = catalog.read_record(crowded.record())
    *_, state = replay(match.rules, record)
    view = match.rules.private_view(state, match.rules.to_move(state)[0])
    return match.rules, view


@pytest.mark.parametrize("document", [crowded.plain, crowded.with_a_mountain])
@pytest.mark.parametrize("typed", ["", "b", "t"])
def test_suggestions_stay_within_the_budget(document, typed, monkeypatch):
    rules, view = at_the_record(document())
    advisers, begin = [], Adviser.__post_init__
    monkeypatch.setattr(Adviser, "__post_init__", lambda new: begin(new) or advisers.append(new))

    def asked():
        advisers.clear()
        return suggest(Adviser(rules.board, view), typed), sum(each.steps for each in advisers)

    (offered, steps), (offered_again, steps_again) = asked(), asked()

    assert offered
    assert offered_again == offered
    assert steps_again < steps < 4 * budget.MAX_STEPS


def test_a_cut_is_the_same_every_time_and_what_it_leaves_out_can_be_typed(monkeypatch):
    rules, view = at_the_record(crowded.with_a_mountain())
    adviser = Adviser(rules.board, view)
    offered = [idea.words for idea in ideas.link_ideas(adviser)]
    assert offered == [idea.words for idea in ideas.link_ideas(adviser)]

    monkeypatch.setattr(budget, "MAX_STEPS", 3 * budget.MAX_STEPS)
    left_out = [idea for idea in ideas.link_ideas(adviser) if idea.words not in offered]
    monkeypatch.undo()
    assert left_out
    assert rules.parse(view, left_out[0].words).deed == left_out[0].deed


def test_searches_take_turns_until_the_budget_is_spent():
    class Counter:
        steps = 0

    def search(name):
        for number in range(9):
            Counter.steps += budget.MAX_STEPS // 5
            yield f"{name}{number}" if number else None

    assert budget.within_budget(Counter, map(search, "ab")) == [["a1", "a2"], ["b1"]]
