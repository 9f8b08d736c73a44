"""The slash commands. They only carry words in and out."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Protocol

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from trackside.bot.chat import guides
from trackside.bot.chat.actions import Actions
from trackside.bot.chat.answering import Manner, caller_of
from trackside.bot.chat.controls import cut
from trackside.bot.chat.message import Message
from trackside.bot.chat.permissions import check_can_host
from trackside.bot.games.catalog import Catalog
from trackside.bot.tables.table import Caller
from trackside.engine.options import Option
from trackside.engine.words import key_of

Interaction = discord.Interaction[Any]

# Discord's apps sometimes send a choice's label in place of its value. So a label is the value,
# then this, then remarks, which are cut off again.
_REMARKS = " · "
_MOST_CHOICES = 25


class Responder(Protocol):
    async def __call__(
        self, interaction: Interaction, work: Callable[[], Awaitable[Message]], manner: Manner
    ) -> None: ...


def _choices(entries: Iterable[tuple[str, str]]) -> list[Choice[str]]:
    return [
        Choice(name=cut(f"{value}{_REMARKS}{remarks}" if remarks else value, 100), value=value)
        for value, remarks in entries
        if len(value) <= 100 - len(_REMARKS) - 1
    ][:_MOST_CHOICES]


def _value(typed: str | None) -> str:
    return (typed or "").partition(_REMARKS.strip())[0].strip()


def add_commands(
    tree: app_commands.CommandTree[Any], actions: Actions, catalog: Catalog, respond: Responder
) -> None:
    async def privately(
        interaction: Interaction, act: Callable[[Caller], Awaitable[Message]]
    ) -> None:
        await respond(interaction, lambda: act(caller_of(interaction)), Manner.PRIVATE)

    def without_options(name: str, does: str, act: Callable[[Caller], Awaitable[Message]]) -> None:
        @tree.command(name=name, description=does)
        async def command(interaction: Interaction) -> None:
            await privately(interaction, act)

    async def map_choices(_: Interaction, typed: str) -> list[Choice[str]]:
        entries = (
            (each.info.id, f"{each.info.name}, {each.game.title}, {each.info.seats}")
            for each in catalog.maps
        )
        return _choices(
            entry for entry in entries if key_of(_value(typed)) in key_of("".join(entry))
        )

    async def move_choices(interaction: Interaction, typed: str) -> list[Choice[str]]:
        suggested = await actions.suggest(caller_of(interaction), _value(typed))
        return _choices((choice.text, choice.detail) for choice in suggested)

    async def new(interaction: Interaction, /, map: str | None = None, **options: object) -> None:
        async def act(caller: Caller) -> Message:
            in_thread = isinstance(interaction.channel, discord.Thread)
            check_can_host(interaction.app_permissions, in_thread)
            given = {name: value for name, value in options.items() if value is not None}
            return await actions.new(caller, _value(map) or catalog.maps[0].info.id, given)

        await privately(interaction, act)

    offered = {option.name: option for game in catalog.games for option in game.options}
    _declare_options(new, offered.values())
    described = app_commands.describe(
        map=f"The map, which decides the game (default {catalog.maps[0].info.id})",
        **{name: option.help for name, option in offered.items()},
    )
    tree.command(description="Open a lobby in this channel")(
        app_commands.autocomplete(map=map_choices)(described(new))
    )

    levels = dict.fromkeys(level for game in catalog.games for level in game.levels)

    @tree.command(description="Give a seat in the lobby to a computer player")
    @app_commands.describe(level="How well it plays")
    @app_commands.choices(level=[Choice(name=level, value=level) for level in levels])
    async def computer(interaction: Interaction, level: str | None = None) -> None:
        await privately(interaction, lambda caller: actions.add_computer(caller, level))

    @tree.command(description="Play a move at once, with no preview")
    @app_commands.describe(move="Your move; pick a suggestion or type your own")
    @app_commands.autocomplete(move=move_choices)
    async def play(interaction: Interaction, move: str) -> None:
        await privately(interaction, lambda caller: actions.play(caller, _value(move)))

    @tree.command(description="Read the rules, and how to read the board")
    @app_commands.describe(map="A map of the game to explain (default: this channel's)")
    @app_commands.autocomplete(map=map_choices)
    async def rules(interaction: Interaction, map: str | None = None) -> None:
        await privately(interaction, lambda caller: actions.rules(caller, _value(map)))

    @tree.command(description="See the maps, and what is special about each")
    @app_commands.describe(map="Show just this one")
    @app_commands.autocomplete(map=map_choices)
    async def maps(interaction: Interaction, map: str | None = None) -> None:
        await privately(interaction, lambda _: actions.maps(_value(map)))

    without_options("join", "Take a seat in the lobby; it brings DMs and pings", actions.join)
    without_options("leave", "Give up your seat in the lobby", actions.leave)
    without_options("start", "Begin the game (host or channel manager)", actions.start)
    without_options("hand", "See your hand, in private", actions.hand)
    without_options("board", "See the board as it stands", actions.board)
    without_options("end", "Call the game off (host or channel manager)", actions.ask_to_end)
    without_options("help", "What the commands do", lambda _: actions.say(guides.HELP))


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
