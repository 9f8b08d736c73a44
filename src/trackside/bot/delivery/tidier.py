"""Keeping a channel quiet: an outdated board shrinks to its news, and a spent reminder goes.

Nothing depends on this. It yields to other messages, and tries each request once, one at a time.
"""

import asyncio
import logging
import time
from collections import deque
from contextlib import suppress
from math import inf

import discord

from trackside.bot.gateway.retries import (
    REQUEST_ERRORS,
    TOO_MANY_EDITS,
    ban_seconds,
    cause_of,
    code_of,
    is_transient,
)
from trackside.engine.refusal import Refusal
from trackside.support.tasks import Tasks
from trackside.tables.model.hours import HOUR, MINUTE
from trackside.tables.model.rows import Address, SentPost, TableRow
from trackside.tables.runtime.outbox import Outbox
from trackside.tables.service import Tables

log = logging.getLogger(__name__)

MAX_POSTS_AT_ONCE = 10  # older ones stay as they are
OLD_EDIT_GAP_S = 10  # in one channel: Discord rations edits of messages that are over an hour old
REST_S = MINUTE  # after Discord has failed or asked for less; posts that are spent by then stay
BUSY = 25  # requests in the last second, of Discord's 50: it waits while other tables make as many
_BUSY_PAUSE_S = 0.1


class Tidier:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self.tasks = Tasks(self._tidy, tables.clock)
        self._client = client
        self._posts = tables.sent_posts
        self._clock = tables.clock
        self._recent: deque[tuple[float, int]] = deque(maxlen=2 * BUSY)  # times, and tables
        self._untidy: dict[int, set[int]] = {}  # tables, by channel
        self._one_at_a_time = asyncio.Lock()
        self._rests_until = -inf

    async def follow(self, outbox: Outbox) -> None:
        """Tidies each channel once the outbox owes it nothing, also of what the last run left."""
        outbox.on_clear = self._on_clear
        for channel_id, table_id in await self._posts.left_untidy():
            self._untidy.setdefault(channel_id, set()).add(table_id)
            outbox.tasks.ask(Address(False, channel_id))

    def count_request(self, table_id: int) -> None:
        """Counts one that the bot makes, which tidying then leaves room for."""
        self._recent.append((time.perf_counter(), table_id))

    def _pause_for(self, table_id: int) -> float:
        since = time.perf_counter() - 1
        others = sum(at > since and other != table_id for at, other in self._recent)
        return _BUSY_PAUSE_S if others >= BUSY else 0

    async def note(self, row: TableRow, post: SentPost, stays: bool = False) -> None:
        """Notes a post that has been sent, which outdates the earlier ones of its kind."""
        with suppress(Refusal):  # the post must not go twice for want of this
            await self._posts.add(row, post, stays)
            self._untidy.setdefault(row.channel_id, set()).add(row.id)

    def _on_clear(self, address: Address) -> None:
        for table_id in self._untidy.pop(address.id, ()):
            self.tasks.ask((address.id, table_id))

    async def _tidy(self, key: tuple[int, int]) -> None:
        channel_id, table_id = key
        edited_old = False
        for place, post in enumerate(await self._posts.spent(table_id)):
            now = self._clock.now()
            wanted = place < MAX_POSTS_AT_ONCE and now >= self._rests_until
            old = wanted and post.seat is None and now - post.sent_at >= HOUR
            if old and edited_old:
                self.tasks.ask_later(key, OLD_EDIT_GAP_S)
                continue
            edited_old |= old
            await self._posts.remove(table_id, post.message_id)  # first, so it is never retried
            if wanted:
                await self._request(channel_id, table_id, post)

    async def _request(self, channel_id: int, table_id: int, post: SentPost) -> None:
        async with self._one_at_a_time:
            while pause := self._pause_for(table_id):  # noqa: ASYNC110 (only time ends it)
                await asyncio.sleep(pause)
            self.count_request(table_id)
            if self._clock.now() < self._rests_until:
                return
            try:
                await self._edit_or_delete(channel_id, post)
            except REQUEST_ERRORS as error:
                log.info("A post stays untidy: %s.", cause_of(error))
                if is_transient(error) or code_of(error) == TOO_MANY_EDITS:
                    self._rests_until = self._clock.now() + max(REST_S, ban_seconds(error))

    async def _edit_or_delete(self, channel_id: int, post: SentPost) -> None:
        channel = self._client.get_partial_messageable(channel_id)
        message, unchanged = channel.get_partial_message(post.message_id), discord.utils.MISSING
        if post.seat is not None:
            await message.delete()
        else:
            pictures = unchanged if post.keeps_picture else []
            await message.edit(content=post.text or unchanged, attachments=pictures, view=None)
