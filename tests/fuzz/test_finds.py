"""What fuzzing has found, and the stated limits."""

import json
import unicodedata

import pytest

from tests.fuzz.targets import (
    TARGETS,
    kept,
    outcome,
    position,
    records,
    replay_record,
    tramways_maps,
    trans_america_maps,
    use_map,
)
from trackside.engine.game import MAX_MOVE_LENGTH
from trackside.engine.record import MAX_MOVES
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.state import Phase
from trackside.engine.words import fold

PARIS = "paris-5-players"
FORGED = (
    *("@", "@nothing", "@build nowhere", "@trip nowhere", "@trip <t:1>", "@trip 7 8", "@lay"),
    *("@lay ? N", "@lay A1 N", "@lay E9 ?", "@lay Z99 SS", "@lay 7 E", f"@lay E9 {'N' * 30}"),
)


def first_turn_of(phase):
    return next(n for n, state in enumerate(kept(PARIS)[2]) if state.position.phase is phase)


@pytest.mark.parametrize("phase", [Phase.DRAFT, Phase.AUCTION, Phase.LAST_ACTIONS])
def test_a_step_that_no_button_carries_is_refused(phase):
    turn = first_turn_of(phase)
    rules = {outcome(TARGETS["tramways drafts"], (PARIS, turn, text)) for text in FORGED}

    assert rules == {"unreadable" if phase.acting else "wrong-phase"}


@pytest.mark.parametrize(
    ("letters", "result"),
    [
        ("W", "accepted"),
        ("WE", "unreadable"),  # back on itself
        ("WSWS", "unreadable"),  # a curve on a bridge
        ("WSWSWSWSWSWS", "unreadable"),  # and on, where no tile can lie
    ],
)
def test_tile_by_tile_takes_only_tiles_that_can_lie_there(letters, result):
    case = "new-york-4-players", 84, f"@lay O7 {letters}"
    assert outcome(TARGETS["tramways drafts"], case) == result


def test_a_plan_of_administration_must_fit_the_hand_and_the_board():
    turn = first_turn_of(Phase.ADMINISTRATION)
    idle = "-" * len(position(PARIS, turn)[3].hand)

    def result(plan):
        return outcome(TARGETS["tramways drafts"], (PARIS, turn, f"@admin {plan}"))

    assert result(idle) == "accepted"
    for plan in ("", f"{idle}-", f"z{idle[1:]}", f"?{idle[1:]}", f"{idle} 99", f"{idle} x"):
        assert result(plan) == "unreadable"


@pytest.mark.parametrize("flood", ["\ufdfa" * 5000, "a" + "\u0301\u0316" * 5000, "é" * 5000])
def test_only_the_start_of_a_flood_is_folded(flood, monkeypatch):
    asked, normalize = [], unicodedata.normalize
    with monkeypatch.context() as patch:
        patch.setattr(unicodedata, "normalize", lambda *a: asked.append(a[1]) or normalize(*a))
        folded = fold(flood)

    assert 0 < len(folded) <= len(asked[0]) == 2 * MAX_MOVE_LENGTH


def test_only_the_start_of_a_flood_of_ascii_is_folded():
    assert fold("A" * 5000) == "a" * 2 * MAX_MOVE_LENGTH


def test_a_flood_of_words_is_not_completed():
    match, _, _, view = position("america-4-players-vexation", 50)
    move = match.rules.suggest(view)[0].text

    assert match.rules.suggest(view, "then " * 5 + move)[0].text == move
    assert match.rules.suggest(view, "then " * 50 + move) == ()


def refusal_of(use, document):
    with pytest.raises(Refusal) as caught:
        use(json.dumps(document).encode())
    assert len(str(caught.value)) < 300
    return str(caught.value)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"players": 10**3000}, "is for 2–8 players"),
        ({"colours": ["red"] * 9}, "at most 8"),
        ({"moves": ["pass"] * (MAX_MOVES + 1)}, f"at most {MAX_MOVES}"),
        ({"moves": ["hub E9".ljust(MAX_MOVE_LENGTH + 1)]}, f"at most {MAX_MOVE_LENGTH} characters"),
        ({"moves": [0] * 6000}, "6,000 in all"),
        ({"options": {"points": 100}}, "from 1 to 99"),
    ],
)
def test_a_record_past_a_limit_is_refused_in_few_words(changes, words):
    assert words in refusal_of(replay_record, records()[0] | changes)


@pytest.mark.parametrize(
    ("maps", "changes", "words"),
    [
        (tramways_maps, {"deck": {"development": [0] * 9000}}, "at most 40 entries, not 9000"),
        (tramways_maps, {"deck": {"generic": ["void"] * 5}}, "at most 4 entries, not 5"),
        (trans_america_maps, {"scenery": {"land": [0] * 1001}}, "at most 1000 entries"),
        (trans_america_maps, {"scenery": {"lakes": [[0] * 9000]}}, "`lakes`, entry 1, entry 1"),
        (trans_america_maps, dict.fromkeys(map(str, range(6000)), 0), "6,000 in all"),
    ],
)
def test_a_map_past_a_limit_is_refused_in_few_words(maps, changes, words):
    assert words in refusal_of(use_map, maps()[0] | changes)
