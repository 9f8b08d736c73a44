"""Where a new game is played, and opening a thread or a forum's post for it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Final, NamedTuple

import discord

from trackside.bot.commands.requests import Interaction
from trackside.bot.gateway.audience import may_announce
from trackside.bot.gateway.permissions import check_can_host, why_no_threads
from trackside.bot.gateway.retries import REQUEST_ERRORS, cause_of, retry
from trackside.bot.gateway.visibility import no_answer
from trackside.bot.views.controls import cut
from trackside.engine.refusal import Refusal
from trackside.tables.model.rows import ServerSettings

Parent = discord.TextChannel | discord.ForumChannel

_REMEDY = "Leave `thread` out, to play here."
_FIRST_MESSAGE = "A game is played in this post. `/board` shows how it stands."
_STAYS = "\n-# Not all who see {0} can see this channel, so the game stays here."
_WEEK_MINUTES: Final = 10080
_TRIES = 4


class Place(NamedTuple):
    """Where `/new` opens its game."""

    open_thread: Callable[[str], Awaitable[int]] | None  # given a name; None to play on the spot
    note: str = ""  # to follow the answer


def games_channel(guild: discord.Guild, settings: ServerSettings) -> Parent | None:
    """The channel that `/server` has named for games, unless it has been deleted."""
    channel = guild.get_channel(settings.games_channel_id or 0)
    return channel if isinstance(channel, Parent) else None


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
