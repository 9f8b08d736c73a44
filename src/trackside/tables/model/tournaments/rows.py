"""What is stored of a tournament. An entrant is named by their number in `entrants`."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal, NamedTuple

from trackside.engine.options import OptionValues

Exit = Literal["left", "removed", "absent"]


class Phase(StrEnum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"

    @property
    def is_open(self) -> bool:
        return self in (Phase.SIGN_UP, Phase.RUNNING)


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    user_id: int | None  # None once they are erased
    username: str = ""
    out: Exit | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    """How an entrant's game ended."""

    kind: Literal["played", "void", "forfeit"]
    score: int = 0
    won: bool = False  # by the game's own rules, which may break a tie of scores


@dataclass(frozen=True, slots=True)
class Pairing:
    """One table of a round."""

    players: tuple[int, ...]  # in the order of their seats
    attempt: int = 1  # rises when a void table is restarted
    channel_id: int | None = None  # once it is dealt
    outcomes: tuple[Outcome, ...] | None = None  # by seat
    restart_by: float | None = None  # until when the round waits for a void table

    @property
    def is_void(self) -> bool:
        return any(each.kind == "void" for each in self.outcomes or ())


@dataclass(frozen=True, slots=True)
class Round:
    tables: tuple[Pairing, ...]
    byes: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class TournamentNotice:
    """A message that a tournament owes."""

    kind: Literal["void", "held-up", "finished", "channel-deleted"]
    table: int = 0  # of the current round, from 1


class Slot(NamedTuple):
    """Which of a tournament's games a table is. Each counts from 1."""

    round: int
    table: int
    attempt: int


@dataclass(frozen=True, slots=True)
class Tournament:
    guild_id: int
    channel_id: int
    organiser_id: int | None  # None once they are erased
    name: str  # a user's text
    map_source: str = field(repr=False)
    options: OptionValues
    length: int  # in rounds
    seats: int  # at a table, as far as the number of entrants allows
    pace: str
    id: int = 0  # until it is stored
    phase: Phase = Phase.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[Round, ...] = ()
    post_id: int | None = None  # of the sign-up, which becomes the standings
    owed: tuple[TournamentNotice, ...] = ()
    sent: int = 0  # notices, which keeps their nonces apart
    held_up: str = ""  # the cause that the organiser was last told of

    @property
    def active(self) -> list[int]:
        return [number for number, each in enumerate(self.entrants) if not each.out]

    @property
    def tables(self) -> dict[Slot, Pairing]:
        """The latest round's tables."""
        latest = self.rounds[-1].tables if self.rounds else ()
        return {Slot(len(self.rounds), n, each.attempt): each for n, each in enumerate(latest, 1)}

    def find(self, user_id: int) -> int | None:
        return next((n for n, each in enumerate(self.entrants) if each.user_id == user_id), None)

    def with_entrant(self, number: int, entrant: Entrant) -> "Tournament":
        others = self.entrants
        return replace(self, entrants=(*others[:number], entrant, *others[number + 1 :]))

    def with_table(self, slot: Slot, pairing: Pairing) -> "Tournament":
        tables = tuple(pairing if key == slot else each for key, each in self.tables.items())
        return replace(self, rounds=(*self.rounds[:-1], replace(self.rounds[-1], tables=tables)))

    def owing(self, notice: TournamentNotice) -> "Tournament":
        return replace(self, owed=(*self.owed, notice))
