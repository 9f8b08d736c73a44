"""A game's lesson: positions on the real rules, each with a move that the learner is asked for.

A step's position does not depend on how the learner answered the earlier ones, so its number is
all that has to be remembered.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from trackside.engine.draft import Choice, proposal_text
from trackside.engine.game import AnyRules, Event, Move, PrivateView, State, play_text
from trackside.engine.options import OptionValues
from trackside.engine.refusal import Refusal, about
from trackside.games.catalog import Catalog
from trackside.games.game import Game, Match
from trackside.games.lesson_file import LessonFile, StepEntry
from trackside.maps.files import read_json, validated

LEARNER = 0  # the seat
_PLAYERS = 2


@dataclass(frozen=True, slots=True)
class Attempt:
    """What came of a learner's legal move."""

    move: Move
    accepted: bool
    remark: str  # the lesson's word on such a move, if it is not accepted and there is one
    state: State  # with the rival's replies, if it is accepted
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class LessonStep:
    """A step with its numbers filled in, and its position."""

    entry: StepEntry
    match: Match
    state: State

    @property
    def view(self) -> PrivateView:
        return self.match.rules.private_view(self.state, LEARNER)

    def attempt(self, text: str) -> Attempt:
        """Plays the move that a draft's text stands for. An illegal one is refused."""
        rules, entry = self.match.rules, self.entry
        if (move := self.match.draft(self.view, text).move) is None:
            raise Refusal("unfinished-move", "That is not a whole move.", "Begin it again.")
        played = play_text(rules, self.state, LEARNER, move)
        facts = rules.write(played.played), played.events
        if not entry.accept.holds(*facts):
            remark = next((miss.say for miss in entry.misses if miss.holds(*facts)), "")
            return Attempt(played.played, False, remark, played.state, played.events)
        state, replies = _after(rules, played.state, entry.replies)
        return Attempt(played.played, True, "", state, played.events + replies)

    def proposed_answer(self) -> Choice | None:
        """The first of the turn's proposals that the step accepts."""
        proposals = self.match.draft(self.view, proposal_text(0)).proposals
        return next((each for each in proposals if self.attempt(each.text).accepted), None)

    def answer(self) -> str:
        """The draft's text of an accepted move: a proposal if one is, as most learners take it."""
        proposal = self.proposed_answer()
        return proposal.text if proposal else self.entry.answer

    def opening(self) -> str:
        """The text of the draft that the step opens on."""
        return proposal_text(0) if self.entry.exercise else self.answer()


@dataclass(frozen=True, slots=True)
class Lesson:
    game: Game
    steps: tuple[LessonStep, ...]
    ending: str
    rival: str
    practice_map: str
    practice_options: OptionValues

    def step_for(self, number: int, name: str, username: str = "") -> LessonStep:
        """A step, counted from 0, with the learner's name on their seat."""
        step = self.steps[number]
        match = replace(step.match, names=(name, self.rival), usernames=(username, ""))
        return replace(step, match=match)


class Lessons:
    """The lessons of a catalog's games. The first call of `of` plays one through, which blocks."""

    def __init__(self, catalog: Catalog) -> None:
        self.games = [game for game in catalog.games if game.lesson]
        self.of = lru_cache(lambda game_id: load_lesson(catalog, catalog.game(game_id)))


def load_lesson(catalog: Catalog, game: Game) -> Lesson:
    if game.lesson is None:
        raise Refusal("no-lesson", f"{game.title} has no lesson.", "Read its rules instead.")
    file = validated(LessonFile, read_json(game.lesson))
    own_map = catalog.from_document({**file.map, "game": game.id})
    steps: list[LessonStep] = []
    for number, entry in enumerate(file.steps, 1):
        with about(f"Step {number} of the lesson of {game.title}"):
            if start := entry.start:
                game_map = catalog.find(start.map) if start.map else own_map
                match = game_map.match(_PLAYERS, start.options)
                state = match.rules.start_recorded(start.chance)
            else:
                match, state = steps[-1].match, steps[-1].attempt(steps[-1].answer()).state
            state, _ = _after(match.rules, _staged(match.rules, state, entry.stage), entry.before)
        texts = {key: _filled(getattr(entry, key), match) for key in ("text", "ask", "after")}
        misses = tuple(
            miss.model_copy(update={"say": _filled(miss.say, match)})
            for miss in entry.misses + file.misses
        )
        steps.append(LessonStep(entry.model_copy(update={**texts, "misses": misses}), match, state))
    practice = catalog.find(file.practice_map)
    ending = _filled(file.ending, practice.match(practice.info.min_players, file.practice_options))
    return Lesson(game, tuple(steps), ending, file.rival, file.practice_map, file.practice_options)


def _filled(text: str, match: Match) -> str:
    return text.format(**match.options, **match.map.game.lesson_terms(match.map.board))


def _after(rules: AnyRules, state: State, moves: Iterable[str]) -> tuple[State, tuple[Event, ...]]:
    events: tuple[Event, ...] = ()
    for text in moves:
        played = play_text(rules, state, rules.author(state, text), text)
        state, events = played.state, events + played.events
    return state, events


def _staged(rules: AnyRules, state: State, changes: dict[str, Any]) -> State:
    if not changes:
        return state
    adapter = TypeAdapter(rules.state_type)
    return adapter.validate_python(_overlaid(adapter.dump_python(state, mode="json"), changes))


def _overlaid(stored: Any, changes: Any) -> Any:
    """Stored JSON with changes. An object changes an object by its keys, and a list by places."""
    if not isinstance(changes, dict) or not stored:
        return changes
    changed = stored.copy()
    for key, change in changes.items():
        at = int(key) if isinstance(stored, list) else key
        changed[at] = _overlaid(stored[at], change)  # so a key that the state lacks is an error
    return changed
