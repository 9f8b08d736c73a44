"""The orders that one tap adds to a plan."""

from collections.abc import Iterator, Sequence

from trackside.engine.draft import MAX_SUGGESTIONS, Choice, Menu
from trackside.engine.plan import MAX_ORDERS, PlanMenus
from trackside.engine.trans_america.advice.ranking import ranked_hubs
from trackside.engine.trans_america.model.board import City
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.plans.orders import Order, after, before_next, turn_of
from trackside.engine.trans_america.rules.legality import Turn, hub_sites
from trackside.engine.words import counted, key_of

_KEEP_BUILDING = "Keep building for me"


def plan_menus(setup: Setup, view: SeatView, plan: Sequence[Order]) -> PlanMenus:
    if view.position.to_move is None or len(plan) > MAX_ORDERS - 2:  # a tap may add two
        return PlanMenus()
    plan = before_next(plan)
    ahead = after(setup, view, plan)
    turn, cities = turn_of(setup, ahead), setup.junctions_of(view.hand)
    if turn is None:
        return _hub_menus(setup, ahead, bool(plan))
    if turn.network.issuperset(cities):
        return PlanMenus()
    menus = tuple(_city_menus(turn, view))
    if not setup.hints:
        return PlanMenus("I can build to a city on your turns.", menus=menus)
    prompt = "I can play your cheapest route for you."
    return PlanMenus(prompt, ((Choice(_KEEP_BUILDING, "route"),),), menus)


def _hub_menus(setup: Setup, view: SeatView, routes_wait: bool) -> PlanMenus:
    sites = hub_sites(setup, view.position)
    mine = [at for at in setup.junctions_of(view.hand) if at in sites]
    choices = tuple(Choice(setup.name_of(at), f"hub {at}", f"{at}, your city") for at in mine)
    menus = (Menu("Place my hub at…", choices),) if choices else ()
    if routes_wait or not setup.hints:
        return PlanMenus("A plan begins with your hub." * bool(menus), menus=menus)
    (hub, _), *_ = ranked_hubs(setup, view)
    prompt = f"I can build from a hub at {setup.label(hub)}."
    return PlanMenus(prompt, ((Choice(_KEEP_BUILDING, f"hub {hub}; route"),),), menus)


def _city_menus(turn: Turn, view: SeatView) -> Iterator[Menu]:
    """The cities to reach, as far as two menus hold them."""
    choices = cities_to_reach(turn, view)
    yield Menu("Build to a city…", choices[:MAX_SUGGESTIONS])
    if more := choices[MAX_SUGGESTIONS : 2 * MAX_SUGGESTIONS]:
        yield Menu(f"More cities, from {more[0].label}…", more)


def cities_to_reach(turn: Turn, view: SeatView) -> tuple[Choice, ...]:
    """A route to each city off the network: the player's own, and then the others by name."""
    setup, away = turn.setup, turn.routes.distances_from(turn.hub)

    def order(city: City) -> tuple[bool, int, str]:
        mine = city.name in view.hand
        return not mine, away[city.at] * mine * setup.hints, key_of(city.name)

    def choice(city: City) -> Choice:
        notes = [city.at, "your city" * (city.name in view.hand)]
        notes.append(counted(away[city.at], "point") * setup.hints)
        return Choice(city.name, f"route {city.at}", ", ".join(filter(None, notes)), city.at)

    return tuple(choice(c) for c in sorted(setup.cities.values(), key=order) if away[c.at])
