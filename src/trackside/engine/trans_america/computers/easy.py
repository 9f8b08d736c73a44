"""The `easy` computer player. It is the baseline for all others, so its play never changes."""

from random import Random

from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.model.moves import Move, PlaceHub, Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.rules.legality import Turn, hub_sites
from trackside.engine.trans_america.rules.routes import Routes


def choose(setup: Setup, view: SeatView, chance: Random) -> Move:
    """Puts its hub on one of its cities, then builds toward its nearest unjoined city."""
    cities = setup.junctions_of(view.hand)
    if view.seat not in view.position.hubs:
        return PlaceHub(_pick_hub(setup, view, cities, chance))
    turn = Turn.of(setup, view.position, view.seat)
    while turn.allowance and (steps := _steps_toward_nearest(turn, cities)):
        turn = turn.lay(steps[int(chance.random() * len(steps))])
    return turn.move


def _pick_hub(
    setup: Setup, view: SeatView, cities: tuple[Junction, ...], chance: Random
) -> Junction:
    # With the box rules all its cities may be taken; then it settles next to one.
    routes = Routes(setup.board, view.position.rails, view.seat)
    sites = hub_sites(setup, view.position)
    nearest = [city for city in cities if city in sites] or [
        min(sites, key=lambda site: min(routes.distance(site, city) for city in cities))
    ]
    # Of `Random`'s methods, Python keeps only `random` the same from version to version.
    return nearest[int(chance.random() * len(nearest))]


def _steps_toward_nearest(turn: Turn, cities: tuple[Junction, ...]) -> list[Track]:
    """The tracks that this turn still allows and that lie on a cheapest way there."""
    board, routes = turn.setup.board, turn.routes
    unjoined = [city for city in cities if city not in turn.network]
    if not unjoined:
        return []
    to_goal = routes.distances_from(min(unjoined, key=routes.distances_from(turn.hub).__getitem__))
    to_go = to_goal[turn.hub]
    closer = (track for track in turn.options() if to_goal[track.end] < to_go)
    return [track for track in closer if board.costs[track.line] + to_goal[track.end] == to_go]
