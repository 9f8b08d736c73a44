"""Opening a lobby and filling it: `/new`, `/join`, `/leave`, `/computer`, `/start`, a rematch."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from trackside.bot.commands import practice
from trackside.bot.commands.answering import Manner
from trackside.bot.commands.autocomplete import map_choices, value_of
from trackside.bot.commands.cog import Cog, also_in_dms, answered, on_click
from trackside.bot.commands.lobby_check import check_can_post, confirm_posted
from trackside.bot.commands.requests import Interaction, Request, request_of
from trackside.bot.commands.threads import open_thread
from trackside.bot.gateway.permissions import check_can_host, check_is_member
from trackside.bot.views.message import CONSENT, Message
from trackside.engine.options import Option
from trackside.tables.changes import lobby
from trackside.tables.model.pace import NO_CLOCK, PACES
from trackside.tables.model.rows import Status
from trackside.tables.model.table import Caller

_NO_PACE_OR_THREAD = "\n-# `pace` and `thread` are for games in a server, so I have left them out."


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
    ) -> Message:
        game_map, where = self.tables.catalog.find(map_name), ""
        if open_thread:
            # Whatever can be refused is refused first, so that no thread stays empty.
            host = lobby.open_table(caller, game_map, options, pace).row.seats[0].name
            await self.tables.venues.check_room(caller.guild_id)
            thread_id = await open_thread(f"{game_map.game.title}: {game_map.info.name} · {host}")
            caller, where = replace(caller, channel_id=thread_id), f" in <#{thread_id}>"
        else:
            check_can_post(caller)
        opened = await self.tables.open_table(caller, game_map, options, pace)
        late = await confirm_posted(self.tables, self.services.outbox, caller, opened)
        return Message(f"The lobby is open{where}, and you are its host. {CONSENT}{late}")

    @on_click("rematch", Manner.PRIVATE)
    async def rematch(self, request: Request) -> Message:
        check_can_post(request)
        past = await self.tables.venues.find_past(request)
        opened = await self.tables.ask_for_rematch(past.row.id, request)
        late = await confirm_posted(self.tables, self.services.outbox, request, opened)
        if request.venue.is_dm:
            return Message(practice.SET_UP + late)
        return Message(f"You have a seat in the rematch. {CONSENT}{late}")

    @app_commands.command(description="Take a seat in the lobby; it brings DMs and pings")
    @answered
    @on_click("join", Manner.QUIET)
    async def join(self, request: Request) -> Message:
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
        change = await self.tables.add_computer(table_id, request, level or request.click.text)
        return Message(f"**{change.row.seats[-1].name}** has a seat.")

    @on_click("dismiss", Manner.QUIET)
    async def remove_computer(self, request: Request) -> Message:
        await self.tables.remove_computer(await self.table_id(request), request)
        return Message("The computer has left the table.")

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
            pace: str = NO_CLOCK.name,
            thread: bool = False,
            **options: object,
        ) -> None:
            async def work() -> Message:
                given = {name: value for name, value in options.items() if value is not None}
                caller, map_name = request_of(interaction), value_of(map) or default_map
                if caller.venue.is_dm:
                    opened = await practice.open_lobby(self.services, caller, map_name, given)
                    unused = _NO_PACE_OR_THREAD * (thread or pace != NO_CLOCK.name)
                    return Message(opened.text + unused)
                check_is_member(interaction)
                if not thread:
                    in_thread = isinstance(interaction.channel, discord.Thread)
                    check_can_host(interaction.app_permissions, in_thread)
                opener = partial(open_thread, interaction) if thread else None
                return await self.open_lobby(caller, map_name, given, pace, opener)

            await self.services.respond(interaction, work, Manner.PRIVATE)

        async def maps(_: Interaction, typed: str) -> list[Choice[str]]:
            return map_choices(catalog, typed)

        offered = {option.name: option for game in catalog.games for option in game.options}
        _declare_options(new, offered.values())
        app_commands.describe(
            map=f"The map, which decides the game (default {default_map})",
            pace="How long a turn may take (default: no clock)",
            thread="Play in a new thread, so that this channel can host many games",
            **{name: option.help for name, option in offered.items()},
        )(new)
        paces = [Choice(name=f"{p.name}: {p.about}", value=p.name) for p in PACES.values()]
        app_commands.autocomplete(map=maps)(app_commands.choices(pace=paces)(new))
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


def _declare_options(command: Any, options: Iterable[Option]) -> None:
    """Replaces `**options` in the signature that discord.py reads with the games' own options."""
    signature = inspect.signature(command)
    parameters = list(signature.parameters.values())[:-1]
    for option in options:
        numbers = option.numbers
        ranged: Any = Range
        kind = bool if numbers is None else ranged[int, numbers[0], numbers[-1]]
        keyword = inspect.Parameter.KEYWORD_ONLY
        parameters.append(inspect.Parameter(option.name, keyword, default=None, annotation=kind))
    command.__signature__ = signature.replace(parameters=parameters)
