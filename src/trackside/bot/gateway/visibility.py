"""Whether somebody can see a channel. No event says when that changes, so Discord is asked."""

from collections.abc import Awaitable, Callable

import discord

from trackside.bot.gateway.retries import REQUEST_ERRORS, cause_of
from trackside.engine.refusal import Refusal
from trackside.tables.model.table import Caller

ShutOut = Callable[[Caller, int], Awaitable[bool]]


async def can_see(client: discord.Client, guild_id: int, channel_id: int, user_id: int) -> bool:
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


async def is_shut_out(client: discord.Client, caller: Caller, user_id: int) -> bool:
    """From the caller's channel. One who has left the server is not, as no channel would do."""
    try:
        if await can_see(client, caller.guild_id, caller.channel_id, user_id):
            return False
        await client.http.get_member(caller.guild_id, user_id)
    except discord.NotFound:
        return False
    except REQUEST_ERRORS as error:
        why = f"Discord would not say who can see this channel ({cause_of(error)})."
        raise Refusal("no-connection", why, "Try again in a moment.") from None
    return True
