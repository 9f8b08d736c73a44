"""A move under construction, described so that any front end can offer it as buttons.

A draft's whole state is one short line of text, so that a button can carry it.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from typing_extensions import TypeVar

MAX_DRAFT_LENGTH = 70  # what is left of a button's 100 characters
_MAX_LABEL_SHOWN = 99  # of a longer one, before the mark of the cut
MAX_SUGGESTIONS = 25
MAX_PROPOSALS = 4
MAX_PROMPT_LENGTH = 1400  # which leaves a message room for what has happened meanwhile

MoveT = TypeVar("MoveT", default=Any)
Place = str  # a part of the board or a card, by a name that the game's presenter knows


@dataclass(frozen=True, slots=True)
class Choice:
    """A menu entry, a button or a suggested move."""

    label: str
    text: str  # the draft that this choice leads to; for a suggestion, a whole move
    detail: str = ""
    at: Place = ""  # of a target: what is tapped to choose it

    def reworded(self, reword: Callable[[str], str]) -> "Choice":
        return Choice(reword(self.label), self.text, reword(self.detail), self.at)


@dataclass(frozen=True, slots=True)
class Menu:
    title: str
    choices: tuple[Choice, ...]  # any number: the front end pages them

    def reworded(self, reword: Callable[[str], str]) -> "Menu":
        return Menu(self.title, tuple(choice.reworded(reword) for choice in self.choices))


@dataclass(frozen=True, slots=True)
class Draft(Generic[MoveT]):
    """One step in building a move: what to say, what to choose from, and what Confirm plays."""

    prompt: str
    menus: tuple[Menu, ...] = ()
    keypad: tuple[tuple[Choice, ...], ...] = ()  # rows of buttons; with the menus, four at most
    toggles: tuple[Choice, ...] = ()  # up to two buttons beside Confirm
    move: str | None = None  # what Confirm would play, once the draft is a legal move
    back: str | None = None
    text: str | None = None  # for Confirm, where the given text may come to mean another move
    notes: tuple[str, ...] = ()  # the lines of `prompt` that are asides, to show in small print
    preview: object = field(default=None, repr=False, compare=False)  # for the game's presenter
    parsed: MoveT | None = field(default=None, repr=False, compare=False)  # `move`, as read
    proposals: tuple[Choice, ...] = ()  # numbered from 1 on the picture; see `proposal_text`
    proposed: int = 0  # the place among them of the one that `move` is
    whole_board: bool = False  # asks the presenter for that, in place of a close-up
    brief: str = ""  # the essential lines of `prompt`, for a lesson; empty if all of them are
    # For the live board. Where several are at one place, a tap there asks which is meant.
    targets: tuple[Choice, ...] = ()

    def reworded(self, reword: Callable[[str], str]) -> "Draft[MoveT]":
        """The draft with its prompt and the entries of its menus passed through `reword`."""
        menus = tuple(menu.reworded(reword) for menu in self.menus)
        notes = tuple(map(reword, self.notes))
        prompt, brief = reword(self.prompt), reword(self.brief)
        targets = tuple(target.reworded(reword) for target in self.targets)
        return replace(self, prompt=prompt, brief=brief, notes=notes, menus=menus, targets=targets)


def proposal_text(place: int) -> str:
    """The text of the step that previews a proposal. A turn opens on the first, at place 0."""
    return f"?{place}"


PROPOSAL_PLACES = {proposal_text(place): place for place in range(MAX_PROPOSALS)}


class Note(str):
    """A line of a prompt that is an aside."""


def notes_among(lines: Iterable[str]) -> tuple[str, ...]:
    return tuple(line for line in lines if isinstance(line, Note))


def distinct_labels(labels: Sequence[str]) -> Sequence[str]:
    """Returns a menu's labels, numbered if two would read the same once they are cut."""
    if len({label[:_MAX_LABEL_SHOWN] for label in labels}) == len(labels):
        return labels
    return [f"{number}. {label}" for number, label in enumerate(labels, 1)]
