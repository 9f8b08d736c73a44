"""All that can be done at a table, by the table's id. Every front end calls these verbs.

A verb that is refused raises a `Refusal` and changes nothing. One that returns has been stored.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Concatenate, ParamSpec

from trackside.engine.game import Seat
from trackside.engine.record import Record
from trackside.games.game import GameMap
from trackside.support.executor import Lane, in_thread
from trackside.tables.changes import (
    admission,
    handover,
    lobby,
    offers,
    pause,
    plans,
    practice,
    relocate,
    show,
    turns,
    undo,
    watchers,
)
from trackside.tables.links import LinkRegistry
from trackside.tables.model import history
from trackside.tables.model.history import Log, Scene
from trackside.tables.model.hours import DAY
from trackside.tables.model.pace import NO_CLOCK
from trackside.tables.model.rows import Status, TableRow, Terms
from trackside.tables.model.table import Caller, Change, Committed, Table
from trackside.tables.model.updates import LinksRevoked, TableChanged
from trackside.tables.runtime.lifecycle import Runtime
from trackside.tables.servers import Servers
from trackside.tables.tournaments import Tournaments
from trackside.tables.users import Users
from trackside.tables.venues import Venues

P = ParamSpec("P")


class Tables(Runtime):
    @cached_property
    def venues(self) -> Venues:
        return Venues(self._store, self._transactions)

    @cached_property
    def servers(self) -> Servers:
        return Servers(self._store.servers)

    @cached_property
    def users(self) -> Users:
        people, revoke = self._store.people, self.links.revoke_all
        erase = self.tournaments.erase
        return Users(people, self._transactions, self._reaches, self._delete, revoke, erase)

    @cached_property
    def tournaments(self) -> Tournaments:
        return Tournaments(self._store.tournaments, self.director)

    @cached_property
    def links(self) -> LinkRegistry:
        return LinkRegistry(self._store.links, self._publish)

    # Reading

    async def load(self, table_id: int) -> Table:
        return await self._transactions.load(table_id)

    async def log(self, table: Table) -> Log:
        return await self._store.log(table.row)

    async def remarks(self, table: Table) -> int:
        """How many lines of the log are no move. One can come with no new version."""
        return await self._store.remarks(table.row)

    async def since_last_turn(
        self, table: Table, seat: Seat, lane: Lane = Lane.USUAL
    ) -> list[history.Told]:
        """What has happened after the last turn that the seat's person decided.

        If the whole game must be played again, that waits its turn in `lane`.
        """
        point = await self._store.undo_point(table.row.id, seat)
        if point:  # which spares playing all that came before, unless a plan has moved since
            log = await self._store.log(table.row, since=point.version)
            if history.last_turn(table, log, seat) == point.version:
                return await in_thread(Lane.QUICK, history.since_point, table, log, point)
        return await in_thread(lane, history.since_last_turn, table, await self.log(table), seat)

    async def record(self, table: Table) -> Record:
        """The record of a game that is over. It shows every hand."""
        table.check_over()
        return await self.reviews.record(table)

    async def game_before(self, table: Table) -> int | None:
        """The id of the last game that was begun at a table's venue before that table came."""
        return await self._store.game_before(table.row)

    # The lobby

    async def open_table(
        self,
        caller: Caller,
        game_map: GameMap,
        options: Mapping[str, object],
        pace: str = NO_CLOCK.name,
        terms: Terms = lobby.NO_TERMS,
        make_channel: Callable[[Table, int], Awaitable[int]] | None = None,
    ) -> Committed:
        """Opens a lobby at the caller's venue, or in the channel that `make_channel` returns.

        That is called once nothing is left to refuse, with the lobby and its number among those
        that the caller has opened in the server.
        """
        opened = lobby.open_table(caller, game_map, options, pace, terms)
        async with self.venues.opener_lock(caller.user_id):
            if terms.tournament_id is None:
                await self.venues.check_own_room(caller)
            if make_channel:
                await self.venues.check_room(caller.guild_id)
                number = await self._store.openers.ever(caller.user_id, caller.guild_id) + 1
                channel_id = await make_channel(Table(opened.row, game_map), number)
                opened = replace(opened, row=replace(opened.row, channel_id=channel_id))
            async with self.venues.lock(opened.row.venue):
                await self.venues.check_free(opened.row.venue)
                return await self._transactions.create(opened, game_map)

    async def open_practice(
        self,
        caller: Caller,
        game_map: GameMap,
        options: Mapping[str, object],
        like: TableRow | None = None,
        name: str = "",
        seats: int | None = None,
    ) -> Committed:
        """Opens a lobby with computers in the caller's DM, in place of any lobby there."""
        async with self.venues.lock(caller.venue):
            opened = practice.open_table(caller, game_map, options, like, name, seats)
            await self._make_way(caller)
            return await self._transactions.create(opened, game_map)

    async def _make_way(self, caller: Caller) -> None:
        if (table_id := await self._store.table_id_in(caller.channel_id)) is not None:
            await self._transactions.change_stored(table_id, practice.make_way)

    async def ask_for_rematch(self, table_id: int, caller: Caller) -> Committed:
        """The first to ask opens the rematch's lobby at their venue, and the others join that."""
        async with self.venues.opener_lock(caller.user_id), self.venues.lock(caller.venue):
            past = await self.load(table_id)
            past.check_over()
            if caller.venue.is_dm:
                await self._make_way(caller)
            latest = await self._store.table_in(caller.channel_id)
            if latest and latest.rematch_of == table_id and latest.status is Status.LOBBY:
                return await self.join(latest.id, caller)
            await self.venues.check_free(caller.venue)
            await self.venues.check_own_room(caller)
            game_map, asked = self.catalog.latest(past.map), await self._store.has_rematch(past.row)
            kicked = latest.terms.kicked if latest and latest.rematch_of == table_id else ()
            opened = lobby.rematch(past, caller, asked, game_map, kicked)
            return await self._transactions.create(opened, game_map)

    async def discard_unposted(self, table_id: int) -> bool:
        """Deletes a lobby as if it had never been opened, unless it has been posted or begun."""
        async with self._transactions.lock(table_id):
            table = await self.load(table_id)
            if table.row.lobby_message_id is not None or table.row.snapshot:
                return False
            await self._delete_locked(table)
        return True

    async def _delete(self, table_id: int) -> None:
        async with self._transactions.lock(table_id):
            await self._delete_locked(await self.load(table_id))

    async def _delete_locked(self, table: Table) -> None:
        row = table.row
        await self._store.delete_table(row.id)
        if row.snapshot:
            self._publish(LinksRevoked(row.id))
        if row.status.is_open:
            self._publish(TableChanged(table.having(replace(row, status=Status.ENDED))))
        if self._outbox:
            await self._outbox.forget_if_clear(row.channel_id)

    async def join(self, table_id: int, caller: Caller) -> Committed:
        return await self._take_a_seat(table_id, caller, lobby.join)

    async def _take_a_seat(
        self, table_id: int, caller: Caller, seat: Callable[[Table, Caller], Change]
    ) -> Committed:
        def decide(table: Table) -> Change:
            return turns.start_if_full(table, seat(table, _as_at(table, caller)), self.seeds)

        return await self._transactions.change(table_id, decide, newcomers=[caller.user_id])

    async def invite(self, table_id: int, caller: Caller, users: Sequence[int]) -> Committed:
        """Asks some users to a private lobby. The front end checks that they can see it."""
        row, since = (await self.load(table_id)).row, self.clock.now() - DAY
        async with self.venues.opener_lock(row.opened_by):
            unaccepted = await self._store.openers.unaccepted(row.opened_by, row.guild_id, since)
            return await self._do(table_id, caller, admission.invite, users, unaccepted)

    async def decline_invitation(self, table_id: int, caller: Caller) -> Committed:
        return await self._do(table_id, caller, admission.decline)

    async def kick(self, table_id: int, caller: Caller, user_id: int) -> Committed:
        return await self._do(table_id, caller, lobby.kick, user_id)

    async def keep_open(self, table_id: int, caller: Caller) -> Committed:
        return await self._do(table_id, caller, lobby.keep_open)

    async def leave(self, table_id: int, caller: Caller) -> Committed:
        return await self._do(table_id, caller, lobby.leave)

    async def add_computer(self, table_id: int, caller: Caller, level: str | None) -> Committed:
        return await self._take_a_seat(table_id, caller, partial(lobby.add_computer, level=level))

    async def remove_computer(self, table_id: int, caller: Caller) -> Committed:
        return await self._do(table_id, caller, lobby.remove_computer)

    async def seat_computers(
        self, table_id: int, caller: Caller, count: int | None = None, level: str | None = None
    ) -> Committed:
        """Changes how many computers a lobby has, or the level of them all."""
        return await self._do(table_id, caller, practice.seat_computers, count, level)

    async def start(self, table_id: int, caller: Caller) -> Committed:
        return await self._do(table_id, caller, turns.start, self.seeds())

    # Playing

    async def play(self, table_id: int, caller: Caller, move: str) -> Committed:
        """Plays a move as it was typed."""
        return await self._do(table_id, caller, turns.play, move)

    async def confirm(self, table_id: int, caller: Caller, draft: str, version: int) -> Committed:
        """Plays a draft, unless the turn that it was made for at that version is over."""
        return await self._do(table_id, caller, turns.confirm, draft, version)

    async def plan(
        self, table_id: int, caller: Caller, orders: str, seen: int | None = None
    ) -> Committed:
        """Adds orders, unless they were offered at a `plans.stamp` that the seat no longer has."""
        return await self._do(table_id, caller, plans.add, orders, seen)

    async def continue_plan(
        self, table_id: int, caller: Caller, version: int, seen: str
    ) -> Committed:
        """Carries on the plan that had stopped at that version, by the orders of a fingerprint."""
        return await self._do(table_id, caller, plans.carry_on, version, seen)

    async def cancel_plan(
        self, table_id: int, caller: Caller, place: int | None = None, seen: str = ""
    ) -> Committed:
        """Cancels one order, if the plan's fingerprint is still as `seen`; or else all."""
        return await self._do(table_id, caller, plans.cancel, place, seen)

    # What the other players may have to agree to

    async def undo(self, table_id: int, caller: Caller) -> Committed:
        return await self._do(table_id, caller, undo.ask, await self._store.undo_points(table_id))

    async def pause(self, table_id: int, caller: Caller) -> Committed:
        return await self._do(table_id, caller, pause.ask)

    async def end(self, table_id: int, caller: Caller, version: int) -> Committed:
        """Calls off the lobby or the game that the caller saw at that version."""
        return await self._do(table_id, caller, turns.end, version)

    async def vote(
        self, table_id: int, caller: Caller, question: str, asker: Seat, version: int, agrees: bool
    ) -> Committed:
        """Answers a seat's question to `undo`, `pause` or `end`, as it was put at that version."""
        if answer := {"pause": pause.answer, "end": turns.answer_end}.get(question):
            return await self._do(table_id, caller, answer, asker, agrees)
        points = await self._store.undo_points(table_id)
        return await self._do(table_id, caller, undo.answer, points, asker, version, agrees)

    # Seats

    async def resume_game(self, table_id: int, caller: Caller) -> Committed:
        """Ends a pause, and takes the caller's seat back from a computer."""
        return await self._do(table_id, caller, pause.resume)

    async def resign(self, table_id: int, caller: Caller) -> Committed:
        return await self._do(table_id, caller, handover.resign)

    async def offer_seat(
        self, table_id: int, caller: Caller, seat: str = "", to: int | None = None
    ) -> Committed:
        """Offers the named seat, or else the caller's, to one user or to anybody."""
        return await self._do(table_id, caller, offers.offer, seat, to)

    async def take_seat(self, table_id: int, caller: Caller, seat: Seat) -> Committed:
        return await self._do(table_id, caller, offers.accept, seat)

    async def withdraw_offer(self, table_id: int, caller: Caller, seat: Seat) -> Committed:
        return await self._do(table_id, caller, offers.withdraw, seat)

    async def give_to_computer(self, table_id: int, caller: Caller, seat: Seat) -> Committed:
        return await self._do(table_id, caller, offers.give_to_computer, seat)

    async def note_left_server(self, table_id: int, user_id: int) -> None:
        free = partial(handover.left_server, user_id=user_id)
        await self._transactions.change_stored(table_id, free)

    # Watching, and games whose channel has been deleted

    async def watch(self, table_id: int, user_id: int, each_turn: bool) -> Committed:
        watch = partial(watchers.watch, user_id=user_id, each_turn=each_turn)
        return await self._transactions.change(table_id, watch)

    async def unwatch(self, table_id: int, user_id: int) -> Committed:
        return await self._transactions.change(table_id, partial(watchers.unwatch, user_id=user_id))

    async def show(
        self,
        table_id: int,
        caller: Caller,
        places: tuple[str, ...] = (),
        close_up: bool = False,
        scene: Scene | None = None,
    ) -> Committed:
        """Posts the board, or a scene of its history, with places from `show.read_places`."""
        return await self._do(table_id, caller, show.show, places, close_up, scene)

    async def move_here(self, table_id: int, caller: Caller) -> Committed:
        async with self.venues.opener_lock(caller.user_id), self.venues.lock(caller.venue):
            await self.venues.check_free(caller.venue)
            if (await self.load(table_id)).row.opened_by == caller.user_id:
                await self.venues.check_own_room(caller)
            return await self._do(table_id, caller, relocate.move_here)

    async def give_up(self, table_id: int, caller: Caller, for_everybody: bool) -> Committed:
        return await self._do(table_id, caller, relocate.give_up, for_everybody)

    async def _do(
        self,
        table_id: int,
        caller: Caller,
        change: Callable[Concatenate[Table, Caller, P], Change],
        *arguments: P.args,
        **keywords: P.kwargs,
    ) -> Committed:
        def decide(table: Table) -> Change:
            return change(table, _as_at(table, caller), *arguments, **keywords)

        return await self._transactions.change(table_id, decide)


def _as_at(table: Table, caller: Caller) -> Caller:
    """The caller, who has no say over a table for managing another channel."""
    manages = caller.manages_channel and caller.venue == table.row.venue
    return replace(caller, manages_channel=manages)
