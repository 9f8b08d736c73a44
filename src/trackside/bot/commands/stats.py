"""`/stats`: a server's ratings, and a player's finished games."""

import asyncio

import discord
from discord import app_commands

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.cog import Cog, answered, on_click
from trackside.bot.commands.requests import Request
from trackside.bot.gateway.channel_access import MAX_REQUESTS, ChannelAccess
from trackside.bot.views import stats as views
from trackside.bot.views.controls import user_in
from trackside.bot.views.message import Message
from trackside.tables.model.table import Table


class StatsCog(Cog):
    """Its buttons hold the player as their text, and the page or the place as their version."""

    @app_commands.command(description="See a player's results and games, and this server's ratings")
    @app_commands.describe(user="Whose results to show (default: yours)")
    @answered
    @on_click("ratings", Manner.IN_PLACE)
    async def stats(self, request: Request, user: discord.User | None = None) -> Message:
        users, click = self.tables.users, request.click
        user_id = user_in(click.text) if click.action else user.id if user else request.user_id
        await users.update_ratings(request)
        standings = {
            game.title: (game.unit, await users.standings(request.guild_id, game.id))
            for game in self.tables.catalog.games
        }
        return views.stats(standings, user_id, user_id == request.user_id, click.version)

    @on_click("past", Manner.IN_PLACE)
    async def finished_games(self, request: Request) -> Message:
        """Lists only the games that the caller played to the end, or whose channel they can see."""
        user_id, first = user_in(request.click.text), request.click.version
        access = ChannelAccess(request.check_member(), request.channel_id)
        listed = await self.tables.servers.finished_tables(request.guild_id, user_id)
        games: list[tuple[Table, float | None]] = []
        place = first
        for each in listed[first:]:
            if len(games) == views.MAX_GAMES or access.requests >= MAX_REQUESTS:
                break
            place += 1
            table = await self.tables.load(each.id)
            if await access.may_look_back(table.row):
                games.append((table, each.moved_at))
        next_place = place if place < len(listed) else None
        return await asyncio.to_thread(views.finished_games, games, user_id, first, next_place)
