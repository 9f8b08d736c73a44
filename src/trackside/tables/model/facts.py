"""What has happened at a table, as values. A front end words them when it shows them.

Facts are stored under the names of their classes and fields, so those must not change.
"""

from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, TypeVar, dataclass_transform

from pydantic import PlainSerializer, PlainValidator

from trackside.engine.game import Seat
from trackside.tables.model.codec import adapter_for

T = TypeVar("T")

_KINDS: dict[str, type["Fact"]] = {}


@dataclass(frozen=True, slots=True)
class Holder:
    """The player in a seat at one time, told by how many players had left the game by then."""

    seat: Seat
    departures: int

    @property
    def successor(self) -> "Holder":
        """Whoever had the seat after the next departure."""
        return Holder(self.seat, self.departures + 1)


@dataclass(frozen=True, slots=True)
class Person:
    """A user who may have no seat in a running game. One who is erased has no id."""

    user_id: int | None
    name: str = ""


@dataclass(frozen=True, slots=True)
class Vacation:
    until: float | None  # None once it is over
    days_left: int  # in this year
    next_years: int | None  # the days left of next year's, once some are booked


@dataclass_transform(frozen_default=True)
class Fact:
    """One line of news. Each subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        _KINDS[cls.__name__] = dataclass(frozen=True)(cls)


class GameBegan(Fact):
    pass


class GameEvent(Fact):
    kind: str  # of an `Event`
    event: str  # as JSON
    departures: int


class Scores(Fact):
    """The round and the scores in the post's view."""

    departures: int


class StillPaused(Fact):
    """The game is paused, as every board says until it is resumed."""


class RematchAsked(Fact):
    by: Person
    asked: tuple[Person, ...]


class Invited(Fact):
    by: Person
    to: Person


class CanStart(Fact):
    host: Person


class LobbyClosing(Fact):
    host: Person
    at: float


class HostLeftLobby(Fact):
    new_host: Person


class NewHost(Fact):
    who: Holder


class NobodyLeft(Fact):
    pass


class DmsClosed(Fact):
    who: Holder


class TimedOut(Fact):
    who: Holder
    for_good: bool = False  # a computer keeps the seat


class ComputerAskedIn(Fact):
    by: Holder | None  # a channel manager has no seat


class SeatKept(Fact):
    who: Holder


class CameBack(Fact):
    who: Holder


class Resigned(Fact):
    who: Holder


class LeftServer(Fact):
    who: Holder


class SeatVacant(Fact):
    left_by: Holder


class SeatOffered(Fact):
    by: Holder | Person | None  # a `Person` is a manager who overrules the seat's player
    whose: Holder
    to: Person | None


class OfferWithdrawn(Fact):
    whose: Holder


class Replaced(Fact):
    who: Holder


class PauseAsked(Fact):
    by: Holder


class EndAsked(Fact):
    by: Holder


class UndoAsked(Fact):
    by: Holder
    move: tuple[GameEvent | str, ...]
    moved_since: bool
    shown_since: bool  # hidden cards have been


class VotesAsked(Fact):
    voters: tuple[Holder, ...]


class Declined(Fact):
    question: str  # a `MotionKind`
    by: Holder
    withdrawn: bool  # by the one who asked


class Paused(Fact):
    by: Holder | None


class Resumed(Fact):
    by: Holder | None


class Undone(Fact):
    by: Holder
    with_later_moves: bool


class Ended(Fact):
    by: Person


class EndedByVote(Fact):
    by: Holder


class EndedUnloadable(Fact):
    """A player left a game that cannot be loaded, so no computer could take their seat."""


class ChannelDeleted(Fact):
    pass


class MovedHere(Fact):
    pass


class MovedElsewhere(Fact):
    pass


class EndedWithoutChannel(Fact):
    pass


class Watching(Fact):
    pass


class BoardShown(Fact):
    by: Person
    moves: int | None  # how many had been played, unless it is the board as it stands
    places: tuple[str, ...]


class VacationChanged(Fact):
    who: Holder
    vacation: Vacation


class TournamentGame(Fact):
    players: tuple[Person, ...]


class DroppedOut(Fact):
    who: Holder


class TournamentGameEnded(Fact):
    cancelled: bool  # or else the game cannot be loaded


class PlanStopped(Fact):
    why: str
    onward: str = ""  # the order that would carry the plan on


def _dump(line: Fact | str) -> object:
    if isinstance(line, str):
        return line
    return {"fact": type(line).__name__, **adapter_for(type(line)).dump_python(line, mode="json")}


def _load(stored: Any) -> Fact | str:
    if not isinstance(stored, dict):
        return adapter_for(str).validate_python(stored)
    if stored.get("fact") not in _KINDS:
        raise ValueError("unknown fact")
    return adapter_for(_KINDS[stored["fact"]]).validate_python(stored)


# A string was worded before it was stored, by an earlier release or by a game that lists no events.
Line = Annotated[Fact | str, PlainValidator(_load), PlainSerializer(_dump)]


def with_person(value: T, user_id: int, new: Person) -> T:
    """A fact, or a tuple of them, with another `Person` wherever it has this user."""
    found: Any = value
    if isinstance(found, Person) and found.user_id == user_id:
        found = new
    elif isinstance(found, tuple):
        found = tuple(with_person(each, user_id, new) for each in found)
    elif isinstance(value, Fact):
        parts = {each.name: getattr(found, each.name) for each in fields(found)}
        found = replace(found, **{k: with_person(v, user_id, new) for k, v in parts.items()})
    changed: T = found
    return changed
