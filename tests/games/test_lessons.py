"""Every step of every lesson, on the rules and numbers of today."""

import json
import re
from dataclasses import replace
from functools import cache

import pytest

from tests.support.catalog import shipped
from trackside.engine.draft import proposal_text
from trackside.engine.refusal import Refusal
from trackside.games import GAMES
from trackside.games.catalog import Catalog
from trackside.games.lesson import LEARNER, load_lesson
from trackside.maps.tramways import loader

pytestmark = pytest.mark.quick

TAUGHT = [game.id for game in GAMES if game.lesson]
MAX_DRAFTS = 150  # of a step, the nearest to its opening first
every_lesson = pytest.mark.parametrize("game", TAUGHT)


@cache
def lesson_of(game):
    return load_lesson(shipped(), shipped().game(game))


def attempts(step):
    """What comes of each move that the step's buttons and menus lead to."""
    texts, moves = [proposal_text(0), ""], {}
    for text in texts:
        draft = step.match.draft(step.view, text)
        if draft.move:
            moves.setdefault(draft.move, draft.text or text)
        groups = draft.proposals, draft.toggles, *draft.keypad, *(m.choices for m in draft.menus)
        found = dict.fromkeys(choice.text for group in groups for choice in group)
        texts += [each for each in found if each not in texts][: MAX_DRAFTS - len(texts)]
    return [step.attempt(text) for text in moves.values()]


def with_steps(tmp_path, game, change):
    document = json.loads(shipped().game(game).lesson.read_text(encoding="utf-8"))
    change(document["steps"])
    (path := tmp_path / "lesson.json").write_text(json.dumps(document))
    return load_lesson(shipped(), replace(shipped().game(game), lesson=path))


def test_both_games_have_a_lesson():
    assert TAUGHT == ["trans-america", "tramways"]


@every_lesson
def test_each_step_is_the_learners_turn_and_accepts_its_answer(game):
    for step in lesson_of(game).steps:
        assert LEARNER in step.match.rules.to_move(step.state), step.entry.title
        assert step.attempt(step.entry.answer).accepted, step.entry.title
        assert step.attempt(step.answer()).accepted, step.entry.title
    assert shipped().find(lesson_of(game).practice_map).game.id == game


@every_lesson
def test_a_step_opens_on_an_accepted_move_unless_finding_it_is_the_exercise(game):
    for step in lesson_of(game).steps:
        assert step.attempt(step.opening()).accepted != step.entry.exercise, step.entry.title


@every_lesson
def test_the_menus_lead_to_an_answer_and_to_each_of_a_steps_own_remarks(game):
    shared = len(json.loads(shipped().game(game).lesson.read_bytes()).get("misses", ()))
    for step in lesson_of(game).steps:
        tried, misses = attempts(step), step.entry.misses
        assert any(each.accepted for each in tried), step.entry.title
        own = {miss.say for miss in misses[: len(misses) - shared]}
        assert own <= {each.remark for each in tried}, step.entry.title


@every_lesson
def test_a_lesson_needs_no_proposal(game, monkeypatch):
    rules = type(lesson_of(game).steps[0].match.rules)
    monkeypatch.setattr(rules, "proposes", False)
    for step in load_lesson(shipped(), shipped().game(game)).steps:
        assert step.proposed_answer() is None
        assert step.attempt(step.answer()).accepted, step.entry.title


@every_lesson
def test_no_price_or_reward_is_typed_into_a_text(game):
    written = shipped().game(game).lesson.read_text(encoding="utf-8")
    assert re.findall(r"\$\d|\d+\W* (?:more )?(?:HP|stress|points)\b", written) == []


def test_the_text_follows_the_editions_numbers(tmp_path, monkeypatch):
    edition = json.loads((loader.FOLDER / "editions" / "2.json").read_bytes())
    edition["deck"]["numbers"] |= {
        "link_hp": 41,
        "commerce_money": 42,
        "fare_per_tile": 43,
        "leisure_prices": [44],
        "stress_track": [0, 45, 46, 47],
    }
    (tmp_path / "editions").mkdir()
    (tmp_path / "editions" / "2.json").write_text(json.dumps(edition))
    monkeypatch.setattr(loader, "FOLDER", tmp_path)

    lesson = load_lesson(Catalog(maps=shipped().maps), shipped().game("tramways"))
    text = " ".join(step.entry.text + step.entry.after for step in lesson.steps)
    assert all(number in text for number in ("41 HP", "$42", "$43", "1 for $44", "0, 45, 46, 47"))
    assert all(step.attempt(step.answer()).accepted for step in lesson.steps)


def test_the_lessons_boat_is_that_of_paris_and_its_bridges_are_those_of_new_york():
    taught = lesson_of("tramways").steps[0].match.map.board.rules
    paris, new_york = (shipped().find(name).board.rules for name in ("paris", "new-york"))
    assert (taught.boat_fare, taught.boat_hp) == (paris.boat_fare, paris.boat_hp)
    assert (taught.bridge_toll, taught.bridge_hp) == (new_york.bridge_toll, new_york.bridge_hp)


def test_a_move_that_the_rules_refuse_is_reported_with_its_step(tmp_path):
    with pytest.raises(Refusal, match="Step 2 of the lesson of Trans America"):
        with_steps(tmp_path, "trans-america", lambda steps: steps[1].update(before=["A8-A9"]))


def test_staging_a_field_that_the_state_lacks_is_an_error(tmp_path):
    with pytest.raises(KeyError, match="purses"):
        with_steps(tmp_path, "tramways", lambda steps: steps[1].update(stage={"purses": 1}))
