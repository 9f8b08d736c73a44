"""What one seat may see and do now, as JSON. It draws a picture: call it off the event loop."""

from collections.abc import Iterable
from dataclasses import dataclass
from zlib import crc32

from trackside.engine.draft import Choice, Draft, Menu, proposal_text
from trackside.engine.game import Seat, check_length
from trackside.engine.plan import BoardPlanner, PlanMenus
from trackside.engine.refusal import Refusal
from trackside.renderer.canvas import Point
from trackside.tables.changes import plans
from trackside.tables.model.table import Caller, Table
from trackside.web.refusals import refusal_lines
from trackside.web.text import lines
from trackside.web.views import Json, board_json, rows_json


@dataclass(frozen=True, slots=True)
class StepAsked:
    text: str = ""
    decision: int = 0  # that the text was chosen for
    tap: Point | None = None  # on the board, away from every target


def caller_at(table: Table, seat: Seat) -> Caller:
    row, player = table.row, table.row.seats[seat]
    return Caller(row.guild_id, row.channel_id, player.user_id or 0, player.name)


def stamp_of(table: Table, seat: Seat) -> int:
    """A number that changes whenever the seat's step may have, and says nothing of other seats."""
    row, own = table.row, table.row.seats[seat]
    seen = row.version, row.status, row.paused, table.cast, own.level, own.plan, own.plan_due
    return crc32(repr((seen, plans.orders_of(table, seat), plans.stop_of(table, seat))).encode())


def step_json(table: Table, seat: Seat, asked: StepAsked) -> Json:
    """A step of the seat's move, or out of turn of its plan; or else only its board and hand."""
    check_length(asked.text)
    match, view = table.match, table.private_view(seat)
    presenter, (mode, why_not) = match.presenter, _mode(table, seat)
    # A draft outlasts the others' moves, but not one's own, nor a change to one's plan.
    decision = plans.stamp(table, seat, PlanMenus())
    text, tap = (asked.text, asked.tap) if asked.decision == decision else ("", None)
    tapped = presenter.place_at(view, tap) if tap else ""
    draft: Draft = Draft("")
    if mode == "move":
        draft = match.board_draft(view, text, tapped)
    elif mode == "plan" and isinstance(planner := plans.planner_of(table), BoardPlanner):
        draft = planner.board_draft(view, plans.orders_of(table, seat), text, tapped)
        draft = draft.reworded(match.naming(view))
    plan = _plan_json(table, seat, offering=mode == "plan") if mode != "look" else None
    prompt = (f"-# {line}" if line in draft.notes else line for line in draft.prompt.split("\n"))
    suggests = mode == "move" and match.proposes and not draft.proposals
    return {
        "mode": mode,
        "stamp": stamp_of(table, seat),
        "decision": decision,
        "version": table.row.version,
        "text": text if draft.proposals else draft.text or "",
        "confirm": draft.move and (draft.text if mode == "move" else draft.move),
        "back": "" if draft.proposals else draft.back,
        "suggest": proposal_text(0) if suggests else None,
        "prompt": refusal_lines(why_not) if why_not else lines(*prompt),
        "proposals": _choices(draft.proposals),
        "proposed": draft.proposed,
        "keys": _choices(key for row in (*draft.keypad, draft.toggles) for key in row),
        "menus": _menus(draft.menus),
        "targets": _choices(draft.targets),
        "shapes": {each.at: presenter.shapes_of(each.at) for each in draft.targets},
        "cards": rows_json(presenter.own_cards(view, draft), presenter),
        "board": board_json(presenter.private_board(view, draft)),
        "plan": plan,
    }


def _mode(table: Table, seat: Seat) -> tuple[str, Refusal | None]:
    """Whether the seat can `move`, `plan` or only `look`, with the reason for that last."""
    try:
        table.turn_of(caller_at(table, seat))
    except Refusal as refusal:
        if refusal.rule != "not-your-turn":
            return "look", refusal if table.row.status.is_open else None
        return "plan" if table.map.game.planner else "look", None
    return "plan" if table.row.plan_to_follow == seat else "move", None


def _plan_json(table: Table, seat: Seat, offering: bool) -> Json | None:
    orders, stop = plans.orders_of(table, seat), plans.stop_of(table, seat)
    if not (orders or stop or offering):
        return None
    view = table.private_view(seat)
    offer = plans.offer_for(table, seat) if offering else PlanMenus()
    return {
        "orders": [lines(line) for line in plans.planner_of(table).outline(view, orders).lines],
        "fingerprint": plans.fingerprint(orders),
        "stamp": plans.stamp(table, seat, offer),
        "prompt": lines(offer.prompt),
        "keys": _choices(key for row in offer.keypad for key in row),
        "menus": _menus(offer.menus),
        "stopped": lines(f"**Your plan has stopped.** {stop.why}") if stop else [],
        "onward": plans.fingerprint((stop.onward,)) if stop and stop.onward else None,
    }


def _choices(choices: Iterable[Choice]) -> list[Json]:
    return [{"label": c.label, "detail": c.detail, "text": c.text, "at": c.at} for c in choices]


def _menus(menus: Iterable[Menu]) -> list[Json]:
    return [{"title": menu.title, "choices": _choices(menu.choices)} for menu in menus]
