"""The screens of `/learn`: the choice of game, a step's draft, its outcome and the end.

A click's version is the number of its step, and its text is the game's id and then any draft.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from discord import ButtonStyle

from trackside.bot.views.controls import MAX_BUTTONS, MAX_ROWS, Button, Click, Row, Select
from trackside.bot.views.draft import draft_after, draft_message
from trackside.bot.views.guides import rules_button
from trackside.bot.views.message import Attachment, Message
from trackside.engine.game import Event, State
from trackside.games.lesson import LEARNER, Attempt, Lesson, LessonStep
from trackside.games.lesson_file import Shown
from trackside.tables.model.table import Caller

# A lesson's action for each of a draft's. They are short, to leave the id room for the game's.
_ACTIONS = {"draft": "try", "whole": "wide", "confirm": "tried"}
_DRAFT_ACTIONS = {ours: theirs for theirs, ours in _ACTIONS.items()}
_OTHER_GAMES = Button("Other games", Click("lessons"))


def choice_screen(lessons: Sequence[Lesson], reached: Mapping[str, int]) -> Message:
    lines = [
        "## Learn a game",
        "A lesson takes a few minutes, and only you see it. `/learn` resumes it.",
    ]
    for lesson in lessons:
        done, steps = reached.get(lesson.game.id, 0), len(lesson.steps)
        lines.append(f"**{lesson.game.title}.** {lesson.game.goal}")
        if done:
            lines.append(
                f"-# You are at step {done + 1} of {steps}." if done < steps else "-# Done."
            )
    buttons = [
        Button(each.game.title, Click("teach", text=each.game.id), ButtonStyle.primary)
        for each in lessons
    ]
    return Message("\n".join(lines), rows=[buttons])


def end_screen(lesson: Lesson, practice: Button) -> Message:
    back = _to_step(lesson, "Back", len(lesson.steps) - 1)
    rows: list[Row] = [
        [practice, rules_button(lesson.game)],
        [back, _to_step(lesson, "Start again", 0), _OTHER_GAMES],
    ]
    return Message(f"## 🎓 You can play {lesson.game.title}\n{lesson.ending}", rows=rows)


def _to_step(
    lesson: Lesson, label: str, number: int, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Button(label, Click("step", 0, number, lesson.game.id), style)


@dataclass(frozen=True)
class StepScreens:
    """The screens of one step, for one learner. They draw pictures: call them off the loop."""

    lesson: Lesson
    number: int
    learner: Caller

    @cached_property
    def step(self) -> LessonStep:
        return self.lesson.step_for(self.number, self.learner.name, self.learner.username)

    def opening(self) -> Message:
        """The step's idea, with the move that it asks for ready to confirm."""
        action = "whole" if self.step.entry.whole_board else "draft"
        return self.draft(self._address(action, self.step.opening()), opens=True)

    def draft(self, click: Click, remarks: Sequence[str] = (), opens: bool = False) -> Message:
        """The game's own draft after a click. Among the proposals, it has the step's idea.

        The idea and the task come last, as a phone shows only the end of a text beside its buttons.
        """
        step, text = self.step, click.text.partition(" ")[2]
        click = replace(click, action=_DRAFT_ACTIONS[click.action], text=text)
        draft = draft_after(step.match, step.view, click)
        hint = Button("Show me", Click("hint", 0, self.number, self.lesson.game.id))
        if not (opens or draft.proposals):
            onward = [hint, _to_step(self.lesson, "Read again", self.number)]
            shown = draft_message(step.match, step.view, draft, click, self._address, (), onward)
            return replace(shown, text="\n".join([shown.text, "", self._ask, *remarks]))
        brief = draft.brief or draft.prompt
        draft = replace(draft, prompt=brief, notes=tuple(brief.split("\n")))
        onward = [] if draft.move and step.attempt(draft.text or text).accepted else [hint]
        shown = draft_message(step.match, step.view, draft, click, self._address, (), onward)
        goal = [self.lesson.game.goal] * (not self.number)
        lines = [*goal, *self._heading(self.number), shown.text, step.entry.text, self._ask]
        rows = self._with_other_steps(shown.rows)
        return replace(shown, text="\n".join([*lines, *remarks]), rows=rows)

    def _with_other_steps(self, rows: Sequence[Row]) -> list[Row]:
        """They share the last row if they can: each row pushes two lines off a phone's screen."""
        lesson, number = self.lesson, self.number
        away = _to_step(lesson, "Previous", number - 1) if number else _OTHER_GAMES
        others = [_to_step(lesson, "Skip", number + 1), away]
        *above, last = rows
        if not isinstance(last, Select) and len(last) + len(others) <= MAX_BUTTONS:
            return [*above, [*last, *others]]
        return [*rows, others][:MAX_ROWS]

    def hint(self) -> Message:
        """The draft of a move that is accepted, ready to confirm."""
        click = self._address("draft", self.step.answer())
        return self.draft(click, ["💡 Here it is. Press **Confirm**."])

    def outcome(self, attempt: Attempt) -> Message:
        """What an accepted move has done; or for any other, a word on it and the draft again."""
        if not attempt.accepted:
            return self._another_try(attempt)
        entry, presenter = self.step.entry, self.step.match.presenter
        events = _until_scene(attempt.events)
        account = "\n".join(filter(None, map(presenter.tell, events))).split("\n")
        told = (line for line in account if not line.startswith("-# "))
        lines = [*self._heading(self.number + 1, "✅ "), *told, "", entry.after]
        if scene := events[-1].scene:
            picture = Attachment.of(presenter.picture(scene))
        else:
            picture = self._picture(entry.picture_after, attempt.state)
        onward = _to_step(self.lesson, "Next", self.number + 1, ButtonStyle.primary)
        again = _to_step(self.lesson, "Back", self.number)
        leaving = [_to_step(self.lesson, "Start again", 0)] * bool(self.number) + [_OTHER_GAMES]
        return Message("\n".join(lines), [picture], [[onward, again, *leaving]])

    def _another_try(self, attempt: Attempt) -> Message:
        step = self.step
        move = step.match.presenter.describe(step.view, attempt.move)
        remark = attempt.remark or f"You may play {move}, but this step is about something else."
        press = "Try again." if step.entry.exercise else "**Confirm** now plays the move asked for."
        remarks = [f"🤔 {remark}", f"Nothing is played. {press}"]
        return self.draft(self._address("draft", step.opening()), remarks, opens=True)

    @property
    def _ask(self) -> str:
        return f"🎯 **{self.step.entry.ask}**"

    def _heading(self, done: int, mark: str = "") -> list[str]:
        steps = len(self.lesson.steps)
        bar = "▰" * done + "▱" * (steps - done)
        progress = f"-# {self.lesson.game.title} · {self.number + 1} of {steps} · {bar}"
        return [progress, f"### {mark}{self.step.entry.title}"]

    def _address(self, action: str, text: str) -> Click:
        return Click(_ACTIONS[action], 0, self.number, f"{self.lesson.game.id} {text}".rstrip())

    def _picture(self, shown: Shown, state: State) -> Attachment:
        rules, presenter = self.step.match.rules, self.step.match.presenter
        if shown == "public":
            return Attachment.of(presenter.picture(rules.public_view(state)))
        return Attachment.of(presenter.private_picture(rules.private_view(state, LEARNER)))


def _until_scene(events: Sequence[Event]) -> Sequence[Event]:
    """The events up to the first with a picture of its own, such as the end of a round."""
    last = next((n for n, event in enumerate(events) if event.scene), len(events))
    return events[: last + 1]
