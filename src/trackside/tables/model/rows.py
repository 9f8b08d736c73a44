"""What the store keeps, as plain values."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from trackside.engine.options import OptionValues
from trackside.engine.plan import Orders
from trackside.tables.model.facts import Line

NAMELESS = "A former player"  # the name of a user who has been erased


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"  # played to its end
    ENDED = "ended"  # called off

    @property
    def is_open(self) -> bool:
        return self in (Status.LOBBY, Status.PLAYING)


@dataclass(frozen=True, slots=True)
class TurnClock:
    since: float  # up to when it has been counted
    used: float = 0  # seconds, less all in which it stood
    reminders: int = 0


@dataclass(frozen=True, slots=True)
class Plan:
    """A seat's private orders for the rest of a round."""

    round: int
    orders: Orders = field(repr=False)
    stopped: str = field(default="", repr=False)  # why it did not play this turn
    earlier: Orders = field(default=(), repr=False)  # as it was before this turn, for an undoing
    onward: str = field(default="", repr=False)  # the order that would carry a stopped plan on


PingReason = Literal["turn", "question", "reminder"]


@dataclass(frozen=True, slots=True)
class Ping:
    reason: PingReason
    at: float


@dataclass(frozen=True, slots=True)
class SeatRow:
    name: str
    user_id: int | None = None
    level: str | None = None  # set when a computer plays the seat
    waiting_since: int | None = None  # the table's version when this seat's decision opened
    pinged: bool = False  # about that decision
    dms_closed: bool = False
    colour: str | None = None
    missed: int = 0  # turns in a row that ran out of time
    last_move: int | None = None  # the version that its person's last move made
    clock: TurnClock | None = None  # while the game waits for its person
    plan: Plan | None = None
    plan_due: bool = False  # the plan is yet to be asked about this turn
    username: str = ""  # kept only if pictures need it, as the font lacks letters of the name
    pings: tuple[Ping, ...] = ()  # since the seat last moved
    excused: bool = False  # a computer keeps the seat because a manager said so, not for absence
    last_decision: int = 0  # like `last_move`, but not of moves that a plan made in their absence

    @property
    def present(self) -> bool:
        """Whether a person plays it. One who is away still has the seat, but a computer plays."""
        return self.user_id is not None and self.level is None


MotionKind = Literal["undo", "pause", "offer", "end"]


@dataclass(frozen=True, slots=True)
class Motion:
    """A question that is open at a table."""

    kind: MotionKind
    seat: int  # that asks, or that is on offer
    agreed: tuple[int, ...] = ()  # seats
    declined: bool = False
    offered_to: int | None = None  # a user; anybody may take an offer that names none
    pinged: int = 0  # how many users have been offered the seat by name
    by_manager: bool = False  # of a seat that is in use, so its player cannot take the offer back

    @property
    def for_absence(self) -> bool:
        """Whether an offer was made because the seat's player is away, and not by choice."""
        return not (self.agreed or self.by_manager)


@dataclass(frozen=True, slots=True)
class Departure:
    """Who had a seat before it changed hands."""

    seat: int
    name: str
    user_id: int | None
    version: int  # the table's, at the time
    forfeit: bool = False  # it counts as a game lost
    username: str = ""


@dataclass(frozen=True, slots=True)
class Watcher:
    user_id: int
    each_turn: bool  # or else each round


class Venue(NamedTuple):
    """Where a table is played: a server's channel or thread, or with no server, somebody's DM."""

    guild_id: int
    channel_id: int

    @property
    def is_dm(self) -> bool:
        return not self.guild_id


@dataclass(frozen=True, slots=True)
class Invitation:
    user_id: int  # 0 once they are erased: its place in the list names its question
    state: Literal["open", "accepted", "declined"] = "open"


@dataclass(frozen=True, slots=True)
class Terms:
    """What a table was opened as, and who may sit at it."""

    name: str = ""  # a user's text
    seats: int | None = None  # at which the game starts by itself
    private: bool = False  # only the invited may join
    rated: bool = True
    tournament_id: int | None = None
    slot: tuple[int, int, int] | None = None  # in that tournament: its round, table and attempt
    host_plays: bool = True  # or else they are the host with or without a seat
    named_by: int | None = None  # the name is erased with them
    invitations: tuple[Invitation, ...] = ()
    kicked: tuple[int, ...] = ()
    told_ready: tuple[int, ...] = ()  # the hosts who have been pinged that it can start
    told_idle: tuple[int, ...] = ()  # and that it is about to close
    warned_for: float | None = None  # the `idle_since` of the last warning of that

    def invitation_of(self, user_id: int) -> Invitation | None:
        return next((each for each in self.invitations if each.user_id == user_id), None)


@dataclass(frozen=True, slots=True)
class ServerSettings:
    games_channel_id: int | None = None  # a text channel for threads, or a forum
    ping_role_id: int | None = None  # for a new lobby
    results_channel_id: int | None = None
    pace: str | None = None  # of a game that names none
    tidy: bool = True


