"""The shape of a lesson's file.

It is `lesson.json` in the game's package of `maps`, and `Game.lesson` names it. The learner has
seat 0, against one rival. A step's position comes from its `start`, `stage` and `before`, in that
order, and never from the learner's earlier answers. So only the step's number is stored, and
inserting a step moves a learner who is beyond it back by one.

`stage` changes an object by its keys and a list by its places, as in `{"hands": {"0": [201]}}`.

Write no price or reward into a text. Name it in braces, as in `{link_hp} HP`, and it is filled in
from the step's options and `Game.lesson_terms`. A phone shows only the last few lines above the
buttons, so `text` and `ask` come last, after `Draft.brief`.
"""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from trackside.engine.game import Event
from trackside.maps.fields import Strict

Lines = Annotated[str, BeforeValidator(lambda v: "\n".join(v) if isinstance(v, list) else v)]
Shown = Literal["private", "public"]


class Condition(Strict):
    """A kind of move. One with neither key is any move."""

    move: re.Pattern[str] = re.compile("")  # found in the move as a record writes it
    event: str | None = None  # among the `tallies` of its events

    def holds(self, written: str, events: Iterable[Event]) -> bool:
        tallies = {tally for event in events for tally in event.tallies}
        return bool(self.move.search(written)) and self.event in {None, *tallies}


class Miss(Condition):
    """A kind of move that is not the one asked for, and what to say of it."""

    say: str


class Start(Strict):
    """A new game."""

    map: str | None = None  # a shipped map's id, in place of the lesson's own
    options: dict[str, int | bool] = Field({})
    chance: dict[str, Any]  # as in a record


class StepEntry(Strict):
    title: str
    start: Start | None = None  # without it, the step goes on from the last one's answer
    stage: dict[str, Any] = Field({})  # laid over the stored form of the state
    before: tuple[str, ...] = ()  # moves that lead up to the learner's
    text: Lines
    whole_board: bool = False  # opens on that, where a close-up would cut off what the text names
    ask: str
    answer: str  # the draft's text of an accepted move, in case no proposal is one
    exercise: bool = False  # opens on the first proposal, and leaves the answer to be found
    accept: Condition
    misses: tuple[Miss, ...] = ()  # the first that holds is said
    replies: tuple[str, ...] = ()  # the rival's moves after the learner's
    after: Lines  # said under the game's own account of those moves
    picture_after: Shown = "public"


class LessonFile(Strict):
    rival: str
    practice_map: str  # of the game that the last page offers
    practice_options: dict[str, int | bool] = Field({})
    map: dict[str, Any]  # as in a map file; it is not offered for play
    misses: tuple[Miss, ...] = ()  # for every step, after its own
    steps: tuple[StepEntry, ...] = Field(min_length=1)
    ending: Lines
