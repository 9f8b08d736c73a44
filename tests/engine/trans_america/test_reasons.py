"""The reason for a proposal, and how the review compares two moves."""

import re
from collections import defaultdict
from random import Random

import pytest

from tests.support.catalog import shipped
from tests.support.trans_america import america, tiny
from trackside.engine.trans_america.advice.comparison import compare
from trackside.engine.trans_america.model.events import NetworksJoined
from trackside.engine.trans_america.model.moves import LayTracks


def compared(game, played, better, by_rivals=()):
    moves = (game.rules.parse(game.view, text) for text in (played, better))
    return compare(game.rules.setup, game.view, *moves, defaultdict(float, by_rivals))


@pytest.mark.parametrize(("map_id", "players"), [("america", 2), ("europe", 5)])
def test_every_proposal_has_one_reason_and_what_it_claims_comes_true(map_id, players):
    rules, chance = shipped().find(map_id).match(players, {}).rules, Random(1)
    (state, _), claims = rules.start(1), set()
    while not state.position.round and not state.position.shortfalls:
        seat = state.position.to_move
        view = rules.private_view(state, seat)
        draft = rules.propose(view, chance.randrange(4))
        (reason,) = re.findall(rf"^Why {draft.proposed + 1}: (.+)$", draft.prompt, re.MULTILINE)
        step = rules.apply(state, seat, draft.parsed)
        if isinstance(draft.parsed, LayTracks) and not any(e.scene for e in step.events):
            spent = sum(rules.setup.board.costs[track.line] for track in draft.parsed.tracks)
            saved = rules.progress(step.state)[seat] - rules.progress(state)[seat]
            facts = {
                "all of it": saved == spent,
                "none of it": saved == 0,
                "from a rival's track": any(isinstance(e, NetworksJoined) for e in step.events),
                "ends the round": False,
            }
            assert {words: words in reason for words in facts} == facts, reason
            claims |= {words for words in facts if words in reason}
        state = step.state
    assert {"all of it", "from a rival's track"} <= claims


def test_a_missed_finish_is_all_that_is_said():
    game = tiny("Ash Elm, Date Holly").play("hub Ash", "hub Date")
    finish = game.rules.propose(game.view, 0)

    assert "Why 1: it joins your last city, which ends the round." in finish.prompt
    (reason,) = compared(game, "A1-A2", finish.move)
    assert reason.startswith("It joins all your cities and ends the round; yours left ")


def test_a_wasted_track_is_told_by_what_is_left_and_to_which_cities():
    game = america().play("hub E5", "hub K16")
    best = game.rules.propose(game.view, 0)
    first = str(best.parsed.tracks[0])
    left = int(re.search(r"leaves (\d+)", best.proposals[0].detail)[1])
    found = compared(game, first, best.move)

    assert found[0] == f"It leaves {left} to build, where yours left {left + 1}."
    assert any(f" to {city} (yours " in found[-1] for city in game.view.hand)
    assert compared(game, best.move, first)[-1].startswith("Its price: it leaves")


def test_track_that_a_rival_joins_or_would_lay_is_named():
    game = america().play("hub E5", "hub E6")
    line = game.rules.parse(game.view, "E5-E6").tracks[0].line
    found = " ".join(compared(game, "E5-E6", "E5-E4", {line: 0.9}))

    assert "a rival might well have laid that track for you" in found
    assert "Yours paid to join a rival's network" in found
    assert "It joins a rival's network" in " ".join(compared(game, "E5-E4", "E5-E6"))


def test_a_stray_hub_is_told_by_the_track_that_it_adds():
    game = america()
    found = compared(game, "hub K3", game.rules.propose(game.view, 0).move)
    assert re.fullmatch(
        r"It leaves \d+ to build; yours lay off your route, and left \d+\.", found[0]
    )
