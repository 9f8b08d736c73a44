"""Taking a turn: `/play`, drafts and their Confirm, `/hand` and `/board`."""

import asyncio
from dataclasses import replace

from discord import ButtonStyle, app_commands
from discord.app_commands import Choice

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.autocomplete import (
    choices,
    suggestions,
    value_of,
)
from trackside.bot.commands.cog import Cog, answered, on_click, receipt
from trackside.bot.commands.requests import Interaction, Request, request_of
from trackside.bot.views import posts
from trackside.bot.views.controls import Button, Click
from trackside.bot.views.draft import draft_screen
from trackside.bot.views.message import Message
from trackside.bot.views.stale_draft import stale_draft_screen
from trackside.engine import draft
from trackside.engine.game import MAX_MOVE_LENGTH
from trackside.engine.refusal import Refusal
from trackside.tables.model.table import Caller, Table


class TurnsCog(Cog):
    @app_commands.command(description="Play a move at once, with no preview")
    @app_commands.describe(move="Your move; pick a suggestion or type your own")
    @answered
    async def play(self, request: Request, move: str) -> Message:
        table_id = await self.table_id(request)
        return await receipt(await self.tables.play(table_id, request, value_of(move)))

    @play.autocomplete("move")
    async def _moves(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        suggested = await self.suggest(request_of(interaction), value_of(typed))
        return choices((each.text, each.detail) for each in suggested)

    async def suggest(self, caller: Caller, typed: str) -> tuple[draft.Choice, ...]:
        def offered(table: Table) -> tuple[draft.Choice, ...]:
            view = table.private_view(table.turn_of(caller))
            return table.match.rules.suggest(view, typed[:MAX_MOVE_LENGTH])

        return await suggestions(self.tables, caller, offered)

    @on_click("play", Manner.PRIVATE)
    @on_click("draft", Manner.IN_PLACE)
    async def show_draft(self, request: Request) -> Message:
        click = request.click
        seen_version = None if click.action == "play" else click.version
        try:
            return await self.show(
                request, lambda t: draft_screen(t, t.turn_of(request, seen_version), click)
            )
        except Refusal as refusal:
            return await self._if_stale(refusal, request)

    @on_click("confirm", Manner.IN_PLACE)
    async def confirm(self, request: Request) -> Message:
        table_id, click = await self.table_id(request), request.click
        try:
            change = await self.tables.confirm(table_id, request, click.text, click.version)
        except Refusal as refusal:
            return await self._if_stale(refusal, request)
        return await receipt(change)

    async def _if_stale(self, refusal: Refusal, request: Request) -> Message:
        """Explains the refusal of a stale draft. Any other is raised again."""
        if refusal.rule != "stale":
            raise refusal
        table = await self.tables.venues.find(request)
        table.check_open()
        seat, log = table.seat_of(request), await self.tables.log(table)
        return await asyncio.to_thread(stale_draft_screen, table, seat, log, request.click.version)

    @app_commands.command(description="See your hand, in private")
    @answered
    @on_click("hand", Manner.PRIVATE)
    async def hand(self, request: Request) -> Message:
        def screen(table: Table) -> Message:
            table.check_open()
            seat = table.seat_of(request)
            play = Button("Play", Click("play", table.row.id), ButtonStyle.primary)
            rows = [[play]] if seat in table.row.waiting else []
            return replace(posts.hand(table, table.private_view(seat)), rows=rows)

        return await self.show(request, screen)

    @app_commands.command(description="See the board as it stands")
    @answered
    async def board(self, request: Request) -> Message:
        table = await self.tables.venues.find(request)
        table = await self.services.membership.check(table, request, everybody=False)
        return await asyncio.to_thread(posts.board, table)
