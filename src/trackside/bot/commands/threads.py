"""Opening a thread, or a forum's post, for a game."""

from contextlib import suppress
from typing import Final

import discord

from trackside.bot.commands.requests import Interaction
from trackside.bot.gateway.permissions import check_can_host
from trackside.bot.gateway.retries import REQUEST_ERRORS, cause_of, retry
from trackside.bot.views.controls import cut
from trackside.engine.refusal import Refusal

Parent = discord.TextChannel | discord.ForumChannel

_REMEDY = "Leave `thread` out, to play here."
_FIRST_MESSAGE = "A game is played in this post. `/board` shows how it stands."
_WEEK_MINUTES: Final = 10080
_TRIES = 4


async def open_thread_in(
    channel: Parent, name: str, since: int, look_first: bool = False
) -> discord.Thread:
    """Opens a public thread in a text channel, or a post in a forum. Raises `REQUEST_ERRORS`.

    Discord takes no nonce for it. So after a failure, or at once with `look_first` (as after a
    restart), an active thread of ours with that name is taken, if its id is above `since`.
    `discord.utils.time_snowflake` gives that id for a time.
    """
    name, guild = cut(name.strip(), 100), channel.guild

    async def find_or_open() -> discord.Thread:
        nonlocal look_first
        for each in await guild.active_threads() if look_first else ():
            ours = (each.owner_id, each.parent_id) == (guild.me.id, channel.id)
            if ours and each.name == name and each.id > since:
                return each
        look_first = True
        if isinstance(channel, discord.ForumChannel):
            post = await channel.create_thread(
                name=name, content=_FIRST_MESSAGE, auto_archive_duration=_WEEK_MINUTES
            )
            return post.thread
        kinds = discord.ChannelType
        return await channel.create_thread(
            name=name,
            type=kinds.news_thread if channel.is_news() else kinds.public_thread,
            auto_archive_duration=_WEEK_MINUTES,
        )

    return await retry("open a thread", find_or_open, _TRIES)


async def open_thread(interaction: Interaction, name: str) -> int:
    """Opens a thread of the caller's channel, and returns its id."""
    channel, granted = interaction.channel, interaction.app_permissions
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("no-threads", "A thread can be opened only in a text channel.", _REMEDY)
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
