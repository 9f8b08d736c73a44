"""A whole plan in words, and what it would put on the board."""

from collections.abc import Iterable
from typing import NamedTuple

from trackside.engine.trans_america.model.lattice import Junction, Line
from trackside.engine.trans_america.model.moves import PlaceHub
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.plans.orders import (
    Order,
    after,
    at_own_turn,
    tracks_of,
    turn_of,
)
from trackside.engine.trans_america.plans.text import tell_order


class PlanOutline(NamedTuple):
    told: tuple[str, ...]  # one for each order
    hub: Junction | None  # if it is yet to be placed
    lines: tuple[Line, ...]


def outline_of(setup: Setup, view: SeatView, plan: Iterable[Order]) -> PlanOutline:
    ahead = at_own_turn(view)
    told: list[str] = []
    lines: list[Line] = []
    for order in plan:
        told.append(tell_order(setup, ahead, order))
        if not isinstance(order, PlaceHub) and (turn := turn_of(setup, ahead)):
            lines += (track.line for track in tracks_of(turn, order))
        ahead = after(setup, ahead, [order])
    hub = None if turn_of(setup, view) else ahead.position.hubs.get(view.seat)
    return PlanOutline(tuple(told), hub, tuple(lines))
