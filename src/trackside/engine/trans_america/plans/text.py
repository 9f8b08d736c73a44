"""Orders in words, and why a route has stopped."""

from collections.abc import Iterator
from itertools import islice

from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.model.moves import LayTracks, PlaceHub, Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.plans.following import by_urgency
from trackside.engine.trans_america.plans.orders import Order, legal_move, turn_of
from trackside.engine.trans_america.plans.route import Route, least_points, points, with_built
from trackside.engine.trans_america.rules.legality import Turn
from trackside.engine.words import counted, listed

_MAX_LINES_TOLD = 8


def _where_to(setup: Setup, route: Route) -> str:
    return "all your cities" if route.whole else listed(setup.name_of(at) for at in route.goals)


def replanning_order(turn: Turn, route: Route) -> str:
    """The order that plans a route again, from the board as it is."""
    goals = () if route.whole else (at for at in route.goals if at not in turn.network)
    return " ".join(["route", *(turn.setup.name_of(at) for at in goals)])


def tell_order(setup: Setup, view: SeatView, order: Order) -> str:
    """An order in words. `view` is the board after the orders before this one."""
    if isinstance(order, Route):
        told = f"Route to {_where_to(setup, order)}"
        turn = turn_of(setup, view)
        return f"{told}: {_state_of(turn, order) if turn else 'it waits for your hub.'}"
    told = f"Hub at {setup.label(order.at)}." if isinstance(order, PlaceHub) else f"Lay `{order}`."
    try:
        legal_move(setup, view, order)
    except Refusal as refusal:
        return f"{told} As things stand it would stop the plan. {refusal.why}"
    return told


def _state_of(turn: Turn, route: Route) -> str:
    if route.arrived(turn):
        return "nothing is left to build."
    again = replanning_order(turn, route)
    if route.stopped:
        return f"stopped. `{again}` goes on by the cheapest way."
    left = route.left(turn)
    first = tuple(islice(_outward(turn, route), _MAX_LINES_TOLD))
    lines = f", `{LayTracks(first)}{' …' * (len(left) > len(first))}`" if first else ""
    told = f"{counted(points(turn, left), 'point')} of track{lines}"
    if route.walls(turn):
        return f"{told}, but it is blocked further on. `{again}` goes round."
    if route.is_outdated(turn):
        return f"{told}. `{again}` now takes only {least_points(turn, route.goals)}."
    return f"{told}."


def _outward(turn: Turn, route: Route) -> Iterator[Track]:
    """A route's tracks, in the order in which they would grow from the network."""
    while touching := [
        each for each in by_urgency(turn, route) if len(turn.network & {*each}) == 1
    ]:
        track = Track(*touching[0])
        yield track if track.start in turn.network else track.reversed()
        turn = with_built(turn, touching[:1])


def why_stopped(turn: Turn, route: Route) -> str:
    """Why a route has stopped: it is blocked, it has a gap, or a cheaper way has opened."""
    where = _where_to(turn.setup, route)
    yours = f"Your route to {where}"
    cheapest = counted(least_points(turn, route.goals), "point")
    if walls := route.walls(turn):
        closed = listed(f"`{'-'.join(wall)}`" for wall in walls)
        why = f"{yours} is blocked by coloured track at {closed}. The way round takes {cheapest}."
    elif not route.is_open(turn):
        why = f"{yours} counted on track or a hub that is not there. From here it takes {cheapest}."
    else:
        why = f"A cheaper way to {where} has opened, which takes {cheapest}."
    return why


def point_to_spare(turn: Turn, route: Route, last: LayTracks) -> str:
    """Why a route stops short: its last track would waste half of the turn."""
    return (
        f"Your route to {_where_to(turn.setup, route)} needs only `{last}`, which leaves a point "
        "to spare. You can play it with a second track."
    )
