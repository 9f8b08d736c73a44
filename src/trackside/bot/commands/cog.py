"""The base class of the cogs, and the decorators that make a method a command or a button."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from dataclasses import dataclass
from functools import partial, wraps
from inspect import getmembers, unwrap
from typing import Any, Concatenate, ParamSpec, TypeVar

from discord import app_commands
from discord.ext import commands

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.membership import Membership
from trackside.bot.commands.requests import Interaction, Request, Work, request_of
from trackside.bot.gateway.visibility import ShutOut
from trackside.bot.views.message import Message
from trackside.bot.views.receipts import receipt_text
from trackside.tables.model.table import Committed, Table
from trackside.tables.runtime.outbox import Outbox
from trackside.tables.service import Tables

P = ParamSpec("P")
C = TypeVar("C", bound="Cog")
F = TypeVar("F", bound=Callable[..., Awaitable[Message]])
Route = tuple[Callable[[Request], Awaitable[Message]], Manner]

also_in_dms = app_commands.allowed_contexts(guilds=True, dms=True)


@dataclass(frozen=True, slots=True)
class Services:
    """All that a cog may use."""

    tables: Tables
    outbox: Outbox
    membership: Membership
    shut_out: ShutOut
    respond: Callable[[Interaction, Work, Manner], Awaitable[None]]
    privacy_url: str | None = None


class Cog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self.tables = services.tables

    def extra_commands(self) -> list[app_commands.Command[Any, ..., None]]:
        """The commands whose options depend on which games there are."""
        return []

    def routes(self) -> Iterator[tuple[str, Route]]:
        """The method and the manner of answering for each action that `on_click` names."""
        for _, member in getmembers(type(self)):
            method = unwrap(getattr(member, "callback", member))
            for action, manner in getattr(method, "clicks", {}).items():
                yield action, (partial(method, self), manner)

    async def table_id(self, request: Request) -> int:
        return await self.tables.venues.table_id(request)

    async def show(self, request: Request, screen: Callable[[Table], Message]) -> Message:
        """A screen of the caller's table, made off the event loop."""
        return await asyncio.to_thread(screen, await self.tables.venues.find(request))


def answered(
    method: Callable[Concatenate[C, Request, P], Awaitable[Message]],
) -> Callable[Concatenate[C, Interaction, P], Coroutine[Any, Any, None]]:
    """Turns a method into a slash command's callback, whose message or refusal is private."""

    @wraps(method)
    async def callback(cog: C, interaction: Interaction, /, *a: P.args, **k: P.kwargs) -> None:
        work = partial(method, cog, request_of(interaction), *a, **k)
        await cog.services.respond(interaction, work, Manner.PRIVATE)

    return callback


def on_click(action: str, manner: Manner) -> Callable[[F], F]:
    """Routes the buttons and menus of an action to a method. Posted buttons hold the action."""

    def mark(method: F) -> F:
        vars(method).setdefault("clicks", {})[action] = manner
        return method

    return mark


async def receipt(change: Committed) -> Message:
    return Message(await asyncio.to_thread(receipt_text, change.table, change.told))
