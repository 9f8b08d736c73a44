"""Answering an interaction in time, in private, and whatever goes wrong."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord import Interaction

from trackside.bot.board_links import may_be_the_link
from trackside.bot.delivery.uploads import without_files
from trackside.bot.gateway.retries import (
    REQUEST_ERRORS,
    cause_of,
    is_safe_to_repeat,
    is_transient,
    retry,
)
from trackside.bot.views.controls import cut, view_of
from trackside.bot.views.message import MAX_MESSAGE_LENGTH, Message
from trackside.bot.views.refusals import words_of
from trackside.engine.refusal import Refusal
from trackside.support.failures import log_failure
from trackside.tables.model.table import Table

log = logging.getLogger(__name__)

_APOLOGY = "Something went wrong on my side. `/board` shows how the game stands; please try again."
_SEE_BOARD = "What you asked for may be done: `/board` shows how the game stands."
_ANSWERED_ALREADY = 40060
_NOTHING_TO_EDIT = 401, 404  # the interaction has expired, or its message is dismissed
_TRIES = 7  # over a quarter of a minute
_DEED = "answer an interaction"

LinkFor = Callable[[Table], Awaitable[str | None]]  # the caller's link to its live board

_rewriting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by message


class Manner(Enum):
    PRIVATE = auto()  # a new message that only the caller sees
    IN_PLACE = auto()  # rewrites the private message that was clicked
    QUIET = auto()  # the channel shows the result, so only a refusal is answered


async def answer(
    interaction: Interaction[Any],
    work: Callable[[], Awaitable[Message]],
    manner: Manner,
    footnote: Callable[[], Awaitable[str]] | None = None,
    link_for: LinkFor | None = None,
) -> None:
    in_private = interaction.message is not None and interaction.message.flags.ephemeral
    if manner is Manner.IN_PLACE and not in_private:
        manner = Manner.PRIVATE  # never write a hand onto a public message
    if manner is Manner.QUIET and in_private:
        manner = Manner.PRIVATE  # a private copy of the lobby does not show the result
    # It cannot wait for an earlier tap, as Discord allows it three seconds.
    deferring = asyncio.create_task(_defer(interaction, thinking=manner is Manner.PRIVATE))
    try:
        async with _lock_for(interaction, manner):
            # If this fails, Discord tells them that the command did, so it must not be carried out.
            await deferring
            await _respond(interaction, work, manner, footnote, link_for)
    except REQUEST_ERRORS as error:
        # A move that was saved still gets its post, from the outbox.
        log.warning("Could not %s: %s.", _DEED, cause_of(error))
    finally:
        deferring.cancel()


def _lock_for(interaction: Interaction[Any], manner: Manner) -> asyncio.Lock:
    """A lock that makes taps rewrite one message in the order in which they came."""
    if manner is not Manner.IN_PLACE or interaction.message is None:
        return asyncio.Lock()
    return _rewriting.setdefault(interaction.message.id, asyncio.Lock())


async def _respond(
    interaction: Interaction[Any],
    work: Callable[[], Awaitable[Message]],
    manner: Manner,
    footnote: Callable[[], Awaitable[str]] | None,
    link_for: LinkFor | None,
) -> None:
    message, done = await _outcome(work)
    note = await footnote() if footnote else ""
    if manner is not Manner.QUIET:
        url = await link_for(message.opens) if link_for and message.opens else None
        await _show(interaction, message, note, url)
        if message.settles and interaction.message:
            await interaction.message.edit(view=None)
        if message.sequel:
            sequel, done = await _outcome(message.sequel)
            shown = sequel if done else replace(message, text=sequel.text)
            await _show(interaction, shown, note)
    elif text := _with_note("" if done else message.text, note):
        send = partial(interaction.followup.send, text, ephemeral=True)
        await retry(_DEED, send, _TRIES, is_safe_to_repeat)  # it takes no nonce


async def refuse(interaction: Interaction[Any], refusal: Refusal) -> None:
    """Answers in a single request, with a refusal that comes before any work is done."""
    with suppress(*REQUEST_ERRORS):
        await interaction.response.send_message(words_of(refusal), ephemeral=True)


async def _defer(interaction: Interaction[Any], thinking: bool) -> None:
    asked = False

    async def unless_it_arrived() -> None:
        nonlocal asked
        if asked:  # perhaps only the reply was lost, and then there is a response to fetch
            with suppress(discord.NotFound):
                await interaction.original_response()
                return
        asked = True
        try:
            # On a button, only a deferral with `thinking` makes a new, private message.
            await interaction.response.defer(ephemeral=True, thinking=thinking)
        except discord.HTTPException as error:
            if error.code != _ANSWERED_ALREADY:  # as when discord.py repeats it after a 5xx
                raise

    await retry(_DEED, unless_it_arrived, _TRIES)


async def _show(
    interaction: Interaction[Any], message: Message, note: str, url: str | None = None
) -> None:
    """Fills in the deferred, private answer. If Discord refuses it, sends less, or the cause."""
    try:
        await _edit(interaction, message, note, url)
    except discord.HTTPException as error:
        if is_transient(error) or error.status in _NOTHING_TO_EDIT:
            raise
        log.warning("An answer met %s.", cause_of(error))
        if url and may_be_the_link(error):
            await _show(interaction, message, note)
        elif message.attachments:
            bare, why = without_files(message, error)
            await _show(interaction, bare, f"{why}\n{note}".strip(), url)
        else:
            why = f"⚠️ Discord refused my answer ({cause_of(error)}).\n{_SEE_BOARD}"
            await _edit(interaction, Message(why), "", None)


async def _edit(
    interaction: Interaction[Any], message: Message, note: str, url: str | None
) -> None:
    async def edit() -> None:
        await interaction.edit_original_response(
            content=_with_note(message.text, note),
            attachments=message.files(),
            embeds=message.embeds,
            view=view_of(message.rows, url),
        )

    await retry(_DEED, edit, _TRIES)


def _with_note(text: str, note: str) -> str:
    ending = f"\n{note}" if text and note else note
    return cut(text, MAX_MESSAGE_LENGTH - len(ending)) + ending


async def _outcome(work: Callable[[], Awaitable[Message]]) -> tuple[Message, bool]:
    try:
        return await work(), True
    except Refusal as refusal:
        return Message(words_of(refusal)), False
    except Exception as error:
        log_failure(log, "A command failed.", error)
        return Message(_APOLOGY), False
