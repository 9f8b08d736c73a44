"""The Discord client, which ties commands, buttons and delivery to the tables."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from trackside.bot.commands.answering import Manner, answer, caller_of, refuse, why_no_posts
from trackside.bot.commands.draining import Draining
from trackside.bot.commands.lobby import add_commands
from trackside.bot.commands.membership import Membership, has_left
from trackside.bot.commands.rate_limit import UserRateLimit
from trackside.bot.commands.turns import Actions
from trackside.bot.delivery.sender import DiscordSender
from trackside.bot.gateway.channel_watch import ChannelWatch
from trackside.bot.gateway.login_retry import RetryingClient
from trackside.bot.gateway.retries import REQUEST_TIMEOUT_S, request_timeouts
from trackside.bot.gateway.visibility import is_shut_out
from trackside.bot.views.controls import ButtonItem, Click, SelectItem
from trackside.bot.views.message import Message
from trackside.engine.refusal import Refusal
from trackside.games.catalog import Catalog
from trackside.support.clock import Clock
from trackside.support.tasks import Tasks
from trackside.tables.service import Tables, secret_seed

# The bot never speaks, so discord.py need not warn that it cannot.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

# Seconds on stopping. With the last answers, they come to less than hosting.LAST_ORDERS.
COMMANDS_TIMEOUT_S = 8
OUTBOX_TIMEOUT_S = 8

_OfAGuild = discord.Role | discord.Member | discord.abc.GuildChannel


class TracksideBot(RetryingClient):
    def __init__(
        self,
        database: Path,
        catalog: Catalog,
        *,
        shard_count: int | None = None,
        seeds: Callable[[], int] = secret_seed,
        workers: int | None = None,
        clock: Clock | None = None,
        privacy_url: str | None = None,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=shard_count,
            max_messages=None,
            http_trace=request_timeouts(),
        )
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._database = database
        self._catalog = catalog
        self._seeds = seeds
        self._workers = workers
        self._clock = clock
        self._privacy_url = privacy_url
        self._throttle = UserRateLimit()
        self._opened: Tables | None = None
        self._in_hand = Draining()
        self._shards_down: set[int] = set()
        self._was_ready = False

    async def setup_hook(self) -> None:
        postman = DiscordSender(self)
        self.tables = await Tables.open(
            self._database, self._catalog, postman, self._seeds, self._workers, self._clock
        )
        self._lookout = ChannelWatch(self, self.tables)
        self._syncing = Tasks(self._sync, self.tables.clock)
        self.tables.courier.reaches = self._lookout.reaches
        postman.tables = self._opened = self.tables
        self._membership = Membership(self.tables, partial(has_left, self))
        self._actions = Actions(self.tables, partial(is_shut_out, self), self._membership)
        self.add_dynamic_items(ButtonItem, SelectItem)
        add_commands(self.tree, self._actions, self._catalog, self._respond, self._privacy_url)
        # If this fails, the games go on with the commands that Discord has from the last run.
        self._syncing.ask("the list of commands")
        await self._syncing.finish(REQUEST_TIMEOUT_S)
        self.tables.timekeeper.stand()  # until the gateway is up
        await self.tables.resume()

    async def _sync(self, _: str) -> None:
        await self.tree.sync()

    async def on_ready(self) -> None:
        self._was_ready = True
        self._start_clocks()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        self.tables.timekeeper.stand()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        self._start_clocks()

    async def on_shard_ready(self, shard_id: int) -> None:
        self._start_clocks()  # this comes seconds after connecting, when it may be down again
        for guild in self.guilds:
            if guild.shard_id == shard_id:
                self._lookout.take_stock(guild)

    def _start_clocks(self) -> None:
        if self._was_ready and not self._shards_down:
            self.tables.timekeeper.go()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self._was_ready:
            self._lookout.take_stock(guild)

    on_guild_join = on_guild_available

    async def on_guild_role_delete(self, changed: discord.Role) -> None:
        self._lookout.reconsider(changed.guild)

    async def on_guild_role_update(self, _: object, changed: _OfAGuild) -> None:
        self._lookout.reconsider(changed.guild)

    # Without the members intent, the only member that we hear of is the bot.
    on_guild_channel_update = on_member_update = on_guild_role_update

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self._lookout.reconsider_thread(thread)

    async def on_thread_update(self, _: object, thread: discord.Thread) -> None:
        self._lookout.reconsider_thread(thread)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.tables.courier.note_deleted(channel.id)
        self._lookout.take_stock(channel.guild)  # no event tells of its archived threads

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.tables.courier.note_deleted(event.thread_id)

    async def close(self) -> None:
        """Finishes what is in hand. A computer's move is thought out again at the next start."""
        if tables := self._opened:
            self._in_hand.close(COMMANDS_TIMEOUT_S)
            await tables.stand_down()
            await self._in_hand.finish()
            await tables.courier.errands.finish(OUTBOX_TIMEOUT_S)
            await self.close_tables()
            await self._in_hand.finish()  # those who have been turned away meanwhile
        await super().close()

    async def close_tables(self) -> None:
        tables, self._opened = self._opened, None
        if tables:
            await self._syncing.stop()
            await self._lookout.errands.stop()
            await self._membership.errands.stop()
            await tables.close()

    async def handle_click(self, interaction: discord.Interaction[Any], click: Click) -> None:
        caller = caller_of(interaction, click.table)
        await self._respond(interaction, *self._actions.for_click(caller, click))

    async def _respond(
        self,
        interaction: discord.Interaction[Any],
        work: Callable[[], Awaitable[Message]],
        manner: Manner,
    ) -> None:
        with self._in_hand.answering():
            try:
                self._in_hand.check_open()
                self._throttle.check(interaction.user.id)
            except Refusal as refusal:
                await refuse(interaction, refusal)
                return
            caller = caller_of(interaction)
            footnote = partial(why_no_posts, self.tables, caller)
            attended = partial(self._actions.attend, caller, work)
            await answer(interaction, partial(self._in_hand.do, attended), manner, footnote)
            if self._opened:
                with suppress(Refusal):  # the store has logged its fault
                    await self.tables.visit(caller)
