"""What a change in a server means for its games: a channel is open to us again, or is gone."""

import discord

from trackside.bot.gateway.permissions import hindrance_in
from trackside.bot.gateway.retries import REQUEST_ERRORS, UNKNOWN_CHANNEL, code_of, is_transient
from trackside.support.rate_limit import RateLimit
from trackside.support.tasks import Tasks
from trackside.tables.service import Tables

_ROLL_CALL = "the roll call of channels"


class ChannelWatch:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self.errands = Tasks(self._call_the_roll, tables.clock)
        self._client = client
        self._tables = tables
        self._courier = tables.courier
        self._unchecked: set[int] = set()  # servers
        self._missing: dict[int, None] = {}  # channels, in a queue without repeats
        self._questions = RateLimit(gap=1, burst=10)

    def reaches(self, guild_id: int) -> bool:
        guild = self._client.get_guild(guild_id)
        return guild is not None and not guild.unavailable

    def reconsider(self, guild: discord.Guild) -> None:
        for channel_id in self._courier.parking.channels_in(guild.id):
            self._reconsider(guild, channel_id, guild.get_channel_or_thread(channel_id))

    def reconsider_thread(self, thread: discord.Thread) -> None:
        if self._courier.is_parked(thread.id):
            self._reconsider(thread.guild, thread.id, thread)

    def _reconsider(
        self,
        guild: discord.Guild,
        channel_id: int,
        channel: discord.abc.GuildChannel | discord.Thread | None,
    ) -> None:
        """No try is spent on a channel that is plainly still closed."""
        orphan = isinstance(channel, discord.Thread) and channel.parent is None
        if channel is None or orphan or guild.me is None:  # such as an archived thread
            self._courier.hasten(channel_id)
        elif not hindrance_in(channel, channel.permissions_for(guild.me)):
            self._courier.visit(channel_id)

    def take_stock(self, guild: discord.Guild) -> None:
        """After a time in which we may have missed something."""
        self.reconsider(guild)
        self._unchecked.add(guild.id)
        self.errands.ask(_ROLL_CALL)

    async def _call_the_roll(self, _: str) -> None:
        """A channel that is not in the cache is deleted, or is only an archived thread."""
        for guild_id in list(self._unchecked):
            channel_ids = await self._tables.store.channels_in(guild_id)
            self._unchecked.discard(guild_id)
            if guild := self._client.get_guild(guild_id):
                unseen = (each for each in channel_ids if not guild.get_channel_or_thread(each))
                self._missing |= dict.fromkeys(unseen)
        while self._missing:
            now = self._tables.clock.now()
            if wait := self._questions.wait(now):
                return self.errands.ask_later(_ROLL_CALL, wait)
            channel_id = next(iter(self._missing))
            if not self._courier.is_parked(channel_id):  # or its own tries will tell
                self._questions.book(now)
                await self._ask_after(channel_id)
            del self._missing[channel_id]
        return None

    async def _ask_after(self, channel_id: int) -> None:
        try:
            await self._client.fetch_channel(channel_id)
        except REQUEST_ERRORS as error:
            if is_transient(error):
                self._missing[channel_id] = self._missing.pop(channel_id)  # the others go first
                raise
            if code_of(error) == UNKNOWN_CHANNEL:
                self._courier.note_deleted(channel_id)
