"""Answering an interaction in time, in private, and whatever goes wrong."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from typing import Any

import aiohttp
import discord
from discord import Interaction

from trackside.bot.chat.controls import cut, view_of
from trackside.bot.chat.message import LONGEST_MESSAGE, Message
from trackside.bot.tables.failures import log_failure
from trackside.bot.tables.service import Tables
from trackside.bot.tables.table import Caller, Table
from trackside.engine.draft import Choice
from trackside.engine.refusal import Refusal

log = logging.getLogger(__name__)

_APOLOGY = "Something went wrong on my side. `/board` shows how the game stands; please try again."


class Manner(Enum):
    PRIVATE = auto()  # a new message that only the caller sees
    IN_PLACE = auto()  # rewrites the private message that was clicked
    QUIET = auto()  # the channel shows the result, so only a refusal is answered


def caller_of(interaction: Interaction[Any], table_id: int | None = None) -> Caller:
    allowed = interaction.permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    return Caller(
        interaction.guild_id or 0,
        interaction.channel_id or 0,
        interaction.user.id,
        interaction.user.display_name,
        allowed.administrator or allowed.manage_channels or (in_thread and allowed.manage_threads),
        table_id or None,
    )


async def answer(
    interaction: Interaction[Any], work: Callable[[], Awaitable[Message]], manner: Manner
) -> None:
    in_private = interaction.message is not None and interaction.message.flags.ephemeral
    if manner is Manner.IN_PLACE and not in_private:
        manner = Manner.PRIVATE  # never write a hand onto a public message
    if manner is Manner.QUIET and in_private:
        manner = Manner.PRIVATE  # a private copy of the lobby does not show the result
    try:
        # On a button, only a deferral with `thinking` makes a new, private message.
        await interaction.response.defer(ephemeral=True, thinking=manner is Manner.PRIVATE)
        message, done = await _outcome(work)
        if manner is not Manner.QUIET:
            await _show(interaction, message)
            if message.sequel:
                sequel, done = await _outcome(message.sequel)
                await _show(interaction, sequel if done else replace(message, text=sequel.text))
        elif not done:
            await interaction.followup.send(cut(message.text, LONGEST_MESSAGE), ephemeral=True)
    except discord.HTTPException as error:
        # It cannot be retried. A move that was saved still gets its post, from the outbox.
        log.warning("Could not answer an interaction: HTTP %d, code %d.", error.status, error.code)
    except (aiohttp.ClientError, OSError) as error:
        # Not its words, which can hold the address, and in that the interaction's token.
        log.warning("Could not answer an interaction: %s.", type(error).__name__)


async def refuse(interaction: Interaction[Any], refusal: Refusal) -> None:
    """In one request, for what is refused before any work is done."""
    with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
        await interaction.response.send_message(_words(refusal), ephemeral=True)


async def suggestions(
    tables: Tables, caller: Caller, offered: Callable[[Table], tuple[Choice, ...]]
) -> tuple[Choice, ...]:
    """None if anything goes wrong, as autocomplete has nowhere to say why."""
    try:
        return await asyncio.to_thread(offered, await tables.find(caller))
    except Refusal:
        return ()
    except Exception as error:
        log_failure(log, "Suggesting moves failed.", error)
        return ()


async def _show(interaction: Interaction[Any], message: Message) -> None:
    await interaction.edit_original_response(
        content=cut(message.text, LONGEST_MESSAGE),
        attachments=message.files(),
        embeds=message.embeds,
        view=view_of(message.rows),
    )


def _words(refusal: Refusal) -> str:
    return f"⚠️ {refusal.why}\n{refusal.remedy}"


async def _outcome(work: Callable[[], Awaitable[Message]]) -> tuple[Message, bool]:
    try:
        return await work(), True
    except Refusal as refusal:
        return Message(_words(refusal)), False
    except Exception as error:
        log_failure(log, "A command failed.", error)
        return Message(_APOLOGY), False
