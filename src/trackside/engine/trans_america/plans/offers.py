"""Orders to offer a player, also as completions of what they have typed so far."""

from collections.abc import Iterator, Sequence
from itertools import chain

from trackside.engine.draft import Choice
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.notation.parser import tokens_of
from trackside.engine.trans_america.notation.suggest import suggest
from trackside.engine.trans_america.plans.orders import (
    Order,
    after,
    plan_route,
    read_stops,
    route_words,
    turn_of,
)
from trackside.engine.trans_america.plans.route import Route, least_points, points, with_built
from trackside.engine.trans_america.plans.text import replanning_order
from trackside.engine.trans_america.rules.legality import Turn
from trackside.engine.words import counted, key_of

_BEST_HUBS = 5
_BARE_HUBS_BESIDE_ROUTES = 2


def offers(setup: Setup, view: SeatView, plan: Sequence[Order], typed: str) -> Iterator[Choice]:
    tokens = tokens_of(typed)
    for place, order in enumerate(plan):
        if isinstance(order, Route):
            yield from _way_on(turn_of(setup, after(setup, view, plan[:place])), order, typed)
            if order.stopped:
                plan = plan[:place]  # the next order takes its place
                break
    view = after(setup, view, plan)
    turn = turn_of(setup, view)
    said_route = not tokens or "route".startswith(tokens[0])
    stops = tokens[1:] if said_route else route_words(tokens)
    begins_route = stops is not None
    if turn is None:
        hubs = suggest(setup, view, "" if begins_route else typed)
        for hub in hubs[: _BEST_HUBS * setup.hints]:
            yield Choice("", f"{hub.text}; route", f"{hub.detail}; then to all your cities")
        if begins_route:  # any other hub is offered once its name is begun
            hubs = hubs[: _BARE_HUBS_BESIDE_ROUTES if setup.hints else _BEST_HUBS]
        yield from hubs
    elif not turn.network.issuperset(setup.junctions_of(view.hand)):
        routes = () if stops is None else _routes(turn, view, stops)
        tracks = suggest(setup, view, typed)
        yield from chain(routes, tracks) if said_route else chain(tracks, routes)


def _way_on(turn: Turn | None, route: Route, typed: str) -> Iterator[Choice]:
    if turn and not route.arrived(turn) and (route.stopped or route.is_outdated(turn)):
        text = replanning_order(turn, route)
        if key_of(text).startswith(key_of(typed)):
            yield _offer(text, "go on by the cheapest way", least_points(turn, route.goals))


def _offer(text: str, what: str, cost: int | None) -> Choice:
    notes = [what, "" if cost is None else counted(cost, "point")]
    return Choice(text, text, ", ".join(filter(None, notes)))


def _routes(turn: Turn, view: SeatView, tokens: list[str]) -> Iterator[Choice]:
    """The stops that are typed in full, and after them each city that the rest could begin."""
    setup, mine = turn.setup, turn.setup.junctions_of(view.hand)
    if setup.hints and not tokens:
        yield _offer("route", "to all your cities", least_points(turn, mine))
    for cut in range(len(tokens), max(-1, len(tokens) - 4), -1):
        try:
            stops = read_stops(setup, view, " ".join(["route", *tokens[:cut]])) or []
            lines = plan_route(setup, view, stops).lines if stops else ()
        except Refusal:
            continue
        so_far = " ".join(["route", *(setup.name_of(at) for at in stops)])
        cost = points(turn, lines)
        if stops and cut == len(tokens):
            yield _offer(so_far, "", cost if setup.hints else None)
        elif tokens and cut == len(tokens) and setup.hints:
            yield _offer("route", "to all your cities", least_points(turn, mine))
        onward = with_built(turn, lines).routes.distances_from(turn.hub)
        begun = key_of("".join(tokens[cut:]))
        cities = [city for city in setup.cities.values() if tokens or city.at in mine]
        cities.sort(key=lambda city: (city.at not in mine, onward[city.at] * setup.hints))
        for city in cities:
            names = map(key_of, setup.city_names.spellings(city))
            if onward[city.at] and any(name.startswith(begun) for name in names):
                total = cost + onward[city.at] if setup.hints else None
                yield _offer(f"{so_far} {city.name}", "your city" * (city.at in mine), total)
