"""What a user can ask for, and sentences that name it without saying which button to press."""

from collections.abc import Callable
from enum import Enum
from typing import Self


class UserAction(Enum):
    """Something that a user can ask for. Each front end has its own command or button for it."""

    NEW = "New game"
    JOIN = "Join"
    LEAVE = "Leave"
    ADD_COMPUTER = "Add a computer"
    START = "Start"
    DRAFT = "Play"
    HAND = "My hand"
    BOARD = "Board"
    LOG = "Log"
    WATCH = "Watch"
    PLAN = "Plan"
    NOTES = "Notes"
    UNDO = "Undo"
    AGREE = "Agree"
    PAUSE = "Pause"
    RESUME = "Resume"
    RESIGN = "Resign"
    REPLACE = "Offer a seat"
    END = "End the game"
    REVIEW = "Review"
    GAMES = "My games"
    VACATION = "Vacation"
    FORGET = "Forget me"

    def __str__(self) -> str:
        return f"**{self.value}**"


class Phrase(str):
    """A template and its values, such as a `UserAction`, which a front end can word its own way.

    As a string, it has each value's plain words in place of a `{}`.
    """

    template: str
    values: tuple[object, ...]

    def __new__(cls, template: str, *values: object) -> Self:
        phrase = super().__new__(cls, template.format(*values))
        phrase.template, phrase.values = template, values
        return phrase

    def __getnewargs__(self) -> tuple[str]:
        return (self.replace("{", "{{").replace("}", "}}"),)


def worded(text: str, word: Callable[[object], str]) -> str:
    """The text with each value of a `Phrase` as `word` says it."""
    if not isinstance(text, Phrase):
        return text
    values = (worded(each, word) if isinstance(each, str) else word(each) for each in text.values)
    return text.template.format(*values)
