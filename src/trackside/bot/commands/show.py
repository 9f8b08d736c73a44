"""`/show`: posting the public board for table talk, as it stands or from a replay."""

import asyncio
from math import ceil

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext.commands import CooldownMapping

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.autocomplete import choices, value_of
from trackside.bot.commands.cog import Cog, Services, answered, on_click
from trackside.bot.commands.requests import Interaction, Request, request_of
from trackside.bot.views.controls import number_in
from trackside.bot.views.history import find_scene
from trackside.bot.views.message import Message
from trackside.engine.refusal import Refusal
from trackside.engine.words import counted, key_of
from trackside.renderer.presenter import Pointer
from trackside.tables.changes.show import read_places
from trackside.tables.model.hours import MINUTE

MAX_BY_A_USER = 3
MAX_IN_A_CHANNEL = 6
PERIOD_MINUTES = 5


class ShowCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        limit, period = CooldownMapping[Request].from_cooldown, PERIOD_MINUTES * MINUTE
        self._limits = {
            f"You can show {MAX_BY_A_USER}": limit(MAX_BY_A_USER, period, lambda r: r.user_id),
            f"A channel takes {MAX_IN_A_CHANNEL}": limit(
                MAX_IN_A_CHANNEL, period, lambda r: r.channel_id
            ),
        }

    @app_commands.command(description="Post the board for everybody here, to talk about")
    @app_commands.describe(
        places="Places to ring, with commas between them",
        close_up="Show only the part of the board around them",
        move="Show the board after this move, as /replay counts them (default: now)",
    )
    @answered
    @on_click("show", Manner.PRIVATE)
    async def show(
        self,
        request: Request,
        places: str = "",
        close_up: bool = False,
        move: Range[int, 0] | None = None,
    ) -> Message:
        if not request.may_post:
            why = "You cannot post in this channel, so I will not post for you."
            raise Refusal("cannot-post", why, "`/board` shows you the game in private.")
        table, scene = await self.tables.venues.find_begun(request), None
        named = await asyncio.to_thread(read_places, table, value_of(places), close_up)
        if request.click.action or move is not None:
            known = await self.services.histories.of(table)
            place = find_scene(known, number_in(request.click.text or "0"), move)
            scene = await asyncio.to_thread(known.scene, place)
        self._count(request)
        await self.tables.show(table.row.id, request, named, close_up, scene)
        if scene and request.click.action:
            return Message(f"It is posted. `/show move:{scene.move} places:` rings places on it.")
        return Message("It is posted.")

    def _count(self, request: Request) -> None:
        now = self.tables.clock.now()
        for most, limit in self._limits.items():
            if (bucket := limit.get_bucket(request, now)) and (wait := bucket.get_retry_after(now)):
                remedy = f"Try again in {counted(ceil(wait / MINUTE), 'minute')}."
                raise Refusal("too-fast", f"{most} boards in {PERIOD_MINUTES} minutes.", remedy)
        for limit in self._limits.values():
            limit.update_rate_limit(request, now)

    @show.autocomplete("places")
    async def _places(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        """Completes the last of the places."""
        try:
            table = await self.tables.venues.find_begun(request_of(interaction))
            table.check_begun()
            presenter = table.match.presenter
        except Refusal:
            return []
        before, comma, begun = value_of(typed).rpartition(",")
        names = presenter.place_names() if isinstance(presenter, Pointer) else ()
        key = key_of(begun)
        found = sorted((n for n in names if key in key_of(n)), key=lambda n: key_of(n).find(key))
        return choices((f"{before}{comma} {name}".strip(), "") for name in found)
