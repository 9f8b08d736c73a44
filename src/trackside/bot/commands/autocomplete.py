"""Suggestions for the options of slash commands, in a form that survives Discord's apps."""

import asyncio
import logging
from collections.abc import Callable, Iterable

from discord.app_commands import Choice

from trackside.bot.views.controls import MAX_OPTIONS, cut
from trackside.engine import draft
from trackside.engine.refusal import Refusal
from trackside.engine.words import key_of
from trackside.games.catalog import Catalog
from trackside.support.failures import log_failure
from trackside.tables.model.table import Caller, Table
from trackside.tables.service import Tables

log = logging.getLogger(__name__)

# Discord's apps sometimes send a choice's label in place of its value. So a label is the value,
# then this, then remarks, which are cut off again.
_REMARKS = " · "


def choices(entries: Iterable[tuple[str, str]]) -> list[Choice[str]]:
    """Discord's choices for these values, each with its remarks."""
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


def map_choices(catalog: Catalog, typed: str) -> list[Choice[str]]:
    entries = (
        (each.info.id, f"{each.info.name}, {each.game.title}, {each.info.seats}")
        for each in catalog.maps
    )
    return matching(entries, typed)


async def suggestions(
    tables: Tables, caller: Caller, offered: Callable[[Table], tuple[draft.Choice, ...]]
) -> tuple[draft.Choice, ...]:
    """What is offered at the caller's table; on a failure nothing, as it cannot say why."""
    try:
        return await asyncio.to_thread(offered, await tables.venues.find(caller))
    except Refusal:
        return ()
    except Exception as error:
        log_failure(log, "Suggesting moves failed.", error)
        return ()
