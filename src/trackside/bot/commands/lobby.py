"""The slash commands. They only carry words in and out."""

import inspect
from collections.abc import Iterable
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from trackside.bot.commands import personal, plans, seats, watching
from trackside.bot.commands.answering import caller_of
from trackside.bot.commands.autocomplete import Interaction, Slash, choices, matching, value_of
from trackside.bot.commands.autocomplete import Responder as Responder
from trackside.bot.commands.threads import open_thread
from trackside.bot.commands.turns import Actions
from trackside.bot.gateway.permissions import check_can_host, check_is_member
from trackside.bot.views import guides
from trackside.bot.views.message import Message
from trackside.engine.options import Option
from trackside.games.catalog import Catalog
from trackside.tables.model.pace import NO_CLOCK, PACES
from trackside.tables.model.table import Caller


def add_commands(
    tree: app_commands.CommandTree[Any],
    actions: Actions,
    catalog: Catalog,
    respond: Responder,
    privacy_url: str | None = None,
) -> None:
    slash = Slash(tree, respond)
    privately, without_options = slash.privately, slash.without_options

    async def map_choices(_: Interaction, typed: str) -> list[Choice[str]]:
        entries = (
            (each.info.id, f"{each.info.name}, {each.game.title}, {each.info.seats}")
            for each in catalog.maps
        )
        return matching(entries, typed)

    async def move_choices(interaction: Interaction, typed: str) -> list[Choice[str]]:
        suggested = await actions.suggest(caller_of(interaction), value_of(typed))
        return choices((choice.text, choice.detail) for choice in suggested)

    async def new(
        interaction: Interaction,
        /,
        map: str | None = None,
        pace: str = NO_CLOCK.name,
        thread: bool = False,
        **options: object,
    ) -> None:
        async def act(caller: Caller) -> Message:
            check_is_member(interaction)
            if not thread:
                in_thread = isinstance(interaction.channel, discord.Thread)
                check_can_host(interaction.app_permissions, in_thread)
            given = {name: value for name, value in options.items() if value is not None}
            map_name = value_of(map) or catalog.maps[0].info.id
            opener = partial(open_thread, interaction) if thread else None
            return await actions.new(caller, map_name, given, pace, opener)

        await privately(interaction, act)

    offered = {option.name: option for game in catalog.games for option in game.options}
    _declare_options(new, offered.values())
    described = app_commands.describe(
        map=f"The map, which decides the game (default {catalog.maps[0].info.id})",
        pace="How long a turn may take (default: no clock)",
        thread="Play in a new thread, so that this channel can host many games",
        **{name: option.help for name, option in offered.items()},
    )
    paces = [Choice(name=f"{each.name}: {each.about}", value=each.name) for each in PACES.values()]
    tree.command(description="Open a lobby in this channel")(
        app_commands.autocomplete(map=map_choices)(app_commands.choices(pace=paces)(described(new)))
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
        await privately(interaction, lambda caller: actions.play(caller, value_of(move)))

    @tree.command(description="Read the rules, and how to read the board")
    @app_commands.describe(map="A map of the game to explain (default: this channel's)")
    @app_commands.autocomplete(map=map_choices)
    async def rules(interaction: Interaction, map: str | None = None) -> None:
        await privately(interaction, lambda caller: actions.rules(caller, value_of(map)))

    @tree.command(description="See the maps, and what is special about each")
    @app_commands.describe(map="Show just this one")
    @app_commands.autocomplete(map=map_choices)
    async def maps(interaction: Interaction, map: str | None = None) -> None:
        await privately(interaction, lambda _: actions.maps(value_of(map)))

    without_options("join", "Take a seat in the lobby; it brings DMs and pings", actions.join)
    without_options("leave", "Give up your seat in the lobby", actions.leave)
    without_options("start", "Begin the game (host or channel manager)", actions.start)
    without_options("hand", "See your hand, in private", actions.hand)
    without_options("board", "See the board as it stands", actions.board)
    without_options(
        "end",
        "Call the game off, if the table agrees (host or channel manager)",
        actions.ask_to_end,
    )
    guide = guides.help_with(privacy_url)
    without_options("help", "What the commands do", lambda _: actions.say(guide), in_dms=True)
    seats.add_commands(slash, actions.seats)
    plans.add_commands(slash, actions.plans)
    watching.add_commands(slash, actions.watching)
    personal.add_commands(slash, actions.personal)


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
