"""The text that a draft's buttons carry, and the `Screen` that it stands for.

The text is a move that leaves its payment open, or `@` and a step on the way to one. After a `|`
come the places, in their menus, of the route, the payment and the lost cards that were chosen,
and any marks.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from trackside.engine.draft import MAX_PROMPT_LENGTH, Draft, Note
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.moves import Move
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Cards, Path, SeatView


class Mark(StrEnum):
    """What the player chose for themselves, and what of it the last step could not keep."""

    PAYMENT_CHOSEN = "p"
    LOSS_CHOSEN = "l"
    PAYMENT_DROPPED = "P"
    LOSS_DROPPED = "L"


@dataclass(frozen=True, slots=True)
class DraftText:
    """A draft's text in its parts: its words, and the alternatives that were chosen."""

    words: str
    way: int = 0
    payment: int = 0
    loss: int = 0
    marks: str = ""

    @classmethod
    def read(cls, text: str) -> "DraftText":
        words, _, picks = text.partition("|")
        places = [int(pick) for pick in picks.split(".")[:3] if pick.isdecimal()]
        way, payment, loss = (*places, 0, 0, 0)[:3]
        return cls(words, way, payment, loss, "".join(mark for mark in Mark if mark in picks))

    @property
    def chose_payment(self) -> bool:
        return bool(self.payment) or Mark.PAYMENT_CHOSEN in self.marks

    @property
    def chose_loss(self) -> bool:
        return bool(self.loss) or Mark.LOSS_CHOSEN in self.marks

    def __str__(self) -> str:
        picks = self.way, self.payment, self.loss, self.marks
        return f"{self.words}|{'.'.join(map(str, picks))}".rstrip(".") if any(picks) else self.words


def no_such_step() -> Refusal:
    """The refusal of a text that no button of this turn carries."""
    return Refusal(Rule.UNREADABLE, "That is no step of this turn.", "Begin the move again.")


def fitted(lines: Iterable[str]) -> list[str]:
    """A prompt's lines within its limit: first without the asides, then with the longest cut."""
    kept = list(lines)
    while (over := len("\n".join(kept)) - MAX_PROMPT_LENGTH) > 0:
        if notes := [line for line in kept if isinstance(line, Note)]:
            kept.remove(notes[-1])
            continue
        longest = max(kept, key=len)
        # A route's or a list's two ends say most, and bold type is closed at the end.
        half = (len(longest) - min(over + 1, len(longest) // 4 + 2)) // 2
        kept[kept.index(longest)] = f"{longest[:half]}…{longest[len(longest) - half :]}"
    return kept


@dataclass(frozen=True, slots=True)
class Screen:
    """A draft, with what its picture should show."""

    draft: Draft
    move: Move | None = None
    sites: tuple[SiteId, ...] = ()  # to choose from
    path: Path = ()  # tiles that are not a legal move yet
    proposals: tuple[Move, ...] = ()  # in the order of their numbers; `move` is one of them
    starts: tuple[SiteId, ...] = ()  # already chosen, where a link or a trip begins
    expected: SeatView | None = None  # for a planned move, the view that it would be played in
    ranking: Cards = ()  # of a planned pick
