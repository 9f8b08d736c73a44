"""What a change has done, for the one who asked for it. Receipts are never stored."""

from dataclasses import dataclass, field
from enum import Enum, auto

from trackside.engine.game import Move, PrivateView, Seat


class Done(Enum):
    LOBBY_CLOSED = auto()
    ENDED = auto()
    PAUSED = auto()
    RESUMED = auto()
    RESIGNED = auto()
    SEAT_OFFERED = auto()
    OFFER_WITHDRAWN = auto()
    SEAT_TAKEN = auto()
    SEAT_TAKEN_BACK = auto()
    COMPUTER_PLAYS = auto()
    DECLINED = auto()
    UNDONE = auto()
    UNDONE_WITH_OWN_PLAN = auto()
    UNDONE_WITH_ALL_PLANS = auto()


@dataclass(frozen=True, slots=True)
class Played:
    view: PrivateView = field(repr=False)  # before the move
    move: Move


@dataclass(frozen=True, slots=True)
class VoteOpened:
    waits_for: tuple[Seat, ...]
    lapses_on_any_move: bool  # or else on the asker's


@dataclass(frozen=True, slots=True)
class VoteCounted:
    waits_for: tuple[Seat, ...]


Receipt = Done | Played | VoteOpened | VoteCounted
