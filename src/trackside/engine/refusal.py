"""`Refusal`, the error for any mistake of a user's, and quoting their text safely in one."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from trackside.engine.user_action import Phrase, UserAction
from trackside.engine.words import bidi_isolated, listed, sanitised

# A code span shows markup as it is. Not so what ends the span, or begins a mention or a link.
_UNQUOTABLE = re.compile(
    r"`|<(?=[@#/]|\w*:)|(?<=<)@|@(?=everyone|here)|(?<=:)/(?=/)|(?<=\.gg)/|/(?=invite/)", re.I
)
_MAX_QUOTE_LENGTH = 40


class Refusal(Exception):
    """A mistake of the user's. Tests match on `rule`; people read the two sentences.

    A sentence that names a `UserAction` is a `Phrase`, so that a front end can word it.
    """

    def __init__(self, rule: str, why: str, remedy: str) -> None:
        super().__init__(rule, why, remedy)
        self.rule = rule
        self.why = why
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.why} {self.remedy}"

    @property
    def actions(self) -> tuple[UserAction, ...]:
        """The actions that the remedy names, the most helpful first."""
        values = self.remedy.values if isinstance(self.remedy, Phrase) else ()
        return tuple(each for each in values if isinstance(each, UserAction))


def game_over(rule: str) -> Refusal:
    return Refusal(rule, "The game is over.", "Start a new one.")


def not_your_turn(rule: str) -> Refusal:
    return Refusal(rule, "It is not your turn.", "Wait until it comes round.")


def no_review(title: str) -> Refusal:
    why = f"Games of {title} have no review."
    return Refusal("no-review", why, Phrase("{} shows what was played.", UserAction.LOG))


def no_computers(title: str) -> Refusal:
    why = f"{title} has no computer players."
    return Refusal("no-computers", why, "Play it with people, or choose another game's map.")


def ambiguous(rule: str, typed: str, moves: Iterable[str]) -> Refusal:
    """The refusal of a text that could mean any of these moves."""
    choices = listed((f"`{move}`" for move in moves), "or")
    return Refusal(rule, f"{quote(typed)} could mean more than one move.", f"Write {choices}.")


@contextmanager
def about(subject: object) -> Iterator[None]:
    """Puts the name of a file or a player before any refusal raised within."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(
            refusal.rule, Phrase("{}: {}", subject, refusal.why), refusal.remedy
        ) from None


def quote(typed: object) -> str:
    """Somebody's own words, made short and harmless enough to repeat in a message."""
    text = str(typed)
    visible = (
        " " if c.isspace() else c if c.isprintable() else "?" for c in text[:_MAX_QUOTE_LENGTH]
    )
    shown = _UNQUOTABLE.sub("?", sanitised("".join(visible))).strip() or " "
    return bidi_isolated(f"`{shown}{'…' if len(text) > _MAX_QUOTE_LENGTH else ''}`")
