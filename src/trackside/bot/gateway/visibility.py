"""Whether somebody can see a channel, or is in a server. No event tells, so Discord is asked."""

from collections.abc import Awaitable, Callable

import discord

from trackside.bot.gateway.retries import REQUEST_ERRORS, cause_of, code_of
from trackside.engine.refusal import Refusal
from trackside.tables.model.table import Caller

ShutOut = Callable[[Caller, int], Awaitable[bool]]
CanSee = Callable[[int, int, int], Awaitable[bool]]  # given a server, a channel and a user
HasLeft = Callable[[int, int], Awaitable[bool]]  # given a server and a user

_NO_SUCH_MEMBER = 10007, 10013


async def can_see(client: discord.Client, guild_id: int, channel_id: int, user_id: int) -> bool:
    if not guild_id:  # a table in a DM seats nobody else
        return True
    guild = client.get_guild(guild_id)
    if guild is None or guild.unavailable:  # as just after a start
        guild = await client.fetch_guild(guild_id)  # if we are not in it, nobody can tell
    try:
        member = await guild.fetch_member(user_id)
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        if not isinstance(channel, discord.Thread):
            return channel.permissions_for(member).view_channel
        parent = guild.get_channel(channel.parent_id) or await guild.fetch_channel(
            channel.parent_id
        )
        allowed = parent.permissions_for(member)
        if channel.is_private() and not allowed.manage_threads:
            await channel.fetch_member(user_id)
        return allowed.view_channel
    except discord.NotFound:
        return False


async def can_see_if_known(
    client: discord.Client | None, guild_id: int, channel_id: int, user_id: int
) -> bool | None:
    """Like `can_see`, but None while no client is logged in, or if Discord does not answer."""
    if client is None or client.user is None or client.is_closed():
        return None if guild_id else True
    try:
        return await can_see(client, guild_id, channel_id, user_id)
    except REQUEST_ERRORS:
        return None


async def is_shut_out(client: discord.Client, caller: Caller, user_id: int) -> bool:
    """Whether a member cannot see the caller's channel. False for one who has left the server."""
    try:
        if await can_see(client, caller.guild_id, caller.channel_id, user_id):
            return False
        await client.http.get_member(caller.guild_id, user_id)
    except discord.NotFound:
        return False
    except REQUEST_ERRORS as error:
        raise no_answer(error) from None
    return True


def no_answer(error: Exception) -> Refusal:
    why = f"Discord would not say who can see the game's channel ({cause_of(error)})."
    return Refusal("no-connection", why, "Try again in a moment.")


async def has_left(client: discord.Client, guild_id: int, user_id: int) -> bool:
    """Whether Discord says that the user is no member. Any other failure proves nothing."""
    try:
        await client.http.get_member(guild_id, user_id)
    except REQUEST_ERRORS as error:
        return code_of(error) in _NO_SUCH_MEMBER
    return False


def is_in_server(client: discord.Client, guild_id: int) -> bool:
    """Whether the bot is a member of a server that Discord has available."""
    guild = client.get_guild(guild_id)
    return guild is not None and not guild.unavailable
