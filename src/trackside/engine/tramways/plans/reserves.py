"""Reserves: actions that a plan plays only in place of one that rivals have spoilt."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.intent import TripAim
from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.moves import Move, Trip
from trackside.engine.tramways.model.state import SeatView
from trackside.engine.tramways.plans.orders import Order, Stage
from trackside.engine.tramways.plans.simulation import after, move_for, priced


def split(plan: Sequence[Order]) -> tuple[list[Order], list[Order]]:
    """A plan's ordinary orders, and its reserves."""
    return [o for o in plan if not o.reserve], [o for o in plan if o.reserve]


def passengers_of(orders: Sequence[Order]) -> list[SiteId]:
    """Where the trips among these orders begin."""
    return [o.wish.aim.start for o in orders if isinstance(o.wish.aim, TripAim | Trip)]


def view_for(board: Board, view: SeatView, orders: Sequence[Order]) -> SeatView:
    """The view after a plan's actions, less its trips, which rivals are likeliest to spoil."""
    before = (order for order in orders if order.stage(board, view.position) <= Stage.ACTIONS)
    return after(board, view, [order for order in before if not passengers_of([order])])


def priced_reserves(board: Board, view: SeatView, plan: Sequence[Order]) -> Iterator[Order]:
    """A plan's reserves, each without an agreed cost now having the one that it is shown with."""
    orders, reserves = split(plan)
    if all(reserve.agreed for reserve in reserves):
        return iter(reserves)
    return priced(board, view_for(board, view, orders), reserves)


def first_playable(
    board: Board, view: SeatView, reserves: Sequence[Order], later: Sequence[Order]
) -> tuple[Order, Move] | None:
    """The first reserve that can be played now at its agreed cost, and its move."""
    for reserve in reserves:
        with suppress(Refusal):
            return reserve, move_for(board, view, reserve, later)
    return None
