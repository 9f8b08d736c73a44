"""The notices that a table can owe. One to its channel has room for a public view only."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from trackside.tables.model.codec import PrivateJson, PublicJson
from trackside.tables.model.facts import Line
from trackside.tables.model.rows import Address, TableRow

# What a post asks of its readers, and so which buttons it has.
Question = Literal[
    "undo", "pause", "offer", "resume", "back", "join", "end", "invite", "start", "idle"
]
# Those that are worth nothing once they are closed: they are then deleted, or never sent.
PROMPTS = "invite", "start", "idle"


@dataclass(frozen=True, slots=True)
class LobbyNotice:
    """Shows the lobby as it is when the notice is delivered."""

    kind: Literal["lobby"] = "lobby"


@dataclass(frozen=True, slots=True)
class Pointing:
    """How a board is drawn that somebody shows the table."""

    places: tuple[str, ...]  # to be ringed
    close_up: bool
    departures: int  # how many there had been, which says who had each seat


@dataclass(frozen=True, slots=True)
class Post:
    """News for the table's channel, with the board or a question."""

    lines: tuple[Line, ...]
    view: PublicJson | None = None  # to be drawn
    task: str = ""  # only from an earlier release: the view says what the task is
    waiting: tuple[int, ...] = ()  # the users who are to move
    pings: tuple[int, ...] = ()
    buttons: bool = False
    record: bool = False
    kind: Literal["post"] = "post"
    version: int = 0  # the table's
    question: Question | None = None
    seat: int = 0  # that the question is about, or the number of an invitation
    names_user: int | None = None  # only from an earlier release: a user named in its text
    ends_round: bool = False  # so it keeps its picture when the next board comes
    pointing: Pointing | None = None  # set if it is table talk, and not the game's latest board


@dataclass(frozen=True, slots=True)
class HandNotice:
    user_id: int
    view: PrivateJson = field(repr=False)
    kind: Literal["hand"] = "hand"


@dataclass(frozen=True, slots=True)
class Reminder:
    """Tells a player that the game waits for them. It is dropped if that is no longer so."""

    user_id: int
    waiting_since: int
    number: int  # 0 is the notice that the turn has come
    private: bool
    kind: Literal["reminder"] = "reminder"


@dataclass(frozen=True, slots=True)
class ResultNotice:
    """Tells a player who gets their turns by DM how the game ended."""

    user_id: int
    kind: Literal["result"] = "result"


@dataclass(frozen=True, slots=True)
class PrivateNotice:
    """News for one player alone."""

    user_id: int
    text: Line = field(repr=False)
    kind: Literal["aside"] = "aside"


@dataclass(frozen=True, slots=True)
class WatcherPost:
    """A watcher's copy of a post."""

    user_id: int
    lines: tuple[Line, ...]
    view: PublicJson | None
    kind: Literal["report"] = "report"


@dataclass(frozen=True, slots=True)
class QuestionsClosed:
    """Takes the buttons off the posts of questions that are no longer open."""

    subjects: tuple[str, ...]
    kind: Literal["lapsed"] = "lapsed"


@dataclass(frozen=True, slots=True)
class LobbyAnnouncement:
    """Pings the server's role for a new lobby, as far as the limits on that allow."""

    kind: Literal["lobby-announcement"] = "lobby-announcement"


@dataclass(frozen=True, slots=True)
class ResultAnnouncement:
    """Tells the server's results channel how the game ended."""

    channel_id: int
    kind: Literal["result-announcement"] = "result-announcement"


Announcement = LobbyAnnouncement | ResultAnnouncement
Notice = (
    LobbyNotice
    | Post
    | HandNotice
    | Reminder
    | ResultNotice
    | PrivateNotice
    | WatcherPost
    | QuestionsClosed
    | Announcement
)
NOTICES: TypeAdapter[Notice] = TypeAdapter(
    Annotated[Notice, Field(discriminator="kind")], config={"hide_input_in_errors": True}
)


def subject_of(question: Question, seat: int = 0) -> str:
    """The key that tells a question from the others that may be open at a table."""
    return f"{question}.{seat}"


def reader_of(letter: Notice) -> int | None:
    """The user to whom a notice goes by DM; None if it goes to the channel."""
    match letter:
        case LobbyNotice() | Post() | QuestionsClosed() | Reminder(private=False):
            return None
        case LobbyAnnouncement() | ResultAnnouncement():
            return None
    return letter.user_id


def address_of(notice: Notice, row: TableRow) -> Address:
    if isinstance(notice, ResultAnnouncement):
        return Address(False, notice.channel_id)
    reader = reader_of(notice)
    return Address(True, reader) if reader else Address(False, row.channel_id)


def pinged_by(letter: Notice) -> tuple[int, ...]:
    if isinstance(letter, Reminder):
        return (letter.user_id,)
    return letter.pings if isinstance(letter, Post) else ()
