"""Carrying the tables' letters to Discord, and saying what became of each."""

import asyncio
import logging
from dataclasses import replace

import aiohttp
import discord

from trackside.bot.chat import screens
from trackside.bot.chat.controls import view_of
from trackside.bot.chat.message import Message, pages
from trackside.bot.chat.sight import can_see
from trackside.bot.tables.letters import (
    Aside,
    HandLetter,
    LobbyNotice,
    Post,
    Reminder,
    Report,
    reader_of,
)
from trackside.bot.tables.mail import Envelope, Fate
from trackside.bot.tables.service import Tables
from trackside.bot.tables.table import Status

log = logging.getLogger(__name__)

_BLOCKED_BY_AUTOMOD = 200000
_TOO_MANY_EDITS = 30046
_FATES = {
    10003: Fate.DROPPED,  # the channel is gone
    50001: Fate.PARKED,  # no access
    50013: Fate.PARKED,  # a permission is missing
    160005: Fate.PARKED,  # the thread is locked
    50007: Fate.DMS_CLOSED,
    50278: Fate.DMS_CLOSED,  # no server in common
    40003: Fate.TRY_AGAIN,  # DMs opened too quickly
}


class Postman:
    tables: Tables  # set once they are open, as they need a carrier to open

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def deliver(self, envelope: Envelope) -> Fate:
        try:
            return await self._carry(envelope)
        except discord.HTTPException as error:
            fate, cause = _fate_of(error), f"HTTP {error.status}, code {error.code}"
        except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
            fate, cause = Fate.TRY_AGAIN, type(error).__name__
        log.warning("A message of table %d met %s: %s.", envelope.table.row.id, cause, fate.name)
        return fate

    async def _carry(self, envelope: Envelope) -> Fate:
        table, row = envelope.table, envelope.table.row
        match letter := envelope.letter:
            case LobbyNotice():
                await self._lobby(envelope)
            case Post():
                await self._post(envelope, letter)
            case HandLetter():
                await self._tell(
                    envelope, await asyncio.to_thread(screens.hand_letter, table, letter)
                )
            case Reminder():
                await self._tell(envelope, await asyncio.to_thread(screens.reminder, table, letter))
            case Aside():
                await self._tell(envelope, screens.aside(table, letter))
            case Report():
                try:
                    if not await can_see(
                        self._client, row.guild_id, row.channel_id, letter.user_id
                    ):
                        return Fate.BARRED
                except discord.Forbidden:  # nobody can tell, and parking would hold up their hands
                    return Fate.DROPPED
                await self._tell(envelope, await asyncio.to_thread(screens.report, table, letter))
        return Fate.DELIVERED

    async def _lobby(self, envelope: Envelope) -> None:
        table, row = envelope.table, envelope.table.row
        if row.lobby_message_id:
            message = screens.lobby(table, with_picture=False)
            channel = self._client.get_partial_messageable(row.channel_id)
            try:
                await channel.get_partial_message(row.lobby_message_id).edit(
                    content=message.text,
                    view=view_of(message.rows),
                    # The empty board goes once there is a real one, whose cities may differ.
                    attachments=discord.utils.MISSING if row.status is Status.LOBBY else [],
                )
                return
            except discord.HTTPException as error:
                # If it is deleted, too old to edit or in an archived thread, a new one will do.
                if _fate_of(error) is not Fate.DROPPED and error.code != _TOO_MANY_EDITS:
                    raise
        message = await asyncio.to_thread(screens.lobby, table, with_picture=True)
        sent = await self._send(row.channel_id, message, envelope.nonce)
        await self.tables.store.set_lobby_message(row.id, sent.id)

    async def _post(self, envelope: Envelope, post: Post) -> None:
        table = envelope.table
        record = (await self.tables.record(table)).to_json() if post.record else None
        message = await asyncio.to_thread(screens.post, table, post, record)
        try:
            await self._tell(envelope, message)
        except discord.HTTPException as error:
            if error.code != _BLOCKED_BY_AUTOMOD:
                raise
            # Most likely a player's name. The picture and the ping can go without it.
            bare = screens.post(table, replace(post, lines=(), view=None), None).text
            await self._tell(envelope, replace(message, text=bare))

    async def _tell(self, envelope: Envelope, message: Message) -> None:
        """Without waking anybody who is in their quiet hours, or on vacation."""
        table, reader = envelope.table, reader_of(envelope.letter)
        concerned = message.pings if reader is None else [reader]
        if awake := [user for user in concerned if not table.times.resting(user)]:
            message = replace(message, pings=[user for user in message.pings if user in awake])
        elif concerned:
            message = replace(message, silent=True)
        channel_id = table.row.channel_id if reader is None else await self._dm_channel(reader)
        await self._send(channel_id, message, envelope.nonce)

    async def _dm_channel(self, user_id: int) -> int:
        store = self.tables.store
        channel_id = await store.dm_channel(user_id)
        if channel_id is None:
            channel_id = (await self._client.create_dm(discord.Object(user_id))).id
            await store.set_dm_channel(user_id, channel_id)
        return channel_id

    async def _send(self, channel_id: int, message: Message, nonce: str) -> discord.Message:
        # By id, because an archived thread drops out of the cache while its game goes on.
        channel = self._client.get_partial_messageable(channel_id)
        *earlier, last = pages(message.text)
        for number, text in enumerate(earlier):
            await channel.send(text, nonce=f"{nonce[:20]}-{number}", silent=message.silent)
        return await channel.send(
            last,
            files=message.files(),
            view=view_of(message.rows),
            nonce=nonce,
            silent=message.silent,
            allowed_mentions=discord.AllowedMentions(users=[*map(discord.Object, message.pings)]),
        )


def _fate_of(error: discord.HTTPException) -> Fate:
    if error.code in _FATES:
        return _FATES[error.code]
    if error.status >= 500 or error.status == 429:
        return Fate.TRY_AGAIN
    return Fate.PARKED if error.status in (401, 403) else Fate.DROPPED
