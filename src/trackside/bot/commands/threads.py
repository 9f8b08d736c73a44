"""Where a new game is played: on the spot, or in a thread that the caller may open."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord

from trackside.bot.commands.requests import Interaction
from trackside.bot.gateway.audience import may_announce
from trackside.bot.gateway.permissions import check_can_host, why_no_threads
from trackside.bot.gateway.retries import REQUEST_ERRORS, cause_of
from trackside.bot.gateway.threads import Parent, games_channel, open_thread_in
from trackside.bot.gateway.visibility import no_answer
from trackside.engine.refusal import Refusal
from trackside.tables.model.rows import ServerSettings

_REMEDY = "Leave `thread` out, to play here."
_STAYS = "\n-# Not all who see {0} can see this channel, so the game stays here."


class Place(NamedTuple):
    """Where `/new` opens its game."""

    open_thread: Callable[[str], Awaitable[int]] | None  # given a name; None to play on the spot
    note: str = ""  # to follow the answer


async def place_for(interaction: Interaction, settings: ServerSettings, thread: bool) -> Place:
    """The server's games channel, unless that would show a private channel's game to others."""
    here, member, note = interaction.channel, interaction.user, ""
    in_thread = isinstance(here, discord.Thread)
    if isinstance(member, discord.Member) and (games := games_channel(member.guild, settings)):
        try:
            public = await may_announce(member.guild, interaction.channel_id or 0, games.id)
        except REQUEST_ERRORS as error:
            raise no_answer(error) from None
        if not public:
            note = _STAYS.format(games.mention)
        elif thread or getattr(here, "parent_id", None) != games.id:
            _check_may_open(games, member)
            return Place(partial(_open_for, interaction, games))
    if thread:
        return Place(partial(open_thread, interaction), note)
    check_can_host(interaction.app_permissions, in_thread)
    return Place(None, note)


def _check_may_open(games: Parent, member: discord.Member) -> None:
    allowed = games.permissions_for(member)
    if not (allowed.view_channel and allowed.send_messages_in_threads):
        why = f"This server's games are played in {games.mention}, where you cannot take part."
        needed = "**View Channel** and **Send Messages in Threads**"
        raise Refusal("not-allowed-there", why, f"Ask an admin for {needed} there.")
    if why := why_no_threads(games):
        raise Refusal("missing-permission", why, "Or they can choose another with `/server`.")


async def open_thread(interaction: Interaction, name: str) -> int:
    """Opens a thread of the caller's channel, and returns its id."""
    channel, granted = interaction.channel, interaction.app_permissions
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("no-threads", "A thread can be opened only in a text channel.", _REMEDY)
    if not (interaction.permissions.create_public_threads or interaction.permissions.administrator):
        why = "You need the permission **Create Public Threads** to open a thread here."
        raise Refusal("not-allowed-there", why, _REMEDY)
    check_can_host(granted, in_thread=True)
    if not (granted.create_public_threads or granted.administrator):
        why = "I cannot open a thread here without the permission **Create Public Threads**."
        raise Refusal("missing-permission", why, f"A server admin can allow it. {_REMEDY}")
    return await _open_for(interaction, channel, name, _REMEDY)


async def _open_for(interaction: Interaction, channel: Parent, name: str, remedy: str = "") -> int:
    try:
        thread = await open_thread_in(channel, name, interaction.id)
    except REQUEST_ERRORS as error:
        why = f"Discord would not open a thread ({cause_of(error)})."
        raise Refusal("no-threads", why, f"Try again later. {remedy}".strip()) from None
    with suppress(*REQUEST_ERRORS):  # their first ping adds them anyway
        await thread.add_user(interaction.user)
    return thread.id
