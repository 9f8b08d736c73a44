"""The messages that a table can owe. A letter to the channel has room for a public view only."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

# What a post asks of its readers, and so which buttons it has.
Question = Literal["undo", "pause", "offer", "resume", "back", "join", "end"]


@dataclass(frozen=True, slots=True)
class LobbyNotice:
    """Shows the lobby as it is when the letter is delivered."""

    kind: Literal["lobby"] = "lobby"


@dataclass(frozen=True, slots=True)
class Post:
    lines: tuple[str, ...]
    view: str | None = None  # a public view, to be drawn
    task: str = ""
    waiting: tuple[int, ...] = ()  # the users who are to move
    pings: tuple[int, ...] = ()
    buttons: bool = False
    record: bool = False
    kind: Literal["post"] = "post"
    version: int = 0  # the table's
    question: Question | None = None
    seat: int = 0  # that the question is about
    names_user: int | None = None  # one who has no seat, and must still be able to be forgotten


@dataclass(frozen=True, slots=True)
class HandNotice:
    user_id: int
    view: str = field(repr=False)  # that user's private view
    kind: Literal["hand"] = "hand"


@dataclass(frozen=True, slots=True)
class Reminder:
    """Worded when it is delivered, and dropped if it is no longer called for."""

    user_id: int
    waiting_since: int
    number: int  # 0 is the notice that the turn has come
    private: bool
    kind: Literal["reminder"] = "reminder"


@dataclass(frozen=True, slots=True)
class PrivateNotice:
    """A word for one player alone."""

    user_id: int
    text: str = field(repr=False)
    kind: Literal["aside"] = "aside"


@dataclass(frozen=True, slots=True)
class WatcherPost:
    """A watcher's copy of a post."""

    user_id: int
    lines: tuple[str, ...]
    view: str | None  # a public view
    kind: Literal["report"] = "report"


@dataclass(frozen=True, slots=True)
class QuestionsClosed:
    """Takes the buttons off the posts of questions that are no longer open."""

    subjects: tuple[str, ...]
    kind: Literal["lapsed"] = "lapsed"


Notice = LobbyNotice | Post | HandNotice | Reminder | PrivateNotice | WatcherPost | QuestionsClosed
NOTICES: TypeAdapter[Notice] = TypeAdapter(
    Annotated[Notice, Field(discriminator="kind")], config={"hide_input_in_errors": True}
)


def subject_of(question: Question, seat: int = 0) -> str:
    """What tells a question from the others that may be open at a table."""
    return f"{question}.{seat}"


def reader_of(letter: Notice) -> int | None:
    """The user to whom it goes by DM, unless it goes to the channel."""
    match letter:
        case LobbyNotice() | Post() | QuestionsClosed() | Reminder(private=False):
            return None
    return letter.user_id


def pinged_by(letter: Notice) -> tuple[int, ...]:
    if isinstance(letter, Reminder):
        return (letter.user_id,)
    return letter.pings if isinstance(letter, Post) else ()
