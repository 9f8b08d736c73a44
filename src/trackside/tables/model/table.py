"""A stored table brought to life, who is asking about it, and a change to it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.engine.words import listed
from trackside.games.game import GameMap, Match
from trackside.renderer.players import Players, plain, players_of
from trackside.tables.model.codec import decode, unreadable
from trackside.tables.model.hours import Times
from trackside.tables.model.notices import Notice
from trackside.tables.model.pace import MAX_MISSED
from trackside.tables.model.rows import MoveRow, Remark, RemarkKind, SeatRow, TableRow
from trackside.tables.model.rows import Status as Status


@dataclass(frozen=True, slots=True)
class Caller:
    guild_id: int
    channel_id: int
    user_id: int
    name: str
    manages_channel: bool = False
    table_id: int | None = None  # a button belongs to one table; a command means the current one
    hindrance: str = ""  # why the bot cannot post in the channel, and who can mend that
    username: str = ""
    in_private_thread: bool = False


@dataclass(frozen=True, slots=True)
class Change:
    row: TableRow
    letters: tuple[Notice, ...] = ()
    move: MoveRow | None = None
    told: str = ""  # what was done, in words, for the one who did it
    remarks: tuple[Remark, ...] = ()


@dataclass(frozen=True)
class Table:
    row: TableRow
    loaded_map: GameMap | None  # None if its copy no longer loads: it must still be able to end
    times: Times = field(default_factory=Times)

    def having(self, row: TableRow, state: Any = None) -> "Table":
        """The table after a change, which keeps what has been worked out and still holds."""
        after = replace(self, row=row)
        known = vars(self)
        if state is None and row.snapshot == self.row.snapshot:
            state = known.get("state")
        if state is not None:
            vars(after)["state"] = state
        if "match" in known and after.cast == self.cast:
            vars(after)["match"] = self.match
        return after

    @property
    def map(self) -> GameMap:
        if self.loaded_map is None:
            raise unreadable("its map is damaged, or is not one that this release can read")
        return self.loaded_map

    @cached_property
    def match(self) -> Match:
        names, options = self.names, self.row.options
        return self.map.match(len(names), options, names, self.colours, self.usernames)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.row.seats)

    @property
    def usernames(self) -> tuple[str, ...]:
        return tuple(seat.username for seat in self.row.seats)

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(seat.colour for seat in self.row.seats if seat.colour)

    @property
    def cast(self) -> Players:
        return players_of(self.names, self.colours, self.usernames)

    @property
    def title(self) -> str:
        if self.loaded_map is None:
            return "A game that cannot be loaded"
        return f"{self.map.game.title}: {self.map.info.name}"

    @property
    def stand_in(self) -> str:
        """The level that plays for a person: neither a punishment nor a reward."""
        levels = self.map.game.levels
        return levels[len(levels) // 2]

    @cached_property
    def state(self) -> Any:
        self.check_begun()
        rules = self.match.rules
        if self.row.rules_version != rules.version:
            raise unreadable("it was begun by another release of trackside")
        return decode(rules.state_type, self.row.snapshot or "")

    @property
    def loads(self) -> bool:
        try:
            return self.state is not None
        except Refusal:
            return False

    @property
    def host_name(self) -> str:
        host = self.find_seat(self.row.host_id)
        if host is None:
            return "the host"
        return str(self.cast[host]) if self.row.snapshot else f"**{plain(self.names[host])}**"

    def name_of(self, seat: Seat | None) -> str:
        """Whoever acts at a table without a seat manages its channel."""
        return "A channel manager" if seat is None else str(self.cast[seat])

    def is_kept(self, seat: Seat) -> bool:
        """Whether a computer plays it until its person takes it back."""
        return self.row.seats[seat].missed >= MAX_MISSED

    def is_told_by_dm(self, seat: SeatRow) -> bool:
        """Of their turns: they have asked for it, and take DMs."""
        return self.times.profile(seat.user_id).notices and not seat.dms_closed

    def remark(self, kind: RemarkKind, seat: Seat | None) -> Remark:
        return Remark(kind, seat, self.row.version, len(self.row.departures))

    def find_seat(self, user_id: int) -> Seat | None:
        return next((n for n, seat in enumerate(self.row.seats) if seat.user_id == user_id), None)

    def seat_of(self, caller: Caller) -> Seat:
        seat = self.find_seat(caller.user_id)
        if seat is None:
            lobby = self.row.status is Status.LOBBY
            remedy = "Take one with `/join`." if lobby else "You can watch with `/board`."
            why = "You have no seat in this game."
            for gone in self.row.departures:
                if gone.user_id == caller.user_id:
                    why = f"You have no seat in this game any more: {self.cast[gone.seat]} has it."
            raise Refusal("not-seated", why, remedy)
        return seat

    def with_seat(self, number: Seat, seat: SeatRow) -> TableRow:
        seats = self.row.seats
        return replace(self.row, seats=(*seats[:number], seat, *seats[number + 1 :]))

    def public_view(self) -> Any:
        self.check_begun()
        return self.match.rules.public_view(self.state)

    def private_view(self, seat: Seat) -> Any:
        self.check_begun()
        return self.match.rules.private_view(self.state, seat)

    def check_begun(self) -> None:
        if self.row.snapshot is None:
            self.check_open()
            remedy = f"It begins when {self.host_name} presses **Start**."
            raise Refusal("not-started", "The game has not begun.", remedy)

    def check_open(self) -> None:
        if not self.row.status.is_open:
            remedy = "Open another with `/new`. If you mean one in a thread, go there first."
            raise Refusal("game-over", "This game is over.", remedy)

    def check_playing(self) -> None:
        self.check_open()
        self.check_begun()

    def check_not_paused(self) -> None:
        if self.row.paused:
            raise Refusal("paused", "The game is paused.", "Any player can `/resume` it.")

    def check_in_seat(self, seat: Seat) -> None:
        if self.row.seats[seat].level:
            raise Refusal("away", "A computer is playing your seat.", "`/resume` takes it back.")

    def is_in_charge(self, caller: Caller) -> bool:
        return caller.user_id == self.row.host_id or caller.manages_channel

    def check_in_charge(self, caller: Caller, deed: str) -> None:
        if not self.is_in_charge(caller):
            why = f"Only the host or a channel manager may {deed}."
            raise Refusal("not-host", why, f"Ask {self.host_name}.")

    def turn_of(self, caller: Caller, seen_version: int | None = None) -> Seat:
        """The caller's seat, if they may move now, and nothing they were shown has gone stale."""
        self.check_open()
        seat = self.seat_of(caller)
        self.check_begun()
        self.check_in_seat(seat)
        self.check_not_paused()
        since = self.row.seats[seat].waiting_since
        if seen_version is not None and (since is None or seen_version < since):
            why = "The turn that this draft was for is over, so this click changed nothing."
            raise Refusal("stale", why, "**Play** opens a fresh one when it is your turn.")
        if since is None:
            others = listed(str(self.cast[other]) for other in self.row.waiting)
            why = f"It is not your turn: the game waits for {others}."
            raise Refusal(
                "not-your-turn", why, "You will be pinged when yours comes, or can `/plan` it now."
            )
        return seat
