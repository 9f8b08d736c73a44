"""The channel that takes a server's games, and opening a thread or a forum's post in it."""

from typing import Final

import discord

from trackside.bot.gateway.audience import is_as_open
from trackside.bot.gateway.retries import retry
from trackside.bot.views.controls import cut
from trackside.tables.model.rows import ServerSettings
from trackside.tables.service import Tables

Parent = discord.TextChannel | discord.ForumChannel

_FIRST_MESSAGE = "A game is played in this post. `/board` shows how it stands."
_WEEK_MINUTES: Final = 10080
_TRIES = 4


def games_channel(guild: discord.Guild, settings: ServerSettings) -> Parent | None:
    """The channel that `/server` has named for games, unless it has been deleted."""
    channel = guild.get_channel(settings.games_channel_id or 0)
    return channel if isinstance(channel, Parent) else None


async def parent_of_threads(tables: Tables, home: discord.TextChannel) -> Parent:
    """The server's channel for games, if the same people see it as see the tournament's own."""
    games = games_channel(home.guild, await tables.servers.settings(home.guild.id))
    if games and is_as_open(home, games) and is_as_open(games, home):
        return games
    return home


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
