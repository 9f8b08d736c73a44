"""A draft's text, and the screen that it stands for.

The text is a move that leaves its payment open, or `@` and a step on the way to one. After a `|`
come the places, in their menus, of the route, the payment and the lost cards that were chosen.
"""

from dataclasses import dataclass

from trackside.engine.draft import Draft
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.board import SiteId
from trackside.engine.tramways.moves import Move
from trackside.engine.tramways.rule import Rule
from trackside.engine.tramways.state import Path


@dataclass(frozen=True, slots=True)
class Sketch:
    words: str
    way: int = 0
    payment: int = 0
    loss: int = 0

    @classmethod
    def read(cls, text: str) -> "Sketch":
        words, _, picks = text.partition("|")
        return cls(words, *(int(pick) for pick in picks.split(".")[:3] if pick.isdecimal()))

    def __str__(self) -> str:
        picks = self.way, self.payment, self.loss
        return f"{self.words}|{'.'.join(map(str, picks))}" if any(picks) else self.words


def no_such_step() -> Refusal:
    """For a text that no button of this turn carries."""
    return Refusal(Rule.UNREADABLE, "That is no step of this turn.", "Begin the move again.")


@dataclass(frozen=True, slots=True)
class Screen:
    """A draft, with what its picture should show."""

    draft: Draft
    move: Move | None = None
    sites: tuple[SiteId, ...] = ()  # to choose from
    path: Path = ()  # tiles that are not a legal move yet
