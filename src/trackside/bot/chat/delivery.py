"""Carrying the tables' letters to Discord, and saying what became of each."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf

import discord

from trackside.bot.chat import screens
from trackside.bot.chat.controls import view_of
from trackside.bot.chat.membership import has_left
from trackside.bot.chat.message import Message, pages
from trackside.bot.chat.setbacks import (
    SETBACKS,
    UNKNOWN_CHANNEL,
    ban_in,
    cause_of,
    code_of,
    will_pass,
)
from trackside.bot.chat.sight import can_see
from trackside.bot.chat.uploads import names_the_upload, without_files
from trackside.bot.tables.letters import (
    Aside,
    HandLetter,
    Lapsed,
    LobbyNotice,
    Post,
    Reminder,
    Report,
    reader_of,
    subject_of,
)
from trackside.bot.tables.mail import Envelope, Fate
from trackside.bot.tables.seats.votes import open_questions
from trackside.bot.tables.service import Tables
from trackside.bot.tables.table import Status, Table
from trackside.engine.refusal import Refusal

log = logging.getLogger(__name__)

_BLOCKED_BY_AUTOMOD = 200000
_TOO_MANY_EDITS = 30046
_ARCHIVED = 50083
_DRAWN_AT_ONCE = 3  # more only fight over the interpreter, and keep moves waiting for a thread
_QUIET = 60  # seconds before the same setback is logged again
_FATES = {
    UNKNOWN_CHANNEL: Fate.GONE,
    50001: Fate.PARKED,  # no access
    50013: Fate.PARKED,  # a permission is missing
    160005: Fate.PARKED,  # the thread is locked
    _ARCHIVED: Fate.PARKED,  # and a post did not reopen it
    50007: Fate.DMS_CLOSED,
    50278: Fate.DMS_CLOSED,  # no server in common
    40003: Fate.TRY_AGAIN,  # DMs opened too quickly
}


class Postman:
    tables: Tables  # set once they are open, as they need a carrier to open

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._banned_until = -inf
        self._logged: dict[str, float] = {}
        self._easels = asyncio.Semaphore(_DRAWN_AT_ONCE)

    async def deliver(self, envelope: Envelope) -> Fate:
        if time.monotonic() < self._banned_until:  # asking would only make the ban longer
            return Fate.TRY_AGAIN
        try:
            return await self._carry(envelope)
        except SETBACKS as error:
            fate, cause, now = _fate_of(error), cause_of(error), time.monotonic()
            if ban := ban_in(error):
                self._banned_until = now + ban
        if fate is Fate.GONE and reader_of(envelope.letter):
            fate = Fate.DROPPED
        if fate is Fate.DROPPED or now - self._logged.get(cause, -inf) > _QUIET:
            self._logged[cause] = now
            table_id = envelope.table.row.id
            log.warning("A message of table %d met %s: %s.", table_id, cause, fate.name)
        return fate

    async def _carry(self, envelope: Envelope) -> Fate:
        table, row = envelope.table, envelope.table.row
        match letter := envelope.letter:
            case LobbyNotice():
                await self._lobby(envelope)
            case Post():
                await self._post(envelope, letter)
            case HandLetter():
                await self._tell(envelope, await self._draw(screens.hand_letter, table, letter))
            case Lapsed():
                for subject in letter.subjects:
                    await self._move_buttons(table, subject, None)
            case Reminder():
                if letter.number and await has_left(self._client, row.guild_id, letter.user_id):
                    return Fate.LEFT
                await self._tell(envelope, await self._draw(screens.reminder, table, letter))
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
                await self._tell(envelope, await self._draw(screens.report, table, letter))
        return Fate.DELIVERED

    async def _draw(self, screen: Callable[..., Message], *of: object, **how: object) -> Message:
        async with self._easels:
            return await asyncio.to_thread(screen, *of, **how)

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
                if _fate_of(error) is not Fate.DROPPED and error.code not in (
                    _TOO_MANY_EDITS,
                    _ARCHIVED,
                ):
                    raise
        message = await self._draw(screens.lobby, table, with_picture=True)
        sent = await self._send(row.channel_id, message, envelope)
        await self.tables.store.set_lobby_message(row.id, sent.id)

    async def _post(self, envelope: Envelope, post: Post) -> None:
        table = envelope.table
        record = (await self.tables.record(table)).to_json() if post.record else None
        message = await self._draw(screens.post, table, post, record)
        try:
            sent = await self._tell(envelope, message)
        except discord.HTTPException as error:
            if error.code != _BLOCKED_BY_AUTOMOD:
                raise
            # Most likely a player's name. The picture and the ping can go without it.
            bare = screens.text_without_names(table, post)
            sent = await self._tell(replace(envelope, lines_sent=0), replace(message, text=bare))
        if post.question and (subject := subject_of(post.question, post.seat)) in open_questions(
            table.row
        ):
            with suppress(Refusal):  # the post must not go twice for want of this
                await self._move_buttons(table, subject, sent.id)

    async def _move_buttons(self, table: Table, subject: str, message_id: int | None) -> None:
        """Takes a question's buttons off the post that had them, and notes which has them now."""
        store, row = self.tables.store, table.row
        earlier = await store.question_post(row.id, subject)
        if earlier == message_id:
            return
        if earlier:
            channel = self._client.get_partial_messageable(row.channel_id)
            with suppress(*SETBACKS):  # no post waits for this: a click takes them off too
                text = screens.closed_question(subject) or discord.utils.MISSING
                await channel.get_partial_message(earlier).edit(content=text, view=None)
        await store.set_question_post(row.id, subject, message_id)

    async def _tell(self, envelope: Envelope, message: Message) -> discord.Message:
        """Without waking anybody who is in their quiet hours, or on vacation."""
        table, reader = envelope.table, reader_of(envelope.letter)
        concerned = message.pings if reader is None else [reader]
        if awake := [user for user in concerned if not table.times.resting(user)]:
            message = replace(message, pings=[user for user in message.pings if user in awake])
        elif concerned:
            message = replace(message, silent=True)
        if reader is None:
            return await self._send(table.row.channel_id, message, envelope)
        return await self._send_dm(reader, message, envelope)

    async def _send_dm(self, user_id: int, message: Message, envelope: Envelope) -> discord.Message:
        store = self.tables.store
        if known := await store.dm_channel(user_id):
            try:
                return await self._send(known, message, envelope)
            except discord.HTTPException as error:
                if error.code != UNKNOWN_CHANNEL:
                    raise
        opened = await self._client.create_dm(discord.Object(user_id))
        await store.set_dm_channel(user_id, opened.id)
        return await self._send(opened.id, message, envelope)

    async def _send(self, channel_id: int, message: Message, envelope: Envelope) -> discord.Message:
        # By id, because an archived thread drops out of the cache while its game goes on.
        channel = self._client.get_partial_messageable(channel_id)
        nonce, sent = envelope.nonce, envelope.lines_sent
        *earlier, last = pages("\n".join(message.text.split("\n")[sent:]))
        for text in earlier:
            await channel.send(text, nonce=f"{nonce[:20]}-{sent}", silent=message.silent)
            # The rest may be held up for far longer than Discord remembers a nonce.
            sent += text.count("\n") + 1
            await self.tables.store.note_lines_sent(envelope.letter_id, sent)
        try:
            return await channel.send(
                last,
                files=message.files(),
                view=view_of(message.rows),
                nonce=nonce,
                silent=message.silent,
                allowed_mentions=discord.AllowedMentions(
                    users=[*map(discord.Object, message.pings)]
                ),
            )
        except discord.HTTPException as error:
            if not (message.attachments and _may_be_the_upload(error)):
                raise
            log.warning("An upload of table %d met %s.", envelope.table.row.id, cause_of(error))
            bare, note = without_files(message, error)
        bare = replace(bare, text=f"{bare.text}\n{note}")
        return await self._send(channel_id, bare, replace(envelope, lines_sent=sent))


def _may_be_the_upload(error: discord.HTTPException) -> bool:
    unexplained = error.status == 400 and error.code not in (*_FATES, _BLOCKED_BY_AUTOMOD)
    return unexplained or names_the_upload(error)


def _fate_of(error: Exception) -> Fate:
    if fate := _FATES.get(code_of(error)):
        return fate
    if will_pass(error):
        return Fate.TRY_AGAIN
    refused = isinstance(error, discord.HTTPException) and error.status in (401, 403)
    return Fate.PARKED if refused else Fate.DROPPED
