"""The options that `/new` and `/tournament create` share: the map, the pace and the games' own."""

import inspect
from collections.abc import Iterable
from typing import Any

from discord import app_commands
from discord.app_commands import Choice, Range

from trackside.bot.commands.autocomplete import map_choices
from trackside.bot.commands.requests import Interaction
from trackside.games.catalog import Catalog
from trackside.tables.model.pace import Pace


def pace_choices(paces: Iterable[Pace]) -> list[Choice[str]]:
    return [Choice(name=f"{pace.name}: {pace.about}", value=pace.name) for pace in paces]


def declare_options(command: Any, catalog: Catalog, paces: Iterable[Pace], **helps: str) -> None:
    """Replaces `**options` in the signature that discord.py reads, and describes every option."""

    async def maps(_: Interaction, typed: str) -> list[Choice[str]]:
        return map_choices(catalog, typed)

    signature = inspect.signature(command)
    parameters = list(signature.parameters.values())[:-1]
    for option in {each.name: each for game in catalog.games for each in game.options}.values():
        numbers = option.numbers
        ranged: Any = Range
        kind = bool if numbers is None else ranged[int, numbers[0], numbers[-1]]
        keyword = inspect.Parameter.KEYWORD_ONLY
        parameters.append(inspect.Parameter(option.name, keyword, default=None, annotation=kind))
        helps[option.name] = option.help
    command.__signature__ = signature.replace(parameters=parameters)
    app_commands.describe(**helps)(command)
    app_commands.choices(pace=pace_choices(paces))(command)
    app_commands.autocomplete(map=maps)(command)
