"""The `normal` computer player. It neither reads the others' moves nor plays ahead."""

from math import ceil
from random import Random

import numpy as np

from trackside.engine.trans_america.computers.beliefs import guess_blindly
from trackside.engine.trans_america.computers.colours import best_coloured
from trackside.engine.trans_america.computers.evaluation import Evaluation, Priorities
from trackside.engine.trans_america.computers.grid import grid_of
from trackside.engine.trans_america.computers.random_arrays import RandomArrays
from trackside.engine.trans_america.computers.turn_search import TurnSearch
from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.model.moves import LayTracks, Move, PlaceHub
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.legality import hub_sites
from trackside.engine.trans_america.rules.routes import Routes

_PRIORITIES = Priorities(today=1, rivals=0.6)
_RIVAL_HANDS = 12


def choose(setup: Setup, view: SeatView, chance: Random) -> Move:
    """Follows its cheapest route, first where a hand drawn at random would gain least by it."""
    if view.seat not in view.position.hubs:
        return PlaceHub(_central_city(setup, view))
    guesses = guess_blindly(
        setup, view, ceil(_RIVAL_HANDS / len(view.rivals)), RandomArrays(chance)
    )
    no_futures = np.empty((0, len(grid_of(setup.board).lines)), dtype=np.uint8)
    outlook = Evaluation(setup, view, _PRIORITIES, guesses.hands, no_futures)
    plans = TurnSearch(outlook).plans()
    plan = next((plan for plan in plans if not plan.to_go), plans[0])
    return LayTracks(best_coloured(outlook, [plan]).tracks)


def _central_city(setup: Setup, view: SeatView) -> Junction:
    """The most central own city; or junction, if the box rules leave none of them free."""
    routes = Routes(setup.board, view.position.rails, view.seat)
    cities, sites = setup.junctions_of(view.hand), hub_sites(setup, view.position)
    free = [city for city in cities if city in sites] or sites
    return min(free, key=lambda site: sum(routes.distance(site, city) for city in cities))