@dataclass(frozen=True, slots=True)
class TableRow:
    guild_id: int
    channel_id: int
    host_id: int
    map_source: str = field(repr=False)
    options: OptionValues
    seats: tuple[SeatRow, ...]  # in play order, once the game has begun
    status: Status = Status.LOBBY
    version: int = 0  # rises with every move, and every undoing
    rules_version: int | None = None
    snapshot: str | None = field(default=None, repr=False)
    news: tuple[Line, ...] = ()  # what has happened since the last post
    lobby_message_id: int | None = None
    id: int = 0  # until it is stored
    pace: str = "none"
    paused: bool = False
    due_at: float | None = None  # when to look at its clocks next; too early does no harm
    idle_since: float | None = None  # of a lobby
    revealed_at: int = 0  # the last version that showed somebody something hidden
    reported_round: int | None = None  # the last that those who watch each round were sent
    rematch_of: int | None = None
    motions: tuple[Motion, ...] = ()
    departures: tuple[Departure, ...] = ()
    watchers: tuple[Watcher, ...] = ()
    stranded: bool = False  # its channel has been deleted
    terms: Terms = Terms()
    opened_by: int = 0  # the user whose limit it counts against, whoever is its host now

    @property
    def venue(self) -> Venue:
        return Venue(self.guild_id, self.channel_id)

    @property
    def seatless_host(self) -> int | None:
        """The host, if they opened the table for others and have taken no seat."""
        apart = not self.terms.host_plays and self.host_id not in self.users
        return self.host_id if apart and self.host_id else None

    @property
    def is_warned(self) -> bool:
        """Whether a lobby has been told that it will close, and has stood idle since."""
        return self.idle_since is not None and self.terms.warned_for == self.idle_since

    @property
    def waiting(self) -> list[int]:
        """The seats that are to move."""
        return [number for number, seat in enumerate(self.seats) if seat.waiting_since is not None]

    @property
    def computer_to_move(self) -> int | None:
        return next((n for n in self.waiting if self.seats[n].level and not self.paused), None)

    @property
    def plan_to_follow(self) -> int | None:
        return next((n for n in self.waiting if self.seats[n].plan_due and not self.paused), None)

    @property
    def moves_by_itself(self) -> bool:
        return self.computer_to_move is not None or self.plan_to_follow is not None

    @property
    def users(self) -> list[int]:
        return [seat.user_id for seat in self.seats if seat.user_id is not None]

    @property
    def readers(self) -> list[int]:
        """The users who may be sent the table's notices."""
        return [*self.users, *(watcher.user_id for watcher in self.watchers)]

    @property
    def users_ever(self) -> list[int]:
        """The users who have a seat, and those who had one after the game began."""
        former = [gone.user_id for gone in self.departures if gone.user_id is not None]
        return list(dict.fromkeys([*self.users, *former]))


@dataclass(frozen=True, slots=True)
class UndoPoint:
    """The game, and its mover's clock, just before a move."""

    version: int  # that the move made
    snapshot: str = field(repr=False)
    clock_used: float
    reminders: int
    move: str


@dataclass(frozen=True, slots=True)
class MoveRow:
    seat: int
    move: str
    before: UndoPoint | None = None  # if a person made it
    planned: bool = False


@dataclass(frozen=True, slots=True)
class LoggedMove:
    version: int
    seat: int
    move: str
    undone: bool
    own: bool | None = None  # whether the seat's person made it; not known before schema 4
    planned: bool = False  # a plan made it, which is for its player alone to know


RemarkKind = Literal[
    "timeout", "away", "back", "resign", "replace", "pause", "resume", "undo", "stranded", "left"
]


@dataclass(frozen=True, slots=True)
class Remark:
    """A line of the log that is not a move."""

    kind: RemarkKind
    seat: int | None
    version: int  # the table's, after it
    departures: int  # how many there had been before it, which says who had each seat
    undoes: int | None = None  # the first version that it takes back


@dataclass(frozen=True, slots=True)
class Profile:
    """A user's settings, which hold in every server."""

    zone: str = "UTC"
    quiet: tuple[int, int] | None = None  # from and until, in minutes after midnight there
    notices: bool = False
    colour: str | None = None
    vacation_until: float = 0
    vacation_year: int = 0
    vacation_days: int = 0  # booked in that year, with any that reach into the next
    quiet_moved: tuple[float, ...] = ()  # when, in the last week
    reminders: bool = True


@dataclass(frozen=True, slots=True)
class Standing:
    """A user's results in one game on one server."""

    user_id: int
    name: str
    played: int = 0
    won: int = 0
    forfeited: int = 0
    best_score: int | None = None
    places: tuple[tuple[int, int], ...] = ()  # the latest, each with the size of its table
    rated: int = 0  # games against other people
    skill: tuple[float, float] | None = None  # its mean and its deviation


class Address(NamedTuple):
    """A channel, or if private, a user's DMs."""

    private: bool
    id: int


@dataclass(frozen=True, slots=True)
class OutboxRow:
    id: int
    table_id: int
    address: Address
    letter: str = field(repr=False)
    nonce: str  # the same at every attempt, so that Discord drops a repeat
    guild_id: int = 0
    lines_sent: int = 0


@dataclass(frozen=True, slots=True)
class SentPost:
    """A board or a reminder in a table's channel, which is tidied once it is out of date."""

    message_id: int
    sent_at: float
    seat: int | None = None  # of a reminder, as is `waiting_since`
    waiting_since: int | None = None
    text: str | None = field(default=None, repr=False)  # what a board's post shrinks to
    keeps_picture: bool = False


class ListedTable(NamedTuple):
    """As much of a table as it takes to choose which to list."""

    id: int
    channel_id: int
    moved_at: float | None


class Parked(NamedTuple):
    address: Address
    guild_id: int
    since: float
    tried_at: float
