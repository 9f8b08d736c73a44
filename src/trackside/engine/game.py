"""What every game implements (`Rules` and its optional parts), and the types that they share."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, NewType, Protocol, TypeVar, runtime_checkable

from trackside.engine.draft import Choice, Draft, Place
from trackside.engine.refusal import Refusal, quote

Seat = int  # numbered from 0, in play order
MAX_SEATS = 8
MAX_MOVE_LENGTH = 500

# A game's own types as hosting sees them. Nothing can be done with one but hand it back to the
# game, and mypy tells them apart, so a state cannot be shown where a view should be.
State = NewType("State", object)
PublicView = NewType("PublicView", object)
PrivateView = NewType("PrivateView", object)
Move = NewType("Move", object)

StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")
PublicT = TypeVar("PublicT")
PrivateT = TypeVar("PrivateT")
StateT_contra = TypeVar("StateT_contra", contravariant=True)
MoveT_co = TypeVar("MoveT_co", covariant=True)
PrivateT_contra = TypeVar("PrivateT_contra", contravariant=True)


@dataclass(frozen=True, slots=True)
class MapInfo:
    """A map's name, description and table sizes, whatever its game."""

    id: str
    name: str
    about: str
    min_players: int
    max_players: int
    advised_players: int  # fewer are allowed, with a word of advice
    edition: int = 1  # of its game's rules

    @property
    def seats(self) -> str:
        if self.min_players == self.max_players:
            return f"{self.min_players} players"
        return f"{self.min_players}–{self.max_players} players"

    def check_players(self, players: int) -> None:
        if not self.min_players <= players <= self.max_players:
            asked = players if abs(players) < 1000 else quote(players)
            raise Refusal(
                "table-size",
                f"{self.name} is for {self.seats}, not {asked}.",
                "Change the number of players, or choose another map.",
            )

    def advice(self, players: int) -> str:
        if players >= self.advised_players or self.advised_players <= self.min_players:
            return ""
        return f"{self.name} plays best with {self.advised_players} or more players."


class Event:
    """Something that happened in public. No event holds a secret."""

    kind: ClassVar[str]  # stored with it, and distinct within its game

    @property
    def tallies(self) -> tuple[str, ...]:
        """The names of the arena's statistics that this event counts toward."""
        return (self.kind,)

    @property
    def new_hands(self) -> tuple[Seat, ...]:
        """The seats that were dealt or drew cards, and so are sent their hands."""
        return ()

    @property
    def scene(self) -> PublicView | None:
        """A public view that deserves a picture before play sweeps it away."""
        return None

    @property
    def reveals(self) -> bool:
        """Whether it showed somebody what was hidden, so that undoing it takes consent."""
        return bool(self.new_hands) or self.scene is not None


@dataclass(frozen=True, slots=True)
class Step(Generic[StateT, MoveT]):
    """A move that was played: the state after it, and its events."""

    state: StateT
    events: tuple[Event, ...]
    played: MoveT  # as it belongs in the record, which may be less or more than was asked for


@dataclass(frozen=True, slots=True)
class Result:
    """Each seat's score, and the winners."""

    scores: tuple[int, ...]
    winners: tuple[Seat, ...]  # empty until the game is over


@dataclass(frozen=True, slots=True)
class Opinion(Generic[MoveT]):
    """What the strongest computer makes of a move that was played."""

    move: MoveT  # what it would have played instead, which may be the same move
    loss: float  # how much worse the played move was, in the game's points; never below 0
    draft: str  # previews `move` through `Presenter.private_picture`
    reasons: tuple[str, ...] = ()  # sentences on what `move` gains, the weightiest first
    played_draft: str = ""  # previews the move that was played


