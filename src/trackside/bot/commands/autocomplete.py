"""What all slash commands share: a private answer, and suggestions that survive Discord's apps."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol

import discord
from discord import app_commands
from discord.app_commands import Choice

from trackside.bot.commands.answering import Manner, caller_of
from trackside.bot.views.controls import MAX_OPTIONS, cut
from trackside.bot.views.message import Message
from trackside.engine.words import key_of
from trackside.tables.model.table import Caller

Interaction = discord.Interaction[Any]
Act = Callable[[Caller], Awaitable[Message]]
Clicks = dict[str, tuple[Callable[[], Awaitable[Message]], Manner]]

# Discord's apps sometimes send a choice's label in place of its value. So a label is the value,
# then this, then remarks, which are cut off again.
_REMARKS = " · "

also_in_dms = app_commands.allowed_contexts(guilds=True, dms=True)


class Responder(Protocol):
    async def __call__(
        self, interaction: Interaction, work: Callable[[], Awaitable[Message]], manner: Manner
    ) -> None: ...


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


def choices(entries: Iterable[tuple[str, str]]) -> list[Choice[str]]:
    """From values, each with its remarks."""
    return [
        Choice(name=cut(f"{value}{_REMARKS}{remarks}" if remarks else value, 100), value=value)
        for value, remarks in entries
        if len(value) <= 100 - len(_REMARKS) - 1
    ][:MAX_OPTIONS]


def matching(entries: Iterable[tuple[str, str]], typed: str) -> list[Choice[str]]:
    key = key_of(value_of(typed))
    return choices(entry for entry in entries if key in key_of("".join(entry)))


def value_of(typed: str | None) -> str:
    return (typed or "").partition(_REMARKS.strip())[0].strip()
