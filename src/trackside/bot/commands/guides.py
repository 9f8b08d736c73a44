"""Reading up: `/help`, `/rules` and `/maps`."""

import asyncio

from discord import app_commands
from discord.app_commands import Choice

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.autocomplete import (
    map_choices,
    value_of,
)
from trackside.bot.commands.cog import Cog, also_in_dms, answered, on_click
from trackside.bot.commands.requests import Interaction, Request
from trackside.bot.views import guides
from trackside.bot.views.controls import number_in
from trackside.bot.views.message import Message
from trackside.engine.refusal import Refusal


class GuidesCog(Cog):
    @app_commands.command(description="What the commands do")
    @also_in_dms
    @answered
    async def help(self, _: Request) -> Message:
        return guides.help_with(self.services.privacy_url, self.services.live_board)

    @app_commands.command(description="Read the rules, and how to read the board")
    @app_commands.describe(map="A map of the game to explain (default: this channel's)")
    @also_in_dms
    @answered
    async def rules(self, request: Request, map: str | None = None) -> Message:
        catalog = self.tables.catalog
        if map_name := value_of(map):
            game = catalog.find(map_name).game
        else:
            try:
                game = (await self.tables.venues.find(request)).map.game
            except Refusal:
                game = catalog.games[0]
        return await asyncio.to_thread(guides.rules, catalog.games, game)

    @on_click("rules", Manner.PRIVATE)
    @on_click("topic", Manner.IN_PLACE)
    async def topic(self, request: Request) -> Message:
        catalog, click = self.tables.catalog, request.click
        game, page = catalog.game(click.text), number_in(click.picked or "0")
        return await asyncio.to_thread(guides.rules, catalog.games, game, page)

    @app_commands.command(description="See the maps, and what is special about each")
    @app_commands.describe(map="Show just this one")
    @also_in_dms
    @answered
    @on_click("maps", Manner.IN_PLACE)
    async def maps(self, request: Request, map: str | None = None) -> Message:
        catalog, click = self.tables.catalog, request.click
        shown = [catalog.find(value_of(map))] if value_of(map) else catalog.maps
        pictured = number_in(click.picked or click.text) if click.action else 0
        return await asyncio.to_thread(guides.maps, shown, pictured)

    @rules.autocomplete("map")
    @maps.autocomplete("map")
    async def _maps(self, _: Interaction, typed: str) -> list[Choice[str]]:
        return map_choices(self.tables.catalog, typed)
