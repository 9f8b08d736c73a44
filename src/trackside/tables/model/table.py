"""A table with its map and its game loaded, the user who asks about it, and a change to it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from threading import Lock

from cachetools import LRUCache, cached

from trackside.engine.game import Event, PrivateView, PublicView, Seat, State
from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.engine.words import listed
from trackside.games.game import GameMap, Match
from trackside.renderer.players import Players, plain, players_of
from trackside.renderer.presenter import AnyPresenter
from trackside.tables.model.codec import decode, encode, unreadable
from trackside.tables.model.facts import GameEvent, Holder, Person
from trackside.tables.model.hours import Times
from trackside.tables.model.notices import Notice
from trackside.tables.model.pace import MAX_MISSED
from trackside.tables.model.receipts import Receipt
from trackside.tables.model.rows import (
    MoveRow,
    Remark,
    RemarkKind,
    SeatRow,
    Status,
    TableRow,
    Venue,
)


@dataclass(frozen=True, slots=True)
class Caller:
    """The user who asks for something, and where they ask."""

    guild_id: int
    channel_id: int
    user_id: int
    name: str
    manages_channel: bool = False
    table_id: int | None = None  # a button belongs to one table; a command means the current one
    hindrance: str = ""  # why the bot cannot post in the channel, and who can mend that
    username: str = ""
    in_private_thread: bool = False

    @property
    def venue(self) -> Venue:
        return Venue(self.guild_id, self.channel_id)

    def is_at(self, table: "Table") -> bool:
        """Whether they ask in the table's own channel."""
        return self.channel_id == table.row.channel_id


