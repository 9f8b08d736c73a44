"""Following a game and looking back: `/log`, `/replay`, `/watch`, Review and the GIF."""

import asyncio
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from discord import app_commands
from discord.app_commands import Choice, Range

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.cog import Cog, Services, also_in_dms, answered, on_click
from trackside.bot.commands.requests import Request
from trackside.bot.views import history, review
from trackside.bot.views.controls import LAST_PAGE, number_in
from trackside.bot.views.message import Attachment, Message
from trackside.engine.refusal import Refusal
from trackside.tables.model import authors
from trackside.tables.model.table import Table


class WatchingCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._long_jobs = WeakValueDictionary[tuple[int, str], asyncio.Lock]()

    def _one_at_a_time(self, request: Request, kind: str) -> asyncio.Lock:
        """A lock that lets everybody else's job go before a user's next one of that kind."""
        return self._long_jobs.setdefault((request.user_id, kind), asyncio.Lock())

    @app_commands.command(description="Read all that has happened in this channel's game")
    @also_in_dms
    @answered
    @on_click("log", Manner.IN_PLACE)
    async def log(self, request: Request) -> Message:
        latest = not request.click.action or request.click.text == LAST_PAGE
        page = -1 if latest else number_in(request.click.text)
        table = await self._last_begun(request)
        log, reader = await self.services.histories.of(table), table.find_seat(request.user_id)
        earlier = await self.tables.game_before(table) if request.is_at(table) else None
        return await asyncio.to_thread(history.log, log, page, earlier, reader)

    @app_commands.command(description="Step through this channel's game, in private")
    @app_commands.describe(move="The move to begin at (default: the start)")
    @also_in_dms
    @answered
    @on_click("replay", Manner.IN_PLACE)
    @on_click("recall", Manner.PRIVATE)  # from a list, which stays
    async def replay(self, request: Request, move: Range[int, 0] | None = None) -> Message:
        click = request.click
        scene = number_in(click.picked or click.text) if click.action else 0
        table = await self._last_begun(request)
        known, at_venue = await self.services.histories.of(table), request.is_at(table)
        return await asyncio.to_thread(history.replay, known, scene, move, at_venue)

    async def _last_begun(self, request: Request) -> Table:
        if request.table_id is None:
            return await self.tables.venues.find_begun(request)
        return await self.table_clicked(request, to_look_back=True)

    async def _past(self, request: Request) -> Table:
        table = await self.table_clicked(request, to_look_back=True)
        table.check_over()
        return table

    @on_click("film", Manner.PRIVATE)
    async def gif(self, request: Request) -> Message:
        table, drawing = await self._past(request), self._one_at_a_time(request, "gif")
        if drawing.locked():
            why = "I am still drawing a GIF for you."
            raise Refusal("too-fast", why, "Ask for the next when it has appeared.")

        async def ready() -> Message:
            async with drawing:
                gif = await self.tables.reviews.film(table)
            name = f"{table.map.info.id}-{table.row.id}.gif"
            about = f"A game of {table.raw_title}, move by move."
            return Message(about, [Attachment(name, gif, about)])

        return Message("⏳ I am drawing the game. It will appear here.", sequel=ready)

    @on_click("review", Manner.PRIVATE)
    @on_click("lesson", Manner.IN_PLACE)
    async def review(self, request: Request) -> Message:
        table, reviews = await self._past(request), self.tables.reviews
        page = number_in(request.click.text) if request.click.action == "lesson" else 0
        async with self._one_at_a_time(request, "chart"):
            progress = await reviews.progress(table)
        chart = partial(review.chart, table, progress)
        if (seat := authors.seat_held(table, request.user_id)) is None:
            return await asyncio.to_thread(chart, "-# Its players also get their costliest turns.")
        log, reader = await self.tables.log(table), request.user_id
        moves, planned = authors.own_moves(table, log, reader), authors.planned_moves(log)

        async def in_full() -> Message:
            verdict = await reviews.verdict(table, seat, moves)
            return await asyncio.to_thread(
                review.with_verdict, table, progress, seat, verdict, page, reader, planned
            )

        if await reviews.has_verdict(table, seat, moves):
            return await in_full()

        async def in_turn() -> Message:
            async with self._one_at_a_time(request, "verdict"):
                return await in_full()

        meanwhile = "⏳ I am going through your turns. They will appear here."
        return replace(await asyncio.to_thread(chart, meanwhile), sequel=in_turn)

    @app_commands.command(description="Follow this channel's game by DM")
    @app_commands.describe(every="How often to get the board (default: turn)")
    @app_commands.choices(
        every=[Choice(name=each, value=each) for each in ("turn", "round", "off")]
    )
    @answered
    async def watch(self, request: Request, every: str = "turn") -> Message:
        if every == "off":
            return await self.unwatch(replace(request, table_id=await self.table_id(request)))
        if not request.sees_channel:
            why = "You cannot see this channel, so you cannot watch its game."
            raise Refusal("cannot-see", why, "Ask a server admin to let you in.")
        await self.tables.watch(await self.table_id(request), request.user_id, every == "turn")
        return Message(
            f"You will get the board by DM after every {every}, for as long as you can see this "
            "channel and take DMs from me. `/watch every:off` stops it."
        )

    @on_click("unwatch", Manner.PRIVATE)
    async def unwatch(self, request: Request) -> Message:
        await self.tables.unwatch(request.table_id or 0, request.user_id)
        return Message("You are not watching this game.")
