"""`/plan`: a player's private orders for turns to come."""

import asyncio

from discord import app_commands
from discord.app_commands import Choice

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.autocomplete import (
    choices,
    suggestions,
    value_of,
)
from trackside.bot.commands.cog import Cog, also_in_dms, answered, on_click
from trackside.bot.commands.requests import Interaction, Request, request_of
from trackside.bot.views.controls import number_in
from trackside.bot.views.message import Message
from trackside.bot.views.plan import plan_screen
from trackside.bot.views.refusals import words_of
from trackside.engine import draft
from trackside.engine.game import MAX_MOVE_LENGTH
from trackside.engine.refusal import Refusal
from trackside.engine.words import key_of
from trackside.tables.changes import plans
from trackside.tables.model.table import Caller, Table

_CANCELLING = "cancel", "clear", "off", "none", "stop"


class PlansCog(Cog):
    @app_commands.command(description="Plan your next turns, in private")
    @app_commands.describe(move="A move, a route, a highest bid or ranked picks")
    @also_in_dms
    @answered
    @on_click("plan", Manner.IN_PLACE)
    async def plan(self, request: Request, move: str | None = None) -> Message:
        typed = request.click.picked or value_of(move)
        table_id = await self.table_id_anywhere(request)
        if not typed:
            table = await self.tables.load(table_id)
        elif key_of(typed) in _CANCELLING:
            table = (await self.tables.cancel_plan(table_id, request)).table
        else:  # shown as it was stored, though by then it may have begun to play
            table = (await self.tables.plan(table_id, request, typed)).table
        return await self._screen(request, table)

    @on_click("order", Manner.IN_PLACE)
    @on_click("continue", Manner.IN_PLACE)
    async def order(self, request: Request) -> Message:
        table_id, click = await self.table_id_anywhere(request), request.click
        try:
            if click.action == "continue":
                change = await self.tables.continue_plan(
                    table_id, request, click.version, click.text
                )
            else:
                order = click.picked or click.text
                change = await self.tables.plan(table_id, request, order, click.version)
        except Refusal as refusal:  # the offers are out of date, so fresh ones replace them
            table = await self.tables.load(table_id)
            return await self._screen(request, table, words_of(refusal))
        return await self._screen(request, change.table)

    async def _screen(self, request: Request, table: Table, lead: str = "") -> Message:
        screen = await asyncio.to_thread(plan_screen, table, request, lead)
        return await self.with_next_game(screen, request, table.row.id)

    @plan.autocomplete("move")
    async def _orders(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        suggested = await self.suggest(request_of(interaction), value_of(typed))
        return choices((each.text, each.detail) for each in suggested)

    async def suggest(self, caller: Caller, typed: str) -> tuple[draft.Choice, ...]:
        def offered(table: Table) -> tuple[draft.Choice, ...]:
            seat = plans.seat_to_plan(table, caller)
            view, orders = table.private_view(seat), plans.orders_of(table, seat)
            found = plans.planner_of(table).suggest(view, orders, typed[:MAX_MOVE_LENGTH])
            return tuple(each.reworded(table.match.naming(view)) for each in found)

        return await suggestions(self.tables, caller, offered)

    @on_click("unplan", Manner.IN_PLACE)
    async def cancel(self, request: Request) -> Message:
        table_id, click = await self.table_id_anywhere(request), request.click
        place = None if click.picked is None else number_in(click.picked)
        change = await self.tables.cancel_plan(table_id, request, place, click.text)
        return await self._screen(request, change.table)
