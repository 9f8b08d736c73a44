"""What a change in a server means for its games: a channel is open to us again, or is gone."""

import discord

from trackside.bot.gateway.permissions import why_cannot_post
from trackside.bot.gateway.retries import REQUEST_ERRORS, UNKNOWN_CHANNEL, code_of, is_transient
from trackside.support.rate_limit import RateLimit
from trackside.support.tasks import Tasks
from trackside.tables.runtime.outbox import Outbox
from trackside.tables.service import Tables

_SEARCH = "the search for deleted channels"


class ChannelWatch:
    def __init__(self, client: discord.Client, tables: Tables, outbox: Outbox) -> None:
        self.tasks = Tasks(self._find_deleted, tables.clock)
        self._client = client
        self._tables = tables
        self._outbox = outbox
        self._unchecked: set[int] = set()  # servers
        self._missing: dict[int, None] = {}  # channels, in a queue without repeats
        self._questions = RateLimit(gap=1, burst=10)

    def reconsider(self, guild: discord.Guild) -> None:
        for channel_id in self._outbox.parking.channels_in(guild.id):
            self._reconsider(guild, channel_id, guild.get_channel_or_thread(channel_id))

    def reconsider_thread(self, thread: discord.Thread) -> None:
        if self._outbox.is_parked(thread.id):
            self._reconsider(thread.guild, thread.id, thread)

    def _reconsider(
        self,
        guild: discord.Guild,
        channel_id: int,
        channel: discord.abc.GuildChannel | discord.Thread | None,
    ) -> None:
        """Has a parked channel tried again, unless it is plainly still closed."""
        orphan = isinstance(channel, discord.Thread) and channel.parent is None
        if channel is None or orphan or guild.me is None:  # such as an archived thread
            self._outbox.hasten(channel_id)
        elif not why_cannot_post(channel, channel.permissions_for(guild.me)):
            self._outbox.visit(channel_id)

    def take_stock(self, guild: discord.Guild) -> None:
        """Checks all of a server's channels, after a time in which events may have been missed."""
        self.reconsider(guild)
        self._unchecked.add(guild.id)
        self.tasks.ask(_SEARCH)

    async def _find_deleted(self, _: str) -> None:
        """Asks Discord about each channel not in the cache, which may be an archived thread."""
        for guild_id in list(self._unchecked):
            channel_ids = await self._tables.venues.channels_in(guild_id)
            self._unchecked.discard(guild_id)
            if guild := self._client.get_guild(guild_id):
                unseen = (each for each in channel_ids if not guild.get_channel_or_thread(each))
                self._missing |= dict.fromkeys(unseen)
        while self._missing:
            now = self._tables.clock.now()
            if wait := self._questions.wait(now):
                return self.tasks.ask_later(_SEARCH, wait)
            channel_id = next(iter(self._missing))
            if not self._outbox.is_parked(channel_id):  # or its own tries will tell
                self._questions.book(now)
                await self._check_exists(channel_id)
            del self._missing[channel_id]
        return None

    async def _check_exists(self, channel_id: int) -> None:
        try:
            await self._client.fetch_channel(channel_id)
        except REQUEST_ERRORS as error:
            if is_transient(error):
                self._missing[channel_id] = self._missing.pop(channel_id)  # the others go first
                raise
            if code_of(error) == UNKNOWN_CHANNEL:
                self._outbox.note_deleted(channel_id)
