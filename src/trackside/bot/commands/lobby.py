"""Opening a lobby and filling it: `/new`, `/join`, `/leave`, `/computer`, `/start`, a rematch."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from discord import app_commands
from discord.app_commands import Choice, Range

from trackside.bot.commands import practice
from trackside.bot.commands.answering import Manner
from trackside.bot.commands.autocomplete import value_of
from trackside.bot.commands.cog import Cog, also_in_dms, answered, on_click
from trackside.bot.commands.lobby_check import check_can_post, confirm_posted
from trackside.bot.commands.options import declare_options
from trackside.bot.commands.requests import Interaction, Request, request_of
from trackside.bot.commands.threads import place_for
from trackside.bot.gateway.permissions import check_is_member
from trackside.bot.views.lobby import thread_name
from trackside.bot.views.message import CONSENT, Message
from trackside.tables.changes import lobby
from trackside.tables.model.pace import NO_CLOCK, PACES
from trackside.tables.model.rows import Status, Terms
from trackside.tables.model.table import Caller, Table

_NO_PACE_OR_THREAD = "\n-# `pace` and `thread` are for games in a server, so I have left them out."
_NO_TERMS = "\n-# `private`, `play` and `rated` are left out: you play alone here, and unrated."
_NO_SEAT = "You have no seat, unless you join."
_HOW_TO_INVITE = "\nAsk others with the lobby's **Invite players** menu."


class LobbyCog(Cog):
    def extra_commands(self) -> list[app_commands.Command[Any, ..., None]]:
        return [self._new_command(), self._computer_command()]

    async def open_lobby(
        self,
        caller: Caller,
        map_name: str,
        options: Mapping[str, object],
        pace: str = NO_CLOCK.name,
        open_thread: Callable[[str], Awaitable[int]] | None = None,
        terms: Terms = lobby.NO_TERMS,
    ) -> Message:
        game_map, make_thread = self.tables.catalog.find(map_name), None
        if open_thread:
            make_thread = partial(_make_thread, open_thread, lobby.seat_for(caller).name)
        else:
            check_can_post(caller)
        opened = await self.tables.open_table(caller, game_map, options, pace, terms, make_thread)
        where = f" in <#{opened.row.channel_id}>" * bool(open_thread)
        late = await confirm_posted(self.tables, self.services.outbox, caller, opened)
        notes = (CONSENT if terms.host_plays else _NO_SEAT) + _HOW_TO_INVITE * terms.private
        return Message(f"The lobby is open{where}, and you are its host. {notes}{late}")

    async def _free_seats_of_the_gone(self, request: Request) -> None:
        """Makes the check of `/start` at a lobby that starts by itself."""
        table = await self.tables.venues.find(replace(request, table_id=None))
        if table.row.status is Status.LOBBY and table.row.terms.seats:
            await self.services.membership.check(table, request)

    @on_click("rematch", Manner.PRIVATE)
    async def rematch(self, request: Request) -> Message:
        check_can_post(request)
        past = await self.tables.venues.find_past(request)
        await self._free_seats_of_the_gone(request)
        opened = await self.tables.ask_for_rematch(past.row.id, request)
        late = await confirm_posted(self.tables, self.services.outbox, request, opened)
        if request.venue.is_dm:
            return Message(practice.SET_UP + late)
        return Message(f"You have a seat in the rematch. {CONSENT}{late}")

    @app_commands.command(description="Take a seat in the lobby; it brings DMs and pings")
    @answered
    @on_click("join", Manner.QUIET)
    async def join(self, request: Request) -> Message:
        await self._free_seats_of_the_gone(request)
        await self.tables.join(await self.table_id(request), request)
        return Message(f"You have a seat. {CONSENT}")

    @app_commands.command(description="Give up your seat in the lobby")
    @answered
    @on_click("leave", Manner.QUIET)
    async def leave(self, request: Request) -> Message:
        await self.tables.leave(await self.table_id(request), request)
        return Message("You have left the table.")

    @on_click("computer", Manner.QUIET)
    async def add_computer(self, request: Request, level: str | None = None) -> Message:
        table_id = await self.table_id(request)
        await self._free_seats_of_the_gone(request)
        change = await self.tables.add_computer(table_id, request, level or request.click.text)
        if change.row.snapshot:
            return Message("A computer has the last seat, and the game has begun.")
        return Message(f"**{change.row.seats[-1].name}** has a seat.")

    @on_click("dismiss", Manner.QUIET)
    async def remove_computer(self, request: Request) -> Message:
        await self.tables.remove_computer(await self.table_id(request), request)
        return Message("The computer has left the table.")

    @on_click("linger", Manner.PRIVATE)
    async def keep_open(self, request: Request) -> Message:
        await self.tables.keep_open(await self.table_id(request), request)
        return Message("The lobby stays open.")

    @app_commands.command(description="Begin the game (host or channel manager)")
    @also_in_dms
    @answered
    @on_click("start", Manner.QUIET)
    async def start(self, request: Request) -> Message:
        table = await self.tables.venues.find(request)
        if table.row.status is Status.LOBBY:
            await self.services.membership.check(table, request)
        await self.tables.start(table.row.id, request)
        return Message("The game has begun.")

    def _new_command(self) -> app_commands.Command[Any, ..., None]:
        catalog = self.tables.catalog
        default_map = catalog.maps[0].info.id

        async def new(
            interaction: Interaction,
            /,
            map: str | None = None,
            pace: str | None = None,
            thread: bool = False,
            name: Range[str, 1, lobby.MAX_TABLE_NAME_LENGTH] | None = None,
            seats: Range[int, 1] | None = None,
            private: bool = False,
            play: bool = True,
            rated: bool | None = None,
            **options: object,
        ) -> None:
            async def work() -> Message:
                given = {key: value for key, value in options.items() if value is not None}
                caller, map_name = request_of(interaction), value_of(map) or default_map
                if caller.venue.is_dm:
                    opened = await practice.open_lobby(
                        self.services, caller, map_name, given, name=name or "", seats=seats
                    )
                    unused = _NO_PACE_OR_THREAD * (thread or pace not in (None, NO_CLOCK.name))
                    unused += _NO_TERMS * bool(private or rated or not play)
                    return Message(opened.text + unused)
                terms = Terms(name or "", seats, private, rated is not False, host_plays=play)
                check_is_member(interaction)
                settings = await self.tables.servers.settings(caller.guild_id)
                opener, note = await place_for(interaction, settings, thread)
                chosen = pace or settings.pace or NO_CLOCK.name
                opened = await self.open_lobby(caller, map_name, given, chosen, opener, terms)
                return replace(opened, text=opened.text + note)

            await self.services.respond(interaction, work, Manner.PRIVATE)

        declare_options(
            new,
            catalog,
            PACES.values(),
            map=f"The map, which decides the game (default {default_map})",
            pace="How long a turn may take (default: the server's pace, or no clock)",
            thread="Play in a new thread, so that this channel can host many games",
            name="What the table is called",
            seats="Start the game by itself once this many seats are taken",
            private="Seat only those whom you invite from the lobby",
            play="False opens the table for others: you are its host, with no seat",
            rated="False makes it a friendly game, which moves no rating",
        )
        about = "Open a lobby in this channel; in my DMs, a practice game against computers"
        return app_commands.command(description=about)(also_in_dms(new))

    def _computer_command(self) -> app_commands.Command[Any, ..., None]:
        levels = dict.fromkeys(level for game in self.tables.catalog.games for level in game.levels)

        @app_commands.command(description="Give a seat in the lobby to a computer player")
        @also_in_dms
        @app_commands.describe(level="How well it plays")
        @app_commands.choices(level=[Choice(name=level, value=level) for level in levels])
        async def computer(interaction: Interaction, level: str | None = None) -> None:
            work = partial(self.add_computer, request_of(interaction), level)
            await self.services.respond(interaction, work, Manner.PRIVATE)

        return computer


async def _make_thread(
    open_thread: Callable[[str], Awaitable[int]], host: str, table: Table, number: int
) -> int:
    return await open_thread(thread_name(table, number, host))
