"""The base class of the cogs, and the decorators that make a method a command or a button."""

from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, wraps
from inspect import getmembers, unwrap
from typing import Any, Concatenate, ParamSpec, TypeVar

from discord import ButtonStyle, app_commands
from discord.ext import commands

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.membership import Membership
from trackside.bot.commands.reach import check_reach
from trackside.bot.commands.requests import Interaction, Request, Work, request_of
from trackside.bot.gateway.channel_access import ChannelAccess
from trackside.bot.gateway.visibility import CanSee, ShutOut
from trackside.bot.views.controls import Button, Click
from trackside.bot.views.message import Message
from trackside.bot.views.receipts import receipt_text
from trackside.engine.refusal import Refusal
from trackside.support.executor import Lane, in_thread
from trackside.tables.model.table import Committed, Table
from trackside.tables.runtime.outbox import Outbox
from trackside.tables.service import Tables
from trackside.wording.history import Histories, histories_of

P = ParamSpec("P")
C = TypeVar("C", bound="Cog")
F = TypeVar("F", bound=Callable[..., Awaitable[Message]])
Route = tuple[Callable[[Request], Awaitable[Message]], Manner]

also_in_dms = app_commands.allowed_contexts(guilds=True, dms=True)


@dataclass(frozen=True)
class Services:
    """All that a cog may use."""

    tables: Tables
    outbox: Outbox
    membership: Membership
    shut_out: ShutOut
    respond: Callable[[Interaction, Work, Manner], Awaitable[None]]
    open_dm: Callable[[int], Awaitable[int]]  # gives the id of a user's DM channel
    privacy_url: str | None = None
    can_see: CanSee | None = None  # without it, a table is played only in its own channel
    live_board: bool = False  # whether it is switched on

    @property
    def histories(self) -> Histories:
        return histories_of(self.tables)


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

    async def table_id_anywhere(self, request: Request) -> int:
        """Like `table_id`, but a player's button also works away from its table's channel."""
        try:
            return await self.table_id(request)
        except Refusal as refusal:
            return (await self._elsewhere(request, refusal)).row.id

    async def table_anywhere(self, request: Request) -> Table:
        try:
            return await self.tables.venues.find(request)
        except Refusal as refusal:
            return await self._elsewhere(request, refusal)

    async def _elsewhere(self, request: Request, refusal: Refusal) -> Table:
        """The button's table, if it is another channel's. Otherwise the refusal stands."""
        if request.table_id is None or request.is_at(table := await self.table_clicked(request)):
            raise refusal
        return table

    async def table_clicked(self, request: Request, to_look_back: bool = False) -> Table:
        """The table that a button belongs to, even if its channel has had another game since."""
        if self.services.can_see is None:
            return await self.tables.venues.find_any(request)
        table = await self.tables.load(request.table_id or 0)
        if request.is_at(table):
            return table
        access = request.member and ChannelAccess(request.member, request.channel_id)
        if not (to_look_back and access and await access.may_look_back(table.row)):
            await check_reach(table, request.user_id, self.services.can_see)
        return table

    async def with_next_game(self, message: Message, request: Request, table_id: int) -> Message:
        """The message, with a Next game button if another table waits for the caller."""
        with suppress(Refusal):  # what they did is stored, so they must hear that it is
            if await self.tables.users.ids_waiting(request.user_id, besides=table_id):
                click = Click("next", text=str(table_id))
                return message.with_button(Button("Next game", click, ButtonStyle.success))
        return message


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
    return Message(await in_thread(Lane.QUICK, receipt_text, change.table, change.told))
