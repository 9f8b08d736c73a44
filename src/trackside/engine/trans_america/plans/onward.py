"""The orders that carry a stopped plan on."""

from collections.abc import Sequence
from typing import NamedTuple

from trackside.engine.trans_america.advice.ranking import ranked_hubs
from trackside.engine.trans_america.model.moves import PlaceHub
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.plans.orders import Order, after, network_of, turn_of
from trackside.engine.trans_america.plans.route import Route
from trackside.engine.trans_america.rules.legality import free_hub_site

_ALL_CITIES = "builds the cheapest route to all your cities"


class Onward(NamedTuple):
    orders: str  # as they are typed
    effect: str  # as it would follow "Going on "


def way_on(setup: Setup, view: SeatView, left: Sequence[Order], given: Sequence[Order]) -> Onward:
    """What to add to the orders that are `left` of those `given`, after a stop."""
    turn = turn_of(setup, view)
    if turn is None:
        return _other_hub(setup, view, given)
    if left and isinstance(route := left[0], Route) and route.stopped:
        goals = () if route.whole else (at for at in route.goals if at not in turn.network)
        return Onward(" ".join(["route", *goals]), "takes that way")
    if setup.hints:
        return Onward("route", _ALL_CITIES)
    network = network_of(setup, after(setup, view, left))
    city = next(at for at in setup.junctions_of(view.hand) if at not in network)
    return Onward(f"route {city}", f"builds to {setup.name_of(city)}")


def _other_hub(setup: Setup, view: SeatView, given: Sequence[Order]) -> Onward:
    if setup.hints:
        (site, _), *_ = ranked_hubs(setup, view)
    else:
        wanted = next(order.at for order in given if isinstance(order, PlaceHub))
        site = free_hub_site(setup, view.position, setup.board.neighbours[wanted])
    effect = f"places your hub at {setup.label(site)}"
    if setup.hints and len(given) > 1:
        return Onward(f"hub {site}; route", f"{effect}, then {_ALL_CITIES}")
    return Onward(f"hub {site}", effect)
