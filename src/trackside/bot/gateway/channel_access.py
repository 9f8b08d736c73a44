"""What one member may do in many channels, with few requests to Discord."""

from collections.abc import Collection

import discord

from trackside.bot.gateway.audience import Channel
from trackside.bot.gateway.retries import REQUEST_ERRORS
from trackside.bot.gateway.visibility import no_answer
from trackside.tables.model.rows import Status, TableRow

MAX_REQUESTS = 12  # for one page of a list, about archived and private threads; it then ends early


class ThreadCache:
    """Archived threads, which the cache lacks. A thread's parent and privacy never change."""

    def __init__(self) -> None:
        self._by_guild: dict[int, dict[int, Channel]] = {}

    def of(self, guild_id: int, still_used: Collection[int]) -> dict[int, Channel]:
        known = self._by_guild.get(guild_id, {})
        kept = self._by_guild[guild_id] = {n: known[n] for n in still_used if n in known}
        return kept


class ChannelAccess:
    """Each question raises a `Refusal` if Discord does not answer."""

    def __init__(
        self, member: discord.Member, here_id: int, threads: dict[int, Channel] | None = None
    ) -> None:
        self.requests = 0  # that it has made
        self._member = member
        self._here_id = here_id
        self._threads = {} if threads is None else threads

    async def may_see(self, channel_id: int) -> bool:
        return (await self._permissions(channel_id)).view_channel

    async def may_post(self, channel_id: int) -> bool:
        allowed, channel = await self._permissions(channel_id), self._known(channel_id)
        if isinstance(channel, discord.Thread):
            return allowed.send_messages_in_threads and not channel.locked
        return allowed.send_messages

    async def may_look_back(self, row: TableRow) -> bool:
        """Whether it is a finished game of their server, which they played or could have seen."""
        if row.status is not Status.FINISHED or row.guild_id != self._member.guild.id:
            return False
        return self._member.id in row.users or await self.may_see(row.channel_id)

    def _known(self, channel_id: int) -> Channel | None:
        return self._member.guild.get_channel_or_thread(channel_id) or self._threads.get(channel_id)

    async def _permissions(self, channel_id: int) -> discord.Permissions:
        """None at all in a channel that is deleted or hidden from the bot."""
        member, guild = self._member, self._member.guild
        try:
            if (channel := self._known(channel_id)) is None:
                self.requests += 1
                channel = self._threads[channel_id] = await guild.fetch_channel(channel_id)
            thread = channel if isinstance(channel, discord.Thread) else None
            ruling = guild.get_channel(thread.parent_id if thread else channel_id)
            allowed = ruling.permissions_for(member) if ruling else discord.Permissions.none()
            in_doubt = allowed.view_channel and not allowed.manage_threads
            if thread and thread.is_private() and in_doubt and channel_id != self._here_id:
                self.requests += 1
                await thread.fetch_member(member.id)
        except (discord.NotFound, discord.Forbidden):
            return discord.Permissions.none()
        except REQUEST_ERRORS as error:
            raise no_answer(error) from None
        return allowed
