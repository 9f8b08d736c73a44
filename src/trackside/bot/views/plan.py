"""A player's plan as a private message. It draws a picture: call it off the event loop."""

import logging
from dataclasses import replace

from discord import ButtonStyle

from trackside.bot.views.controls import Button, Click, Row, Select, option
from trackside.bot.views.message import Attachment, Message
from trackside.bot.views.news import news
from trackside.bot.views.posts import play_button
from trackside.bot.views.receipts import receipt_text
from trackside.engine.game import Seat
from trackside.engine.plan import PlanMenus
from trackside.support.failures import log_failure
from trackside.tables.changes import plans
from trackside.tables.model.receipts import Receipt
from trackside.tables.model.table import Caller, Table

log = logging.getLogger(__name__)


def why_stopped(table: Table, seat: Seat) -> str:
    """Why the seat's plan did not play this turn; empty if it has not stopped."""
    return "".join(news(table, [plans.stop_of(table, seat) or ""]))


def continue_buttons(table: Table, seat: Seat) -> list[Button]:
    """The button that carries a stopped plan on, if there is a way."""
    if not ((stop := plans.stop_of(table, seat)) and stop.onward):
        return []
    click = Click("continue", table.row.id, table.row.version, plans.fingerprint((stop.onward,)))
    return [Button("Continue", click, ButtonStyle.primary)]


def after_move(table: Table, caller: Caller, receipt: Receipt | None) -> Message:
    """The receipt of a move, with the way on: the rest of the turn, or else a plan."""
    text, row, seat = receipt_text(table, receipt), table.row, table.seat_of(caller)
    if not row.status.is_open or row.venue.is_dm:  # nobody waits, and the next post is the way on
        return Message(text)
    if seat in row.waiting and row.plan_to_follow != seat:
        task = table.match.presenter.task(table.public_view())
        again = f"{text}\nIt is your turn again: {task}."
        return Message(again, rows=[[play_button(table)]], opens=table)
    try:
        return plan_screen(table, caller, text) if table.map.game.planner else Message(text)
    except Exception as error:  # the move is stored, so they must hear that it is
        log_failure(log, f"No plan could be offered at table {row.id}.", error)
        return Message(text)


def plan_screen(table: Table, caller: Caller, lead: str = "", picture: bool = False) -> Message:
    """The plan, and buttons to add to it. With `picture`, it has the board even with no plan."""
    seat, planner = plans.seat_to_plan(table, caller), plans.planner_of(table)
    view, orders = table.private_view(seat), plans.orders_of(table, seat)
    outline, begins = planner.outline(view, orders), table.row.plan_to_follow == seat
    own_turn = seat in table.row.waiting and not table.row.paused
    offer = PlanMenus() if begins else plans.offer_for(table, seat)
    lines = [lead, why_stopped(table, seat)]
    if orders:
        lines += "**Your plan**", *(f"{n}. {line}" for n, line in enumerate(outline.lines, 1))
        now = "It is your turn, so it begins now. " if begins else ""
        lines.append(f"-# {now}Nobody else sees it, and it ends with the round.")
    elif not lead:
        lines += "**You have no plan.** Tap an order, or type it in `/plan move:`.", planner.hint
    elif offer.keypad or offer.menus:
        lines.append("**Plan ahead,** and the table need not wait for you. Nobody else sees it.")
    lines.append(offer.prompt)
    if own_turn and not begins:
        lines.append("-# It is your turn, so an order for it is played at once.")

    rows = _order_rows(offer, Click("order", table.row.id, plans.stamp(table, seat, offer)))
    if len(orders) > 1:
        seen = Click("unplan", table.row.id, text=plans.fingerprint(orders))
        labels = (f"{n}. {line}".replace("`", "") for n, line in enumerate(outline.lines, 1))
        options = [option(label, str(place)) for place, label in enumerate(labels)]
        rows.append(Select("Cancel one order", seen, options))
    buttons = continue_buttons(table, seat)
    if own_turn or table.row.computer_to_move is not None:  # never for a rival's plan, a secret
        buttons.insert(0, play_button(table))
    if orders:
        buttons.append(Button("Cancel the plan", Click("unplan", table.row.id), ButtonStyle.danger))
    pictures = []
    if picture or outline.draft is not None:
        preview = table.match.presenter.private_picture(view, outline.draft or "")
        pictures.append(Attachment.of(preview, "plan.png"))
    rows += [buttons] if buttons else []
    return Message("\n".join(filter(None, lines)), pictures, rows, opens=table)


def _order_rows(offer: PlanMenus, click: Click) -> list[Row]:
    rows: list[Row] = [
        [Button(key.label, replace(click, text=key.text), ButtonStyle.primary) for key in row]
        for row in offer.keypad
    ]
    for menu in offer.menus:
        options = [option(each.label, each.text, each.detail) for each in menu.choices]
        rows.append(Select(menu.title, click, options))
    return rows
