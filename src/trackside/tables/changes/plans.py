"""A seat's private orders for turns to come. A planned move looks like any other to the table."""

import logging
from dataclasses import replace
from zlib import crc32

from trackside.engine.draft import Menu
from trackside.engine.game import Seat, check_length, play_text
from trackside.engine.orders import MAX_SUGGESTION_LENGTH
from trackside.engine.plan import AnyPlanner, MenuPlanner, Orders, Outcome, PlanMenus
from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.support.failures import log_failure
from trackside.tables.changes import turns
from trackside.tables.changes.posts import announce
from trackside.tables.model import facts
from trackside.tables.model.notices import PrivateNotice, Reminder
from trackside.tables.model.pings import may_ping
from trackside.tables.model.rows import Plan
from trackside.tables.model.table import Caller, Change, Table

log = logging.getLogger(__name__)

_SEE_PLAN = Phrase("{} shows it as it is now.", UserAction.PLAN)


def planner_of(table: Table) -> AnyPlanner:
    if (planner := table.map.game.planner) is None:
        why = f"Turns of {table.map.game.title} cannot be planned."
        raise Refusal("no-plans", why, Phrase("Keep your ideas in {}.", UserAction.NOTES))
    return planner(table.match.rules)


def seat_to_plan(table: Table, caller: Caller) -> Seat:
    table.check_playing()
    seat = table.seat_of(caller)
    table.check_in_seat(seat)
    return seat


def orders_of(table: Table, seat: Seat) -> Orders:
    plan = table.row.seats[seat].plan
    return plan.orders if plan else ()


def stop_of(table: Table, seat: Seat) -> facts.PlanStopped | None:
    """Why the seat's plan did not play this turn, if it stopped."""
    plan = table.row.seats[seat].plan
    return facts.PlanStopped(plan.stopped, plan.onward) if plan and plan.stopped else None


def add(table: Table, caller: Caller, typed: str, seen: int | None = None) -> Change:
    """Adds orders. If they were offered, the seat's `stamp` must still be the one `seen` then."""
    number = seat_to_plan(table, caller)
    why = "Your plan or the game has moved on since, so nothing was added."
    offer = None if seen is None else offer_for(table, number)
    if offer and seen != stamp(table, number, offer):
        raise Refusal("stale", why, _SEE_PLAN)
    check_length(typed)
    try:
        orders = planner_of(table).add(table.private_view(number), orders_of(table, number), typed)
    except Refusal:
        if offer is None or typed in offer.texts:
            raise
        raise Refusal("stale", why, _SEE_PLAN) from None  # the others' moves have spoilt it
    plan = Plan(table.map.game.round_of(table.public_view()), orders)
    seat = replace(table.row.seats[number], plan=plan, plan_due=number in table.row.waiting)
    if seat.plan_due:
        seat = replace(seat, last_decision=table.row.version + 1)
    return Change(table.with_seat(number, seat))


def carry_on(table: Table, caller: Caller, seen_version: int, seen: str) -> Change:
    """Carries a stopped plan on, if it is that version's turn and the way on is the one `seen`."""
    number = seat_to_plan(table, caller)
    stop, since = stop_of(table, number), table.row.seats[number].waiting_since
    if not stop or seen != fingerprint((stop.onward,)) or since is None or seen_version < since:
        why = "Your plan has gone on since that stop, so nothing has changed."
        raise Refusal("stale", why, _SEE_PLAN)
    return add(table, caller, stop.onward)


def cancel(table: Table, caller: Caller, place: int | None, seen: str = "") -> Change:
    """Cancels the order at a place, if the plan is still as it was `seen`; or else all of them."""
    number = seat_to_plan(table, caller)
    seat, orders = table.row.seats[number], orders_of(table, number)
    if place is not None and seen != fingerprint(orders):
        why = "Your plan has changed since, so nothing was cancelled."
        raise Refusal("stale", why, _SEE_PLAN)
    rest = () if place is None else (*orders[:place], *orders[place + 1 :])
    plan = Plan(seat.plan.round, rest) if seat.plan and rest else None
    return Change(table.with_seat(number, replace(seat, plan=plan)))


def fingerprint(orders: Orders) -> str:
    return f"{crc32(repr(orders).encode()):x}"


def offer_for(table: Table, seat: Seat) -> PlanMenus:
    """The orders that a tap could add: the game's own menus, or else its planner's suggestions."""
    planner, view, orders = planner_of(table), table.private_view(seat), orders_of(table, seat)
    if isinstance(planner, MenuPlanner):
        return planner.menus(view, orders).reworded(table.match.naming(view))
    choices = tuple(
        e for e in planner.suggest(view, orders) if len(e.text) <= MAX_SUGGESTION_LENGTH
    )
    return PlanMenus(menus=(Menu("Add an order", choices),) if choices else ())


def stamp(table: Table, seat: Seat, offer: PlanMenus) -> int:
    """A number that changes with the round, the seat's orders and moves, and an offer's terms."""
    now, last_move = table.map.game.round_of(table.public_view()), table.row.seats[seat].last_move
    return crc32(repr((now, last_move, orders_of(table, seat), offer.terms)).encode()) % 10**9


def follow(table: Table) -> Change | None:
    """Plays the move that a plan has for this turn, or else leaves the turn to its person."""
    if (number := table.row.plan_to_follow) is None:
        return None
    seat, orders = table.row.seats[number], orders_of(table, number)
    this_round = table.map.game.round_of(table.public_view())

    def leaving(outcome: Outcome) -> Table:
        plan = Plan(this_round, outcome.rest, outcome.stopped, orders, outcome.onward)
        return table.having(table.with_seat(number, replace(seat, plan=plan, plan_due=False)))

    try:
        view = table.private_view(number)
        outcome = planner_of(table).follow(view, orders)
        outcome = replace(outcome, stopped=table.match.naming(view)(outcome.stopped))
        if outcome.move is not None:
            step = play_text(table.match.rules, table.state, number, outcome.move)
            return turns.played(leaving(outcome), number, step)
    except Exception as error:
        log_failure(log, f"A plan at table {table.row.id} failed, and is dropped.", error)
        outcome = Outcome((), stopped="Something went wrong on my side, so it is cancelled.")
    after = leaving(outcome)
    change = announce(after) if after.row.news or not seat.pinged else Change(after.row)
    stop = stop_of(after, number)
    if any(isinstance(n, Reminder) and n.user_id == seat.user_id for n in change.letters):
        return change  # the turn's DM says why it stopped
    if table.row.venue.is_dm and change.letters:
        return change  # and so does a practice game's post
    if not stop or not (seat.pinged or may_ping(seat, "turn", table.times.now)):
        return change
    return replace(change, letters=(*change.letters, PrivateNotice(seat.user_id or 0, stop)))
