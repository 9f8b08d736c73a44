"""Whether somebody can see a channel. No event says when that changes, so Discord is asked."""

import discord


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
