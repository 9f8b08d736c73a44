"""The Discord client, which ties commands, buttons and delivery to the tables."""

from contextlib import AsyncExitStack
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from trackside.bot.board_links import BoardLink
from trackside.bot.commands.cog import Services
from trackside.bot.commands.draining import Draining
from trackside.bot.commands.membership import Membership
from trackside.bot.commands.practice import open_dm
from trackside.bot.commands.reach import naming_the_game
from trackside.bot.commands.requests import RequestHandler, request_of
from trackside.bot.commands.routing import COGS, UNKNOWN, routes_of
from trackside.bot.delivery.sender import DiscordSender
from trackside.bot.delivery.tournaments import TournamentSender
from trackside.bot.gateway.channel_watch import ChannelWatch
from trackside.bot.gateway.login_retry import RetryingClient
from trackside.bot.gateway.retries import REQUEST_TIMEOUT_S, request_timeouts
from trackside.bot.gateway.visibility import can_see, has_left, is_in_server, is_shut_out
from trackside.bot.views.controls import ButtonItem, Click, SelectItem, UserSelectItem
from trackside.support.tasks import Tasks
from trackside.tables.service import Tables

# The bot never speaks, so discord.py need not warn that it cannot.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

# On stopping. With the last answers, they come to less than the app's `SHUTDOWN_TIMEOUT_S`.
COMMANDS_TIMEOUT_S = 8
OUTBOX_TIMEOUT_S = 8

_OfAGuild = discord.Role | discord.Member | discord.abc.GuildChannel


class DiscordBot(RetryingClient, commands.AutoShardedBot):
    """Delivers the tables' notices from its login until it closes. The tables outlive it."""

    def __init__(
        self,
        tables: Tables,
        *,
        shard_count: int | None = None,
        privacy_url: str | None = None,
        board_link: BoardLink | None = None,
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=shard_count,
            max_messages=None,
            http_trace=request_timeouts(),
        )
        self.tables = tables
        self._privacy_url = privacy_url
        self._board_link = board_link
        self._draining = Draining()
        self._background = AsyncExitStack()  # stops what `setup_hook` starts
        self._shards_down: set[int] = set()
        self._was_ready = False

    async def setup_hook(self) -> None:
        tables, on_stop = self.tables, self._background.push_async_callback
        sender = DiscordSender(self, tables, self._board_link)
        self.outbox = tables.start_delivery(sender, partial(is_in_server, self))
        self.tidier = sender.tidier
        self._channel_watch = ChannelWatch(self, tables, self.outbox)
        membership = Membership(tables, partial(has_left, self))
        syncing = Tasks(self._sync, tables.clock)
        for tasks in (syncing, self._channel_watch.tasks, membership.tasks, self.tidier.tasks):
            on_stop(tasks.stop)
        on_stop(tables.stop_delivery)
        on_stop(tables.director.stop)

        handler = RequestHandler(tables, self.outbox, membership, self._draining, self._board_link)
        self._respond = handler.respond
        shut_out = partial(is_shut_out, self)
        services = Services(
            tables,
            self.outbox,
            membership,
            shut_out,
            self._respond,
            partial(open_dm, self),
            self._privacy_url,
            partial(can_see, self),
            live_board=self._board_link is not None,
        )
        cogs = [kind(services) for kind in COGS]
        for cog in cogs:
            await self.add_cog(cog)
            for command in cog.extra_commands():
                self.tree.add_command(command)
        self._routes = routes_of(cogs)
        self.add_dynamic_items(ButtonItem, SelectItem, UserSelectItem)
        # If this fails, the games go on with the commands that Discord has from the last run.
        await syncing.run(["the list of commands"], REQUEST_TIMEOUT_S)
        await self.outbox.resume()
        await tables.director.start(TournamentSender(self, tables))
        await self.tidier.follow(self.outbox)

    async def _sync(self, _: str) -> None:
        await self.tree.sync()

    async def on_ready(self) -> None:
        self._was_ready = True
        self._start_clocks()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        self.tables.scheduler.stand()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        self._start_clocks()

    async def on_shard_ready(self, shard_id: int) -> None:
        self._start_clocks()  # this comes seconds after connecting, when it may be down again
        for guild in self.guilds:
            if guild.shard_id == shard_id:
                self._channel_watch.take_stock(guild)

    def _start_clocks(self) -> None:
        if self._was_ready and not self._shards_down:
            self.tables.scheduler.go()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.tables.director.wake(guild.id)
        if self._was_ready:
            self._channel_watch.take_stock(guild)

    on_guild_join = on_guild_available

    async def on_guild_role_delete(self, changed: discord.Role) -> None:
        self._channel_watch.reconsider(changed.guild)

    async def on_guild_role_update(self, _: object, changed: _OfAGuild) -> None:
        self._channel_watch.reconsider(changed.guild)

    # Without the members intent, the only member that we hear of is the bot.
    on_guild_channel_update = on_member_update = on_guild_role_update

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self._channel_watch.reconsider_thread(thread)

    async def on_thread_update(self, _: object, thread: discord.Thread) -> None:
        self._channel_watch.reconsider_thread(thread)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.outbox.note_deleted(channel.id)
        self._channel_watch.take_stock(channel.guild)  # no event tells of its archived threads

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.outbox.note_deleted(event.thread_id)

    async def close(self) -> None:
        """Finishes the answers and notices that are under way, within a bound, and disconnects."""
        self._draining.close(COMMANDS_TIMEOUT_S)
        await self._draining.finish()
        await self.tables.finish_delivery(OUTBOX_TIMEOUT_S)
        await self.detach()
        await self._draining.finish()  # those who have been turned away meanwhile
        await super().close()

    async def detach(self) -> None:
        """Stops all background work at once, and the tables' clocks until another client is up."""
        self.tables.scheduler.stand()
        await self._background.aclose()

    async def handle_click(self, interaction: discord.Interaction[Any], click: Click) -> None:
        method, manner = self._routes.get(click.action, UNKNOWN)
        request = request_of(interaction, click)
        work = partial(naming_the_game, self.tables, request, partial(method, request))
        await self._respond(interaction, work, manner)
