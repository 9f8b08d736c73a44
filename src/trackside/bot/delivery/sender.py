"""Sending the tables' notices to Discord, and telling the outbox what became of each."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf

import discord

from trackside.bot.board_links import BoardLink, link_or_none, may_be_the_link
from trackside.bot.delivery.announcer import announce
from trackside.bot.delivery.tidier import Tidier
from trackside.bot.delivery.uploads import names_the_upload, without_files
from trackside.bot.gateway.retries import (
    REQUEST_ERRORS,
    TOO_MANY_EDITS,
    UNKNOWN_CHANNEL,
    ban_seconds,
    cause_of,
    code_of,
    is_transient,
)
from trackside.bot.gateway.visibility import can_see, has_left
from trackside.bot.views import dms, posts, practice
from trackside.bot.views.controls import view_of
from trackside.bot.views.lobby import lobby
from trackside.bot.views.message import Message, pages
from trackside.engine.refusal import Refusal
from trackside.support.executor import Lane, in_thread
from trackside.tables.changes.votes import open_questions
from trackside.tables.model.facts import PlanStopped
from trackside.tables.model.history import Told
from trackside.tables.model.notices import (
    PROMPTS,
    HandNotice,
    LobbyAnnouncement,
    LobbyNotice,
    Post,
    PrivateNotice,
    QuestionsClosed,
    Reminder,
    ResultAnnouncement,
    ResultNotice,
    WatcherPost,
    reader_of,
    subject_of,
)
from trackside.tables.model.rows import SentPost, Status
from trackside.tables.model.table import Table
from trackside.tables.runtime.delivery import Delivery, Envelope
from trackside.tables.service import Tables

log = logging.getLogger(__name__)

_BLOCKED_BY_AUTOMOD = 200000
_ARCHIVED = 50083
_MAX_DRAWN_AT_ONCE = 20  # or queued: a flood of posts would in time get ahead of every answer
_LOG_GAP_S = 60  # before the same failure is logged again
_OUTCOMES = {
    UNKNOWN_CHANNEL: Delivery.GONE,
    50001: Delivery.PARKED,  # no access
    50013: Delivery.PARKED,  # a permission is missing
    160005: Delivery.PARKED,  # the thread is locked
    _ARCHIVED: Delivery.PARKED,  # and a post did not reopen it
    50007: Delivery.DMS_CLOSED,
    50278: Delivery.DMS_CLOSED,  # no server in common
    40003: Delivery.TRY_AGAIN,  # DMs opened too quickly
}


class DiscordSender:
    def __init__(
        self, client: discord.Client, tables: Tables, board_link: BoardLink | None = None
    ) -> None:
        self.tidier = Tidier(client, tables)
        self._client = client
        self._tables = tables
        self._board_link = board_link
        self._banned_until = -inf
        self._logged: dict[str, float] = {}
        self._drawing = asyncio.Semaphore(_MAX_DRAWN_AT_ONCE)

    async def deliver(self, envelope: Envelope) -> Delivery:
        if time.monotonic() < self._banned_until:  # asking would only make the ban longer
            return Delivery.TRY_AGAIN
        self.tidier.count_request(envelope.table.row.id)
        try:
            return await self._send_notice(envelope)
        except REQUEST_ERRORS as error:
            outcome, cause, now = _outcome_of(error), cause_of(error), time.monotonic()
            if ban := ban_seconds(error):
                self._banned_until = now + ban
        if outcome is Delivery.GONE and reader_of(envelope.letter):
            outcome = Delivery.DROPPED
        if outcome is Delivery.DMS_CLOSED and not reader_of(envelope.letter):
            outcome = Delivery.PARKED  # a practice game's posts have nowhere else to go
        if outcome is Delivery.DROPPED or now - self._logged.get(cause, -inf) > _LOG_GAP_S:
            self._logged[cause] = now
            table_id = envelope.table.row.id
            log.warning("A message of table %d met %s: %s.", table_id, cause, outcome.name)
        return outcome

    async def _send_notice(self, envelope: Envelope) -> Delivery:
        table, row = envelope.table, envelope.table.row
        match notice := envelope.letter:
            case LobbyNotice():
                await self._lobby(envelope)
            case Post():
                await self._post(envelope, notice)
            case HandNotice():
                await self._send_gently(envelope, await self._draw(dms.hand_notice, table, notice))
            case QuestionsClosed():
                for subject in notice.subjects:
                    await self._move_buttons(table, subject, None)
            case LobbyAnnouncement() | ResultAnnouncement():
                return await announce(self._client, self._tables, envelope, notice)
            case Reminder():
                return await self._remind(envelope, notice)
            case ResultNotice():
                if not await self._shows_board_to(table, notice.user_id):
                    return Delivery.DROPPED
                missed = await self._missed(table, notice.user_id)
                result = await self._draw(dms.result, table, missed)
                await self._send_gently(envelope, result, sees_channel=True)
            case PrivateNotice():
                stopped = isinstance(notice.text, PlanStopped)  # which tells of the board
                if stopped and not await self._shows_board_to(table, notice.user_id):
                    return Delivery.DROPPED
                await self._send_gently(
                    envelope, dms.private_notice(table, notice), sees_channel=stopped
                )
            case WatcherPost():
                try:
                    if not await can_see(
                        self._client, row.guild_id, row.channel_id, notice.user_id
                    ):
                        return Delivery.BARRED
                except discord.Forbidden:  # nobody can tell, and parking would hold up their hands
                    return Delivery.DROPPED
                await self._send_gently(envelope, await self._draw(dms.watcher_post, table, notice))
        return Delivery.DELIVERED

    async def _remind(self, envelope: Envelope, notice: Reminder) -> Delivery:
        table, row, user_id = envelope.table, envelope.table.row, notice.user_id
        if notice.number:
            if await has_left(self._client, row.guild_id, user_id):
                return Delivery.LEFT
            if notice.number > 1 or not table.times.profile(user_id).reminders:
                return Delivery.DROPPED
        with_board = (
            notice.private and not notice.number and await self._shows_board_to(table, user_id)
        )
        if with_board:
            message = await self._draw(dms.turn, table, notice, await self._missed(table, user_id))
        else:
            message = await self._draw(posts.reminder, table, notice)
        sent = await self._send_gently(envelope, message, sees_channel=with_board)
        if not notice.private:
            post = SentPost(
                sent.id, table.times.now, table.find_seat(user_id), notice.waiting_since
            )
            await self.tidier.note(row, post)
        return Delivery.DELIVERED

    async def _shows_board_to(self, table: Table, user_id: int) -> bool:
        row = table.row
        try:
            return await can_see(self._client, row.guild_id, row.channel_id, user_id)
        except discord.Forbidden:  # nobody can tell, and parking would hold up their hands
            return False

    async def _missed(self, table: Table, user_id: int) -> list[Told]:
        async with self._drawing:
            seat = table.find_seat(user_id) or 0
            return await self._tables.since_last_turn(table, seat, Lane.BACKGROUND)

    async def _draw(self, screen: Callable[..., Message], *of: object, **how: object) -> Message:
        async with self._drawing:
            return await in_thread(Lane.BACKGROUND, screen, *of, **how)

    async def _lobby(self, envelope: Envelope) -> None:
        table, row = envelope.table, envelope.table.row
        if row.lobby_message_id:
            message = lobby(table, with_picture=False)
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
                if _outcome_of(error) is not Delivery.DROPPED and error.code not in (
                    TOO_MANY_EDITS,
                    _ARCHIVED,
                ):
                    raise
        message = await self._draw(lobby, table, with_picture=True)
        sent = await self._send(row.channel_id, message, envelope)
        await self._tables.sent_messages.set_lobby_message(row.id, sent.id)

    async def _post(self, envelope: Envelope, post: Post) -> None:
        table = envelope.table
        record = (await self._tables.record(table)).to_json() if post.record else None
        screen = practice.post if table.row.venue.is_dm else posts.post
        message = await self._draw(screen, table, post, record)
        try:
            sent = await self._send_gently(envelope, message)
        except discord.HTTPException as error:
            if error.code != _BLOCKED_BY_AUTOMOD:
                raise
            # Most likely a player's name. The picture and the ping can go without it.
            bare = posts.text_without_names(table, post)
            sent = await self._send_gently(
                replace(envelope, lines_sent=0), replace(message, text=bare)
            )
        if post.view and not post.pointing:
            # One that was split, or sent without its names, keeps the text that it has.
            text = message.shrinks_to if sent.content.startswith(message.text.strip()) else None
            noted = SentPost(sent.id, table.times.now, text=text, keeps_picture=post.ends_round)
            await self.tidier.note(table.row, noted, stays=not post.buttons)
        if post.question and (subject := subject_of(post.question, post.seat)) in open_questions(
            table.row
        ):
            with suppress(Refusal):  # the post must not go twice for want of this
                await self._move_buttons(table, subject, sent.id)

    async def _move_buttons(self, table: Table, subject: str, message_id: int | None) -> None:
        """Takes a question's buttons off the post that had them, and notes which has them now."""
        sent, row = self._tables.sent_messages, table.row
        earlier = await sent.question_post(row.id, subject)
        if earlier == message_id:
            return
        if earlier:
            channel = self._client.get_partial_messageable(row.channel_id)
            with suppress(*REQUEST_ERRORS):  # no post waits for this: a click takes them off too
                post = channel.get_partial_message(earlier)
                text = posts.closed_question(subject) or discord.utils.MISSING
                spent = subject.partition(".")[0] in PROMPTS
                await (post.delete() if spent else post.edit(content=text, view=None))
        await sent.set_question_post(row.id, subject, message_id)

    async def _send_gently(
        self, envelope: Envelope, message: Message, sees_channel: bool = False
    ) -> discord.Message:
        """Sends a message without waking anybody who is in their quiet hours, or on vacation."""
        table, reader = envelope.table, reader_of(envelope.letter)
        concerned = message.pings if reader is None else [reader]
        if awake := [user for user in concerned if not table.times.resting(user)]:
            message = replace(message, pings=[user for user in message.pings if user in awake])
        elif concerned:
            message = replace(message, silent=True)
        if reader is not None:
            url = await self._link_for(reader, message, sees_channel)
            return await self._send_dm(reader, message, envelope, url)
        url = None
        if table.row.venue.is_dm:  # a practice game, whose channel only its player reads
            url = await self._link_for(table.row.host_id, message, sees_channel=True)
        return await self._send(table.row.channel_id, message, envelope, url)

    async def _link_for(self, user_id: int, message: Message, sees_channel: bool) -> str | None:
        """A player's link. Unless they are known to see the game's channel, Discord is asked."""
        table = message.opens
        if not (self._board_link and table and user_id in table.row.users):
            return None
        with suppress(*REQUEST_ERRORS):  # no notice waits for its link
            if sees_channel or await self._shows_board_to(table, user_id):
                return await link_or_none(self._board_link, table, user_id)
        return None

    async def _send_dm(
        self, user_id: int, message: Message, envelope: Envelope, url: str | None
    ) -> discord.Message:
        sent = self._tables.sent_messages
        if known := await sent.dm_channel(user_id):
            try:
                return await self._send(known, message, envelope, url)
            except discord.HTTPException as error:
                if error.code != UNKNOWN_CHANNEL:
                    raise
        opened = await self._client.create_dm(discord.Object(user_id))
        await sent.set_dm_channel(user_id, opened.id, if_owed=True)
        return await self._send(opened.id, message, envelope, url)

    async def _send(
        self, channel_id: int, message: Message, envelope: Envelope, url: str | None = None
    ) -> discord.Message:
        # By id, because an archived thread drops out of the cache while its game goes on.
        channel = self._client.get_partial_messageable(channel_id)
        nonce, sent = envelope.nonce, envelope.lines_sent
        *earlier, last = pages("\n".join(message.text.split("\n")[sent:]))
        for text in earlier:
            await channel.send(text, nonce=f"{nonce[:20]}-{sent}", silent=message.silent)
            # The rest may be held up for far longer than Discord remembers a nonce.
            sent += text.count("\n") + 1
            await self._tables.sent_messages.note_lines_sent(envelope.letter_id, sent)
        try:
            return await channel.send(
                last,
                files=message.files(),
                view=view_of(message.rows, url),
                nonce=nonce,
                silent=message.silent,
                allowed_mentions=discord.AllowedMentions(
                    users=[*map(discord.Object, message.pings)]
                ),
            )
        except discord.HTTPException as error:
            if url and may_be_the_link(error):
                log.warning("A link to table %d met %s.", envelope.table.row.id, cause_of(error))
                return await self._send(channel_id, message, replace(envelope, lines_sent=sent))
            if not (message.attachments and _may_be_the_upload(error)):
                raise
            log.warning("An upload of table %d met %s.", envelope.table.row.id, cause_of(error))
            bare, note = without_files(message, error)
        bare = replace(bare, text=f"{bare.text}\n{note}")
        return await self._send(channel_id, bare, replace(envelope, lines_sent=sent), url)


def _may_be_the_upload(error: discord.HTTPException) -> bool:
    unexplained = error.status == 400 and error.code not in (*_OUTCOMES, _BLOCKED_BY_AUTOMOD)
    return unexplained or names_the_upload(error)


def _outcome_of(error: Exception) -> Delivery:
    if outcome := _OUTCOMES.get(code_of(error)):
        return outcome
    if is_transient(error):
        return Delivery.TRY_AGAIN
    refused = isinstance(error, discord.HTTPException) and error.status in (401, 403)
    return Delivery.PARKED if refused else Delivery.DROPPED
