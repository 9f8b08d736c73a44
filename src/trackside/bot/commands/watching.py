"""Following a game: its log, its replay, its DMs and the server's ratings."""

import asyncio
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.autocomplete import Clicks, Interaction, Slash
from trackside.bot.views import history
from trackside.bot.views import stats as stats_screen
from trackside.bot.views.controls import LAST_PAGE, Click, number_in
from trackside.bot.views.message import Attachment, Message
from trackside.engine.refusal import Refusal
from trackside.tables.changes import watchers
from trackside.tables.model.table import Caller, Table
from trackside.tables.service import Tables
from trackside.tables.users import Users


class WatchActions:
    def __init__(self, tables: Tables, people: Users) -> None:
        self._tables = tables
        self._people = people

    def clicks(self, caller: Caller, click: Click) -> Clicks:
        return {
            "log": (
                lambda: self.log(caller, -1 if click.text == LAST_PAGE else number_in(click.text)),
                Manner.IN_PLACE,
            ),
            "replay": (
                lambda: self.replay(caller, number_in(click.picked or click.text)),
                Manner.IN_PLACE,
            ),
            "film": (partial(self.film, caller), Manner.PRIVATE),
            "unwatch": (partial(self.unwatch, caller.user_id, click.table), Manner.PRIVATE),
        }

    async def log(self, caller: Caller, page: int = -1) -> Message:
        table, store = await self._last_begun(caller), self._tables.store
        log, earlier = await store.log(table.row), await store.game_before(table.row)
        return await asyncio.to_thread(history.log, table, log, page, earlier)

    async def replay(self, caller: Caller, scene: int = 0, move: int | None = None) -> Message:
        table = await self._last_begun(caller)
        log = await self._tables.store.log(table.row)
        return await asyncio.to_thread(history.replay, table, log, scene, move)

    async def _last_begun(self, caller: Caller) -> Table:
        """The caller's table; or if that is a lobby, the game before it."""
        table = await self._tables.find_any(caller)
        if not table.row.snapshot and (earlier := await self._tables.store.game_before(table.row)):
            return await self._tables.load(earlier)
        return table

    async def film(self, caller: Caller) -> Message:
        table = await self._tables.find_past(caller)

        async def ready() -> Message:
            gif = await self._tables.reviews.film(table)
            name = f"{table.map.info.id}-{table.row.id}.gif"
            about = f"A game of {table.title}, move by move."
            return Message(about, [Attachment(name, gif, about)])

        return Message("⏳ I am drawing the game. It will appear here.", sequel=ready)

    async def watch(self, caller: Caller, every: str, sees_channel: bool) -> Message:
        if every == "off":
            return await self.unwatch(caller.user_id, (await self._tables.find(caller)).row.id)
        if not sees_channel:
            why = "You cannot see this channel, so you cannot watch its game."
            raise Refusal("cannot-see", why, "Ask a server admin to let you in.")
        user_id, each_turn = caller.user_id, every == "turn"
        await self._tables.change(caller, lambda table: watchers.watch(table, user_id, each_turn))
        return Message(
            f"You will get the board by DM after every {every}, for as long as you can see this "
            "channel and take DMs from me. `/watch every:off` stops it."
        )

    async def unwatch(self, user_id: int, table_id: int) -> Message:
        table = await self._tables.find_anywhere(table_id)
        await self._tables.change_stored(table.row.id, partial(watchers.unwatch, user_id=user_id))
        return Message("You are not watching this game.")

    async def stats(self, caller: Caller, user_id: int) -> Message:
        await self._people.catch_up(caller)
        standings = {
            game.title: (game.unit, await self._people.standings(caller.guild_id, game.id))
            for game in self._tables.catalog.games
        }
        return stats_screen.stats(standings, user_id, own=user_id == caller.user_id)


def add_commands(slash: Slash, actions: WatchActions) -> None:
    @slash.tree.command(description="Step through this channel's game, in private")
    @app_commands.describe(move="The move to begin at (default: the start)")
    async def replay(interaction: Interaction, move: Range[int, 0] | None = None) -> None:
        await slash.privately(interaction, lambda caller: actions.replay(caller, move=move))

    @slash.tree.command(description="Follow this channel's game by DM")
    @app_commands.describe(every="How often to get the board (default: turn)")
    @app_commands.choices(
        every=[Choice(name=each, value=each) for each in ("turn", "round", "off")]
    )
    async def watch(interaction: Interaction, every: str = "turn") -> None:
        sees = interaction.permissions.view_channel or interaction.permissions.administrator
        await slash.privately(interaction, lambda caller: actions.watch(caller, every, sees))

    @slash.tree.command(description="See a player's results, and this server's ratings")
    @app_commands.describe(user="Whose results to show (default: yours)")
    async def stats(interaction: Interaction, user: discord.User | None = None) -> None:
        user_id = (user or interaction.user).id
        await slash.privately(interaction, lambda caller: actions.stats(caller, user_id))

    slash.without_options("log", "Read all that has happened in this channel's game", actions.log)