class Rules(Protocol[StateT, MoveT, PublicT, PrivateT]):
    """One game, on one map, for one number of players, with its options chosen.

    States and views are immutable, and pydantic can store them. Only a state holds secrets of
    more than one seat; whatever draws, advises or thinks is handed a view. The rules object
    itself must be hashable, as it is a part of caches' keys.

    The same object may also be a `Drafter`, a `Proposer`, a `ComputerPlayers` or a `Reviewer`.
    Inherit those, but not `Rules`: it still answers to the method names of earlier releases.
    """

    version: int  # of the rules and of the stored form of their states
    state_type: type[StateT]
    public_type: type[PublicT]
    private_type: type[PrivateT]

    def start(self, seed: int) -> tuple[StateT, tuple[Event, ...]]: ...

    def chance(self, state: StateT) -> dict[str, Any]:
        """The keys of a record that fix all chance so far. They never give away the seed."""

    def start_recorded(self, chance: Mapping[str, Any]) -> StateT: ...

    def to_move(self, state: StateT) -> tuple[Seat, ...]:
        """The seats that may move now: several in a simultaneous phase, none at the end."""

    def author(self, state: StateT, written: str) -> Seat:
        """The seat that made this line of a record. Only asked while somebody is to move."""

    def parse(self, view: PrivateT, text: str) -> MoveT: ...

    def write(self, move: MoveT) -> str: ...

    def apply(self, state: StateT, seat: Seat, move: MoveT) -> Step[StateT, MoveT]:
        """Plays a move. Any `Refusal` that it raises depends on nothing hidden from `seat`."""

    def public_view(self, state: StateT) -> PublicT: ...

    def private_view(self, state: StateT, seat: Seat) -> PrivateT: ...

    def suggest(self, view: PrivateT, typed: str = "") -> tuple[Choice, ...]:
        """Legal moves that go on from what was typed, the likeliest first."""

    def result(self, state: StateT) -> Result: ...


@runtime_checkable
class Drafter(Protocol[PrivateT_contra, MoveT]):
    """Rules that have menus of their own for building a move."""

    def draft(self, view: PrivateT_contra, text: str) -> Draft[MoveT]:
        """The next choices in building a move. The empty text is the first step."""


@runtime_checkable
class DraftReader(Protocol[PrivateT_contra, MoveT_co]):
    """Rules that can tell a draft's move more quickly than they can make its menus."""

    def drafted_move(self, view: PrivateT_contra, text: str) -> MoveT_co | None:
        """The `parsed` of that step of `Drafter.draft`. It may be left to `apply` to refuse it."""


@runtime_checkable
class BoardDrafter(Protocol[PrivateT_contra, MoveT]):
    """Rules whose moves can be made by tapping the board and the cards."""

    def board_draft(self, view: PrivateT_contra, text: str, tapped: Place = "") -> Draft[MoveT]:
        """A step with its `targets`, or the step after it if a place that is no target is `tapped`.

        Such a tap is mostly refused, by the rule that forbids it. The step's `text` is always set,
        and leads here again. Once it has a `move`, that text leads `Drafter.draft` to the same one.
        """


@runtime_checkable
class Proposer(Protocol[PrivateT_contra, MoveT]):
    """Rules that open a turn on a few moves that really differ, one of them ready to confirm."""

    @property
    def proposes(self) -> bool:
        """False at a table that plays without hints."""

    def propose(self, view: PrivateT_contra, place: int) -> Draft[MoveT]:
        """The step that lists the proposals and previews one, or the last if there are fewer.

        Its `text` leads `Drafter.draft` to the same move. The front end adds a button for each
        proposal, and one for the first step of building a move.
        """


@runtime_checkable
class ComputerPlayers(Protocol[PrivateT_contra, MoveT_co]):
    """Rules that have computer players."""

    def computer_move(self, level: str, view: PrivateT_contra, chance: Random) -> MoveT_co: ...


@runtime_checkable
class Reviewer(Protocol[StateT_contra, MoveT, PrivateT_contra]):
    """Rules that can review a finished game."""

    def second_opinion(
        self, view: PrivateT_contra, played: MoveT, chance: Random
    ) -> Opinion[MoveT]:
        """Judges a legal move from that view alone, at about the cost of one of its own."""

    def progress(self, state: StateT_contra) -> tuple[int, ...]:
        """Each seat's score if all were counted now. It may betray hands: ask after the game."""


AnyRules = Rules[State, Move, PublicView, PrivateView]
AnyReviewer = Reviewer[State, Move, PrivateView]


def check_length(text: str) -> None:
    if len(text) > MAX_MOVE_LENGTH:
        raise Refusal(
            "too-long", f"A move has at most {MAX_MOVE_LENGTH} characters.", "Type just the move."
        )


def play_text(rules: AnyRules, state: State, seat: Seat, text: str) -> Step[State, Move]:
    """Plays a move as it was typed."""
    check_length(text)
    return rules.apply(state, seat, rules.parse(rules.private_view(state, seat), text))
