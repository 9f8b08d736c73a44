"""A player's plan as a private message. It draws a picture: call it off the event loop."""

from discord import ButtonStyle

from trackside.bot.views.controls import MAX_OPTIONS, Button, Click, Row, Select, option
from trackside.bot.views.message import Attachment, Message
from trackside.bot.views.news import news
from trackside.engine.game import Seat
from trackside.tables.changes import plans
from trackside.tables.model.table import Caller, Table


def why_stopped(table: Table, seat: Seat) -> str:
    """Why the seat's plan did not play this turn; empty if it has not stopped."""
    return "".join(news(table, [plans.stop_of(table, seat) or ""]))


def plan_screen(table: Table, caller: Caller) -> Message:
    seat, planner = plans.seat_to_plan(table, caller), plans.planner_of(table)
    view, orders = table.private_view(seat), plans.orders_of(table, seat)
    outline, begins = planner.outline(view, orders), table.row.plan_to_follow == seat
    lines = [why_stopped(table, seat)]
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
