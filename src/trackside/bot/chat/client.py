"""The Discord client, which ties commands, buttons and delivery to the tables."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from trackside.bot.chat.actions import Actions
from trackside.bot.chat.answering import Manner, answer, caller_of, refuse
from trackside.bot.chat.commands import add_commands
from trackside.bot.chat.controls import ButtonItem, Click, SelectItem
from trackside.bot.chat.delivery import Postman
from trackside.bot.chat.message import Message
from trackside.bot.chat.throttle import Throttle
from trackside.bot.games.catalog import Catalog
from trackside.bot.tables.service import Tables, secret_seed
from trackside.bot.tables.timekeeper import Clock
from trackside.engine.refusal import Refusal

# The bot never speaks, so discord.py need not warn that it cannot.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class TracksideBot(discord.AutoShardedClient):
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
        self._throttle = Throttle()
        self._opened: Tables | None = None
        self._shards_down: set[int] = set()

    async def setup_hook(self) -> None:
        postman = Postman(self)
        self.tables = await Tables.open(
            self._database, self._catalog, postman, self._seeds, self._workers, self._clock
        )
        postman.tables = self._opened = self.tables
        self._actions = Actions(self.tables)
        self.add_dynamic_items(ButtonItem, SelectItem)
        add_commands(self.tree, self._actions, self._catalog, self._respond, self._privacy_url)
        await self.tree.sync()
        self.tables.timekeeper.stand()  # until the gateway is up
        await self.tables.resume()

    async def on_ready(self) -> None:
        self._shards_down.clear()
        self.tables.timekeeper.go()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        self.tables.timekeeper.stand()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        if not self._shards_down:
            self.tables.timekeeper.go()

    on_shard_ready = on_shard_resumed

    async def close(self) -> None:
        await self.close_tables()
        await super().close()

    async def close_tables(self) -> None:
        tables, self._opened = self._opened, None
        if tables:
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
        try:
            self._throttle.check(interaction.user.id)
        except Refusal as refusal:
            await refuse(interaction, refusal)
        else:
            await answer(interaction, work, manner)
            await self.tables.visit(caller_of(interaction))
