"""What the store keeps, as plain values."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from trackside.engine.options import OptionValues


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"  # played to its end
    ENDED = "ended"  # called off

    @property
    def is_open(self) -> bool:
        return self in (Status.LOBBY, Status.PLAYING)


@dataclass(frozen=True, slots=True)
class SeatRow:
    name: str
    user_id: int | None = None
    level: str | None = None  # set when a computer plays the seat
    waiting_since: int | None = None  # the table's version when this seat's decision opened
    pinged: bool = False  # about that decision
    dms_closed: bool = False


@dataclass(frozen=True, slots=True)
class TableRow:
    guild_id: int
    channel_id: int
    host_id: int
    map_source: str = field(repr=False)
    options: OptionValues
    seats: tuple[SeatRow, ...]  # in play order, once the game has begun
    status: Status = Status.LOBBY
    version: int = 0  # rises with every move
    rules_version: int | None = None
    snapshot: str | None = field(default=None, repr=False)
    news: tuple[str, ...] = ()  # what has happened since the last post
    lobby_message_id: int | None = None
    id: int = 0  # until it is stored

    @property
    def waiting(self) -> list[int]:
        """The seats that are to move."""
        return [number for number, seat in enumerate(self.seats) if seat.waiting_since is not None]

    @property
    def computer_to_move(self) -> int | None:
        return next((number for number in self.waiting if self.seats[number].level), None)


@dataclass(frozen=True, slots=True)
class MoveRow:
    seat: int
    move: str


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
