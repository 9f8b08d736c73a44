"""Sending what a server has asked to hear: a role's ping for a new lobby, and a game's result."""

import asyncio
from contextlib import suppress

import discord

from trackside.bot.gateway.audience import find_channel, may_announce
from trackside.bot.views import server
from trackside.tables.model.notices import Announcement, ResultAnnouncement
from trackside.tables.model.rows import Status
from trackside.tables.runtime.delivery import Delivery, Envelope
from trackside.tables.service import Tables


async def announce(
    client: discord.Client, tables: Tables, envelope: Envelope, notice: Announcement
) -> Delivery:
    """Sends an announcement, if the server's settings and permissions still allow it."""
    table, row = envelope.table, envelope.table.row
    guild = client.get_guild(row.guild_id)
    if guild is None and client.is_ready():  # the bot has been removed
        return Delivery.DROPPED
    if guild is None or guild.unavailable:  # as just after a start
        return Delivery.TRY_AGAIN
    settings = await tables.servers.settings(guild.id)
    if isinstance(notice, ResultAnnouncement):
        wanted = notice.channel_id == settings.results_channel_id
        if not (wanted and await may_announce(guild, row.channel_id, notice.channel_id)):
            return Delivery.DROPPED
        text = await asyncio.to_thread(server.result, table)
        await client.get_partial_messageable(notice.channel_id).send(text, nonce=envelope.nonce)
        return Delivery.DELIVERED
    role = guild.get_role(settings.ping_role_id or 0)
    if role and row.status is Status.LOBBY and row.lobby_message_id:
        with suppress(discord.Forbidden, discord.NotFound):  # the game's posts wait behind it
            return await _ping(client, tables, envelope, role)
    return Delivery.DROPPED


async def _ping(
    client: discord.Client, tables: Tables, envelope: Envelope, role: discord.Role
) -> Delivery:
    table, guild = envelope.table, role.guild
    channel = await find_channel(guild, table.row.channel_id)
    if isinstance(channel, discord.Thread):
        # A ping in a thread adds the role's members to it.
        if channel.is_private():
            return Delivery.DROPPED
        parent = channel.parent
        if (
            isinstance(parent, discord.TextChannel)
            and parent.permissions_for(guild.me).send_messages
        ):
            channel = parent
    if not await tables.servers.claim_ping(table.row, envelope.nonce, tables.clock.now()):
        return Delivery.DROPPED
    await client.get_partial_messageable(channel.id).send(
        server.lobby_ping(table, role.id, with_link=channel.id != table.row.channel_id),
        nonce=envelope.nonce,
        allowed_mentions=discord.AllowedMentions(roles=[role]),
    )
    return Delivery.DELIVERED
