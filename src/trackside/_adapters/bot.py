"""The Discord client and its actions as earlier releases offered them, on top of the cogs."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import partial
from inspect import unwrap
from pathlib import Path
from typing import Any, ClassVar, Protocol, cast

import discord
from discord import app_commands

from trackside._adapters.tables import Tables
from trackside.bot.client import DiscordBot
from trackside.bot.commands import requests
from trackside.bot.commands.answering import Manner
from trackside.bot.commands.cog import Cog, Services, also_in_dms
from trackside.bot.commands.membership import Membership
from trackside.bot.commands.relocate import games_to_bring
from trackside.bot.commands.requests import Interaction, Request, Work, request_of
from trackside.bot.commands.routing import COGS, UNKNOWN, routes_of
from trackside.bot.delivery.sender import DiscordSender
from trackside.bot.gateway.channel_watch import ChannelWatch
from trackside.bot.gateway.visibility import ShutOut, is_in_server
from trackside.bot.views.controls import LAST_PAGE, Click
from trackside.bot.views.message import Message
from trackside.engine.draft import Choice
from trackside.games.catalog import Catalog
from trackside.ops import metrics
from trackside.settings import Settings
from trackside.support.clock import Clock
from trackside.tables import service
from trackside.tables.model.pace import NO_CLOCK
from trackside.tables.model.table import Caller
from trackside.tables.runtime.delivery import Delivery, Envelope
from trackside.tables.runtime.lifecycle import secret_seed

Act = Callable[[Caller], Awaitable[Message]]
Clicks = dict[str, tuple[Work, Manner]]


class TracksideBot(DiscordBot):
    """A client that opens its own tables when it logs in, and closes them."""

    def __init__(
        self,
        database: Path,
        catalog: Catalog,
        *,
        shard_count: int | None = None,
        seeds: Callable[[], int] = secret_seed,
        workers: int | None = None,
        clock: Clock | None = None,
        privacy_url: str | None = None,
    ) -> None:
        super().__init__(cast(Tables, None), shard_count=shard_count, privacy_url=privacy_url)
        self._open = partial(Tables.open, database, catalog, Postman(self), seeds, workers, clock)
        self._opened = False

    async def setup_hook(self) -> None:
        self.tables, self._opened = await self._open(), True
        self.tables.scheduler.stand()
        await super().setup_hook()
        await service.Tables.resume(self.tables)

    async def close(self) -> None:
        if not self._opened:
            return await discord.AutoShardedClient.close(self)
        await self.tables.stand_down()
        await super().close()
        return await self.close_tables()

    async def close_tables(self) -> None:
        opened, self._opened = self._opened, False
        if opened:
            await self.tables.stand_down()
            await self.detach()
            await self.tables.close()


class Postman:
    tables: Tables

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._sender: DiscordSender | None = None

    async def deliver(self, envelope: Envelope) -> Delivery:
        self._sender = self._sender or DiscordSender(self._client, self.tables)
        return await self._sender.deliver(envelope)


class Lookout(ChannelWatch):
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        super().__init__(client, tables, tables.courier)
        self.errands = self.tasks

    def reaches(self, guild_id: int) -> bool:
        return is_in_server(self._client, guild_id)


class Monitor(metrics.Monitor):
    def __init__(self, settings: Settings) -> None:
        self.client: discord.AutoShardedClient | None = None
        super().__init__(settings, lambda: self.client)


class Responder(Protocol):
    async def __call__(self, interaction: Interaction, work: Work, manner: Manner) -> None: ...


@dataclass(frozen=True, slots=True)
class Slash:
    tree: app_commands.CommandTree[Any]
    respond: Responder

    async def privately(self, interaction: Interaction, act: Act) -> None:
        await self.respond(interaction, lambda: act(caller_of(interaction)), Manner.PRIVATE)

    def without_options(self, name: str, does: str, act: Act, in_dms: bool = False) -> None:
        async def command(interaction: Interaction) -> None:
            await self.privately(interaction, act)

        self.tree.command(name=name, description=does)(also_in_dms(command) if in_dms else command)


def caller_of(interaction: Interaction, table_id: int | None = None) -> Caller:
    request = replace(request_of(interaction), table_id=table_id or None)
    return Caller(*(getattr(request, each.name) for each in fields(Caller)))


async def why_no_posts(tables: Tables, caller: Caller) -> str:
    return await requests.why_no_posts(tables.courier, caller)


async def _never(*_: object) -> Any:
    return False


def _request(caller: Caller, click: Click | None = None, **more: Any) -> Request:
    given = {each.name: getattr(caller, each.name) for each in fields(Caller)}
    return Request(**{**given, **more}, click=click or Click(""))


_NOBODY = Caller(0, 0, 0, "")


class _Actions:
    COMMANDS: ClassVar[str] = ""
    CLICKS: ClassVar[str] = ""

    def __init__(self, tables: Tables, shut_out: ShutOut | None = None) -> None:
        membership = Membership(tables, _never)
        self._services = Services(
            tables, tables.courier, membership, shut_out or _never, _never, _never
        )
        cogs: list[Cog] = [kind(self._services) for kind in COGS]
        self._cogs = {cog.qualified_name.removesuffix("Cog").lower(): cog for cog in cogs}
        self._routes = routes_of(cogs)

    async def _call(self, path: str, request: Caller, *given: object) -> Any:
        cog, name = self._cogs[path.partition(".")[0]], path.partition(".")[2]
        member = getattr(type(cog), name)
        request = request if isinstance(request, Request) else _request(request)
        return await unwrap(getattr(member, "callback", member))(cog, request, *given)

    async def _run(self, path: str, request: Caller, *given: object) -> Message:
        return cast(Message, await self._call(path, request, *given))

    async def _click(self, caller: Caller, click: Click) -> Message:
        return await self._routes.get(click.action, UNKNOWN)[0](_request(caller, click))

    def clicks(self, caller: Caller, click: Click) -> Clicks:
        return {
            name: (partial(self._click, caller, replace(click, action=name)), self._routes[name][1])
            for name in self.CLICKS.split()
        }

    def _commands(self, **changed: Any) -> Iterable[Any]:
        for kind in COGS:
            cog = kind(replace(self._services, **changed))
            yield from (*cog.get_app_commands(), *cog.extra_commands())


class StrandedActions(_Actions):
    CLICKS = "stranded carry quit abandon"

    async def offer(self, caller: Caller) -> Message | None:
        return await games_to_bring(self._services.tables, caller)

    async def show_all(self, caller: Caller) -> Message:
        return await self._click(caller, Click("stranded"))

    async def carry_on(self, caller: Caller) -> Message:
        return await self._click(caller, Click("carry"))

    async def ask_to_give_up(self, click: Click) -> Message:
        return await self._click(_NOBODY, replace(click, action="quit"))

    async def give_up(self, caller: Caller, for_everybody: bool) -> Message:
        return await self._click(caller, Click("abandon", text="end" * for_everybody))


class SeatActions(_Actions):
    COMMANDS = "replace undo pause resume resign"
    CLICKS = f"{StrandedActions.CLICKS} agree decline resume resign accept withdraw standin"

    async def undo(self, caller: Caller) -> Message:
        return await self._run("votes.undo", caller)

    async def pause(self, caller: Caller) -> Message:
        return await self._run("votes.pause", caller)

    async def resume(self, caller: Caller) -> Message:
        return await self._run("seats.resume", caller)

    async def vote(self, caller: Caller, click: Click, agrees: bool) -> Message:
        return await self._click(caller, replace(click, action="agree" if agrees else "decline"))

    async def ask_to_resign(self, caller: Caller) -> Message:
        return await self._run("seats.ask_to_resign", caller)

    async def resign(self, caller: Caller) -> Message:
        return await self._run("seats.resign", caller)

    async def replace(self, caller: Caller, seat: str, user: discord.User | None) -> Message:
        return await self._run("seats.replace", caller, user, seat)

    async def accept(self, caller: Caller, click: Click) -> Message:
        return await self._run("seats.accept", _request(caller, click))

    async def seats(self, caller: Caller) -> list[tuple[str, str]]:
        return list(await self._call("seats.seat_names", caller))


class PlanActions(_Actions):
    COMMANDS, CLICKS = "plan", "plan unplan"

    async def plan(self, caller: Caller, typed: str) -> Message:
        return await self._click(caller, Click("plan", picked=typed))

    async def cancel(self, caller: Caller, click: Click) -> Message:
        return await self._run("plans.cancel", _request(caller, click))

    async def suggest(self, caller: Caller, typed: str) -> tuple[Choice, ...]:
        return tuple(await self._call("plans.suggest", caller, typed))


class WatchActions(_Actions):
    COMMANDS, CLICKS = "replay watch stats log", "log replay film unwatch"

    def __init__(self, tables: Tables, people: object) -> None:
        super().__init__(tables)

    async def log(self, caller: Caller, page: int = -1) -> Message:
        return await self._click(caller, Click("log", text=LAST_PAGE if page < 0 else str(page)))

    async def replay(self, caller: Caller, scene: int = 0, move: int | None = None) -> Message:
        request = _request(caller, Click("replay", text=str(scene)))
        return await self._run("watching.replay", request, move)

    async def film(self, caller: Caller) -> Message:
        return await self._run("watching.gif", caller)

    async def watch(self, caller: Caller, every: str, sees_channel: bool) -> Message:
        return await self._run("watching.watch", _request(caller, sees_channel=sees_channel), every)

    async def unwatch(self, user_id: int, table_id: int) -> Message:
        return await self._run("watching.unwatch", Caller(0, 0, user_id, "", table_id=table_id))

    async def stats(self, caller: Caller, user_id: int) -> Message:
        return await self._run("stats.stats", caller, discord.Object(user_id))


class PersonalActions(_Actions):
    COMMANDS, CLICKS = "settings vacation notes games forget-me", "games erase forget"

    def __init__(self, tables: Tables, people: object) -> None:
        super().__init__(tables)

    async def settings(
        self, caller: Caller, zone: str, quiet: str, notices: bool | None, colour: str
    ) -> Message:
        return await self._run("personal.settings", caller, zone, quiet, notices, colour)

    async def vacation(self, caller: Caller, days: int | None) -> Message:
        return await self._run("personal.vacation", caller, days)

    async def games(self, caller: Caller, page: int = 0) -> Message:
        return await self._click(caller, Click("games", text=str(page)))

    async def notes(self, caller: Caller, text: str | None) -> Message:
        if text == "":
            return await self._click(caller, Click("erase"))
        return await self._run("personal.notes", caller, text)

    async def ask_to_forget(self, caller: Caller) -> Message:
        return await self._run("personal.ask_to_forget", caller)

    async def forget(self, caller: Caller) -> Message:
        return await self._run("personal.forget", caller)


class Actions(_Actions):
    def __init__(self, tables: Tables, shut_out: ShutOut | None = None) -> None:
        super().__init__(tables, shut_out)
        self.seats = SeatActions(tables, shut_out)
        self.plans = PlanActions(tables)
        self.watching = WatchActions(tables, None)
        self.personal = PersonalActions(tables, None)

    def for_click(self, caller: Caller, click: Click) -> tuple[Work, Manner]:
        return partial(self._click, caller, click), self._routes.get(click.action, UNKNOWN)[1]

    async def say(self, message: Message) -> Message:
        return message

    async def new(
        self,
        caller: Caller,
        map_name: str,
        options: Mapping[str, object],
        pace: str = NO_CLOCK.name,
        open_thread: Callable[[str], Awaitable[int]] | None = None,
    ) -> Message:
        return await self._run("lobby.open_lobby", caller, map_name, options, pace, open_thread)

    async def rematch(self, caller: Caller) -> Message:
        return await self._run("lobby.rematch", caller)

    async def join(self, caller: Caller) -> Message:
        return await self._run("lobby.join", caller)

    async def leave(self, caller: Caller) -> Message:
        return await self._run("lobby.leave", caller)

    async def add_computer(self, caller: Caller, level: str | None) -> Message:
        return await self._run("lobby.add_computer", caller, level)

    async def remove_computer(self, caller: Caller) -> Message:
        return await self._run("lobby.remove_computer", caller)

    async def start(self, caller: Caller) -> Message:
        return await self._run("lobby.start", caller)

    async def play(self, caller: Caller, move: str) -> Message:
        return await self._run("turns.play", caller, move)

    async def suggest(self, caller: Caller, typed: str) -> tuple[Choice, ...]:
        return tuple(await self._call("turns.suggest", caller, typed))

    async def draft(self, caller: Caller, click: Click, seen_version: int | None) -> Message:
        action = "play" if seen_version is None else "draft"
        return await self._click(caller, replace(click, action=action, version=seen_version or 0))

    async def confirm(self, caller: Caller, click: Click) -> Message:
        return await self._run("turns.confirm", _request(caller, click))

    async def hand(self, caller: Caller) -> Message:
        return await self._run("turns.hand", caller)

    async def board(self, caller: Caller) -> Message:
        return await self._run("turns.board", caller)

    async def review(self, caller: Caller) -> Message:
        return await self._run("watching.review", caller)

    async def ask_to_end(self, caller: Caller) -> Message:
        return await self._run("votes.ask_to_end", caller)

    async def end(self, caller: Caller, seen_version: int) -> Message:
        return await self._click(caller, Click("end", version=seen_version))

    async def rules(self, caller: Caller, map_name: str | None) -> Message:
        return await self._run("guides.rules", caller, map_name)

    async def topic(self, click: Click) -> Message:
        return await self._run("guides.topic", _request(_NOBODY, click))

    async def maps(self, map_name: str | None, pictured: int = 0) -> Message:
        request = _request(_NOBODY, Click("maps", text=str(pictured)))
        return await self._run("guides.maps", request, map_name)


def add_commands(
    tree: app_commands.CommandTree[Any],
    actions: Actions,
    catalog: Catalog,
    respond: Responder,
    privacy_url: str | None = None,
) -> None:
    for command in actions._commands(respond=respond, privacy_url=privacy_url):
        tree.add_command(command)


def add_some_commands(slash: Slash, actions: _Actions) -> None:
    for command in actions._commands(respond=slash.respond):
        if command.name in actions.COMMANDS.split():
            slash.tree.add_command(command)
