"""`/plan`: a player's private orders, and the screen that shows and cancels them."""

import asyncio
from collections.abc import Callable
from functools import partial

from discord import ButtonStyle, app_commands

from trackside.bot.commands.answering import Manner, caller_of, suggestions
from trackside.bot.commands.autocomplete import Clicks, Interaction, Slash, choices, value_of
from trackside.bot.views.controls import MAX_OPTIONS, Button, Click, Row, Select, number_in, option
from trackside.bot.views.message import Attachment, Message
from trackside.engine.draft import Choice
from trackside.engine.game import MAX_MOVE_LENGTH
from trackside.engine.words import key_of
from trackside.tables.changes import plans
from trackside.tables.model.table import Caller, Change, Table
from trackside.tables.service import Tables

_CANCELLING = "cancel", "clear", "off", "none", "stop"


class PlanActions:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def clicks(self, caller: Caller, click: Click) -> Clicks:
        return {
            "plan": (partial(self.plan, caller, click.picked or ""), Manner.IN_PLACE),
            "unplan": (partial(self.cancel, caller, click), Manner.IN_PLACE),
        }

    async def plan(self, caller: Caller, typed: str) -> Message:
        if not typed:
            return await asyncio.to_thread(_screen, await self._tables.find(caller), caller)
        if key_of(typed) in _CANCELLING:
            return await self._change(caller, lambda table: plans.cancel(table, caller, None))
        return await self._change(caller, lambda table: plans.add(table, caller, typed))

    async def cancel(self, caller: Caller, click: Click) -> Message:
        place = None if click.picked is None else number_in(click.picked)
        return await self._change(caller, lambda t: plans.cancel(t, caller, place, click.text))

    async def suggest(self, caller: Caller, typed: str) -> tuple[Choice, ...]:
        def offered(table: Table) -> tuple[Choice, ...]:
            seat = plans.seat_to_plan(table, caller)
            view, orders = table.private_view(seat), plans.orders_of(table, seat)
            return plans.planner_of(table).suggest(view, orders, typed[:MAX_MOVE_LENGTH])

        return await suggestions(self._tables, caller, offered)

    async def _change(self, caller: Caller, decide: Callable[[Table], Change]) -> Message:
        """Shows the plan as it was stored, though by then it may have begun to play."""
        changed: list[Table] = []

        def noted(table: Table) -> Change:
            change = decide(table)
            changed.append(table.having(change.row))
            return change

        await self._tables.change(caller, noted)
        return await asyncio.to_thread(_screen, changed[0], caller)


def _screen(table: Table, caller: Caller) -> Message:
    seat, planner = plans.seat_to_plan(table, caller), plans.planner_of(table)
    view, orders = table.private_view(seat), plans.orders_of(table, seat)
    outline, begins = planner.outline(view, orders), table.row.plan_to_follow == seat
    lines = [plans.why_stopped(table, seat)]
    rows: list[Row] = []
    if orders:
        lines += "**Your plan**", *(f"{n}. {line}" for n, line in enumerate(outline.lines, 1))
        now = "It is your turn, so it begins now. " if begins else ""
        lines.append(f"-# {now}Nobody else sees it, and it ends with the round.")
    else:
        lines += "**You have no plan.** `/plan move:` makes one.", planner.hint
    suggested = () if begins else planner.suggest(view, orders)
    if offered := {each.text: each for each in suggested if len(each.text) <= 100}:
        options = [option(each.label, each.text, each.detail) for each in offered.values()]
        rows.append(Select("Add an order", Click("plan", table.row.id), options[:MAX_OPTIONS]))
    if len(orders) > 1:
        seen = Click("unplan", table.row.id, text=plans.fingerprint(orders))
        labels = (f"{n}. {line}".replace("`", "") for n, line in enumerate(outline.lines, 1))
        options = [option(label, str(place)) for place, label in enumerate(labels)]
        rows.append(Select("Cancel one order", seen, options))
    if orders:
        rows.append([Button("Cancel the plan", Click("unplan", table.row.id), ButtonStyle.danger)])
    pictures = []
    if outline.draft is not None:
        preview = table.match.presenter.private_picture(view, outline.draft)
        pictures.append(Attachment.of(preview, "plan.png"))
    return Message("\n".join(filter(None, lines)), pictures, rows)


def add_commands(slash: Slash, actions: PlanActions) -> None:
    async def order_choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        suggested = await actions.suggest(caller_of(interaction), value_of(typed))
        return choices((choice.text, choice.detail) for choice in suggested)

    @slash.tree.command(description="Plan your next turns, in private")
    @app_commands.describe(move="A move, a route, a highest bid or ranked picks")
    @app_commands.autocomplete(move=order_choices)
    async def plan(interaction: Interaction, move: str | None = None) -> None:
        await slash.privately(interaction, lambda caller: actions.plan(caller, value_of(move)))