@dataclass(frozen=True, slots=True)
class Change:
    """All that one transaction stores: the new row, the notices owed, and lines of the log."""

    row: TableRow
    letters: tuple[Notice, ...] = ()
    move: MoveRow | None = None
    told: Receipt | None = None
    remarks: tuple[Remark, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Committed(Change):
    """A change that has been stored, with the table before and after it."""

    table: "Table"
    before: "Table"  # of a new table, the lobby as it was opened


@lru_cache(maxsize=256)  # as its rules and its presenter keep what they have worked out
def _match(game_map: GameMap, options: str, *seats: tuple[str, ...]) -> Match:
    return game_map.match(len(seats[0]), json.loads(options), *seats)


# Each tap of a turn loads the same state, which keeps what it has worked out.
decode_state = cached(LRUCache(64), lock=Lock())(decode)


@dataclass(frozen=True)
class Table:
    row: TableRow
    loaded_map: GameMap | None  # None if its copy no longer loads: it must still be able to end
    times: Times = field(default_factory=Times)

    def having(self, row: TableRow, state: State | None = None) -> "Table":
        """A copy with a new row, which keeps the cached state if it still holds."""
        after = replace(self, row=row)
        if state is None and row.snapshot == self.row.snapshot:
            state = vars(self).get("state")
        if state is not None:
            vars(after)["state"] = state
        return after

    @property
    def map(self) -> GameMap:
        if self.loaded_map is None:
            raise unreadable("its map is damaged, or is not one that this release can read")
        return self.loaded_map

    @cached_property
    def match(self) -> Match:
        options = json.dumps(self.row.options)
        return _match(self.map, options, self.names, self.colours, self.usernames)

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

    def players_after(self, departures: int) -> Players:
        """The players as they were after that many departures."""
        names, usernames = list(self.names), list(self.usernames)
        for gone in reversed(self.row.departures[departures:]):
            names[gone.seat], usernames[gone.seat] = gone.name, gone.username
        return players_of(tuple(names), self.colours, tuple(usernames))

    def presenter_after(self, departures: int) -> AnyPresenter:
        """A presenter with the players' names as they were after that many departures."""
        if departures == len(self.row.departures):
            return self.match.presenter
        return self.map.game.presenter(self.match.rules, self.players_after(departures))

    def person_of(self, who: Holder) -> Person:
        later = (gone for gone in self.row.departures[who.departures :] if gone.seat == who.seat)
        found = next(later, self.row.seats[who.seat])
        return Person(found.user_id, found.name)

    def holder(self, seat: Seat) -> Holder:
        return Holder(seat, len(self.row.departures))

    def actor(self, seat: Seat | None) -> Holder | None:
        """The seat's holder; None for a channel manager who has no seat."""
        return None if seat is None else self.holder(seat)

    def facts_of(self, events: Iterable[Event]) -> list[GameEvent | str]:
        """A move's events as lines of news. Those that the game does not list are worded now."""
        return [
            GameEvent(event.kind, encode(type(event), event), len(self.row.departures))
            if type(event) in self.map.game.events
            else self.match.presenter.tell(event)
            for event in events
        ]

    def event_of(self, fact: GameEvent) -> Event:
        for kind in self.map.game.events:
            if kind.kind == fact.kind:
                return decode(kind, fact.event)
        raise unreadable("it was begun by another release of trackside")

    @property
    def title(self) -> str:
        """The table's name, if it has one, and its game and map, in Markdown."""
        return self._titled(plain(self.row.terms.name))

    @property
    def raw_title(self) -> str:
        """The title with its name unescaped, for where no Markdown is read."""
        return self._titled(self.row.terms.name)

    def _titled(self, name: str) -> str:
        game = "A game that cannot be loaded"
        if self.loaded_map:
            game = f"{self.map.game.title}: {self.map.info.name}"
        return f"{name} · {game}" if name else game

    @property
    def stand_in(self) -> str:
        """The level that plays for a person: neither a punishment nor a reward."""
        return self.map.game.stand_in

    @cached_property
    def state(self) -> State:
        self.check_begun()
        rules = self.match.rules
        if self.row.rules_version != rules.version:
            raise unreadable("it was begun by another release of trackside")
        return decode_state(rules.state_type, self.row.snapshot or "")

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
        """The player in a seat, in words. Whoever acts without one is in charge."""
        if seat is not None:
            return str(self.cast[seat])
        return "A channel manager" if self.row.terms.host_plays else "The host or a channel manager"

    def is_kept(self, seat: Seat) -> bool:
        """Whether a computer plays the seat until its person takes it back."""
        return self.row.seats[seat].missed >= MAX_MISSED

    def is_told_by_dm(self, seat: SeatRow) -> bool:
        """Whether a player gets a DM of each turn, besides the post: they want and take DMs."""
        wanted = self.times.profile(seat.user_id).notices
        return wanted and not seat.dms_closed and not self.row.venue.is_dm

    def remark(self, kind: RemarkKind, seat: Seat | None) -> Remark:
        return Remark(kind, seat, self.row.version, len(self.row.departures))

    def find_seat(self, user_id: int) -> Seat | None:
        return next((n for n, seat in enumerate(self.row.seats) if seat.user_id == user_id), None)

    def seat_of(self, caller: Caller) -> Seat:
        seat = self.find_seat(caller.user_id)
        if seat is None:
            remedy = Phrase("You can watch with {}.", UserAction.BOARD)
            if self.row.status is Status.LOBBY:
                remedy = Phrase("Take one with {}.", UserAction.JOIN)
            why = "You have no seat in this game."
            for gone in self.row.departures:
                if gone.user_id == caller.user_id:
                    why = f"You have no seat in this game any more: {self.cast[gone.seat]} has it."
            raise Refusal("not-seated", why, remedy)
        return seat

    def with_seat(self, number: Seat, seat: SeatRow) -> TableRow:
        seats = self.row.seats
        return replace(self.row, seats=(*seats[:number], seat, *seats[number + 1 :]))

    def public_view(self) -> PublicView:
        self.check_begun()
        return self.match.rules.public_view(self.state)

    def private_view(self, seat: Seat) -> PrivateView:
        self.check_begun()
        return self.match.rules.private_view(self.state, seat)

    def check_begun(self) -> None:
        if self.row.snapshot is None:
            self.check_open()
            remedy = Phrase("It begins when {} presses {}.", self.host_name, UserAction.START)
            raise Refusal("not-started", "The game has not begun.", remedy)

    def check_open(self) -> None:
        if not self.row.status.is_open:
            other = "a server" if self.row.venue.is_dm else "a thread"
            remedy = Phrase(
                "Open another with {}. If you mean one in {}, go there first.",
                UserAction.NEW,
                other,
            )
            raise Refusal("game-over", "This game is over.", remedy)

    def check_lobby(self, remedy: str) -> None:
        self.check_open()
        if self.row.status is not Status.LOBBY:
            raise Refusal("already-started", "The game has begun.", remedy)

    def check_over(self) -> None:
        if self.row.status.is_open:  # its progress would betray the hands
            remedy = Phrase("Its last post will have a {} button.", UserAction.REVIEW)
            raise Refusal("not-over", "This game is not over.", remedy)

    def check_playing(self) -> None:
        self.check_open()
        self.check_begun()

    def check_not_paused(self) -> None:
        if self.row.paused:
            raise Refusal(
                "paused", "The game is paused.", Phrase("Any player can {} it.", UserAction.RESUME)
            )

    def check_no_tournament(self, deed: str) -> None:
        if self.row.terms.tournament_id:
            why = f"In a tournament, nobody can {deed}."
            raise Refusal("in-a-tournament", why, Phrase("Play on, or {}.", UserAction.RESIGN))

    def check_in_seat(self, seat: Seat) -> None:
        if self.row.seats[seat].level:
            raise Refusal(
                "away",
                "A computer is playing your seat.",
                Phrase("{} takes it back.", UserAction.RESUME),
            )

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
            raise Refusal(
                "stale", why, Phrase("{} opens a fresh one when it is your turn.", UserAction.DRAFT)
            )
        if since is None:
            others = listed(str(self.cast[other]) for other in self.row.waiting)
            why = f"It is not your turn: the game waits for {others}."
            told = "get the board" if self.row.venue.is_dm else "be pinged"
            remedy = Phrase(
                "You will {} when yours comes, or can {} it now.", told, UserAction.PLAN
            )
            raise Refusal("not-your-turn", why, remedy)
        return seat
