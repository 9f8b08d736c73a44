"""Reading orders, and the board as it would be once some of them were carried out."""

from collections.abc import Iterable
from dataclasses import replace

from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.lattice import Junction
from trackside.engine.trans_america.legality import Rule, Turn, check_move, free_hub_site
from trackside.engine.trans_america.moves import LayTracks, Move, PlaceHub, Track
from trackside.engine.trans_america.notation import (
    COLOURED,
    LINKS,
    how_to_write,
    parse,
    read_places,
    tokens_of,
)
from trackside.engine.trans_america.plans import route as routing
from trackside.engine.trans_america.plans.route import Route
from trackside.engine.trans_america.setup import Setup
from trackside.engine.trans_america.state import SeatView

Order = PlaceHub | LayTracks | Route

MOST_GOALS = 7  # the cheapest network takes three times as long to find with each one more
_ROUTE_FILLERS = frozenset(("via", "through", "toward", "towards"))
_EVERYWHERE = frozenset(("to", "all", "my", "cities"))


def read_stored(order: str) -> Order:
    if "route" in order:
        return Route.read(order)
    if order.startswith("hub"):
        return PlaceHub(order.split()[1])
    ends = ((each.replace(COLOURED, "-").split("-"), COLOURED in each) for each in order.split())
    return LayTracks(tuple(Track(start, end, coloured) for (start, end), coloured in ends))


def at_own_turn(view: SeatView) -> SeatView:
    """The seat's next turn, if the others did nothing."""
    position = view.position
    waits = (view.seat - position.seat_of(len(position.moves))) % len(position.scores)
    return _plus(view, *[LayTracks(())] * waits)


def _plus(view: SeatView, *moves: Move) -> SeatView:
    return replace(view, position=replace(view.position, moves=(*view.position.moves, *moves)))


def turn_of(setup: Setup, view: SeatView) -> Turn | None:
    """None until the seat has a hub."""
    return Turn.of(setup, view.position, view.seat) if view.seat in view.position.hubs else None


def network_of(setup: Setup, view: SeatView) -> set[Junction]:
    return turn.network if (turn := turn_of(setup, view)) else set()


def _example_route(setup: Setup, view: SeatView) -> str:
    network = network_of(setup, view)
    unjoined = (name for name in view.hand if setup.cities[name].at not in network)
    return f"route {next(unjoined, view.hand[0])}"


def after(setup: Setup, view: SeatView, orders: Iterable[Order]) -> SeatView:
    """The seat's turn after these orders, if the others did nothing."""
    view = at_own_turn(view)
    for order in orders:
        turn = turn_of(setup, view)
        if isinstance(order, PlaceHub):
            view = view if turn else at_own_turn(_plus(view, order))
        elif turn:
            view = at_own_turn(_plus(view, LayTracks(tracks_of(turn, order))))
    return view


def tracks_of(turn: Turn, order: LayTracks | Route) -> tuple[Track, ...]:
    """What it has yet to lay."""
    if isinstance(order, Route):
        return tuple(Track(*each) for each in order.left(turn))
    return tuple(track for track in order.tracks if track.line not in turn.rails.owners)


def legal_move(setup: Setup, view: SeatView, move: Move) -> Move:
    """Its tracks may come in either order, as the network may have reached the far end first."""
    try:
        return check_move(setup, view.position, view.seat, move)
    except Refusal as refusal:
        if refusal.rule != Rule.NOT_JOINED_TO_HUB or not isinstance(move, LayTracks):
            raise
        try:
            return check_move(setup, view.position, view.seat, LayTracks(move.tracks[::-1]))
        except Refusal:
            raise refusal from None


def read_move(setup: Setup, view: SeatView, typed: str) -> Move:
    """A move that is legal in this view, or would be once others' track had joined it on."""
    move = parse(setup, view, typed)
    try:
        return legal_move(setup, view, move)
    except Refusal as refusal:
        if refusal.rule != Rule.NOT_JOINED_TO_HUB or not isinstance(move, LayTracks):
            raise
    turn = Turn.of(setup, view.position, view.seat)
    for track in move.tracks:
        turn = replace(turn, hub=track.start).lay(track)
    return move


def read_stops(setup: Setup, view: SeatView, typed: str) -> list[Junction] | None:
    """The places after `route`, or None if the order is no route."""
    first, *tokens = tokens_of(typed) or [""]
    if first != "route":
        return None
    if _EVERYWHERE.issuperset(tokens):
        return []
    try:
        items = read_places(setup, view, [word for word in tokens if word not in _ROUTE_FILLERS])
    except Refusal as refusal:
        how = f"Name cities or junctions, as in `{_example_route(setup, view)}`."
        remedy = refusal.remedy.replace(how_to_write(setup, view), how)
        raise Refusal(refusal.rule, refusal.why, remedy) from None
    if COLOURED in items:
        why = "A route lays only black track."
        raise Refusal(Rule.UNREADABLE, why, "Plan a coloured track as a move of its own.")
    stops = [item for item in items if item not in LINKS]
    if not stops or "hub" in stops or "pass" in stops:
        why = "A route is a list of cities or junctions."
        raise Refusal(Rule.UNREADABLE, why, "Put `;` between it and any other order.")
    return stops


def goals_of(setup: Setup, view: SeatView, stops: list[Junction]) -> tuple[Junction, ...]:
    cities = setup.junctions_of(view.hand)
    if not stops:
        return cities
    goals = tuple(dict.fromkeys(routing.goals_among(setup.board, stops, cities)))
    if len(goals) > MOST_GOALS:
        why = f"A route has at most {MOST_GOALS} stops that are not side by side."
        raise Refusal("too-many-stops", why, "Split it into two routes.")
    return goals


def plot(setup: Setup, view: SeatView, stops: list[Junction]) -> Route:
    """The route through these stops, or with none, to all the seat's cities."""
    if not stops and not setup.hints:
        why = "This table plays without hints, so I do not work out your cheapest network."
        raise Refusal("no-hints", why, f"Name where to go, as in `{_example_route(setup, view)}`.")
    goals, turn = goals_of(setup, view, stops), turn_of(setup, view)
    if turn is None:
        why = "A route starts from your hub, and you have none yet."
        hub = free_hub_site(setup, view.position, setup.junctions_of(view.hand))
        example = f"hub {hub}" + "; route" * setup.hints
        raise Refusal(Rule.HUB_FIRST, why, f"Plan it first, as in `{example}`.")
    if turn.network.issuperset(goals):
        why = "Your network gets there already, or will with the orders that you have given."
        raise Refusal("already-joined", why, "Name another place, or cancel an order.")
    if not stops:
        return routing.route_to_all(turn, goals)
    return routing.route_through(turn, stops, tuple(at for at in goals if at not in turn.network))
