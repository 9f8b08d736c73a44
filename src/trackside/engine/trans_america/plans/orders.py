"""Reading orders, and the board as it would be once some of them were carried out."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.model.moves import LayTracks, Move, PlaceHub, Track
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.notation.parser import (
    direction_in,
    parse,
    split_at_places,
    tokens_of,
)
from trackside.engine.trans_america.notation.reader import (
    BLACK,
    COLOUR_WORDS,
    COLOURED,
    FILLERS,
    PASSES,
    TOWARD,
    WORDS,
    read_items,
)
from trackside.engine.trans_america.plans import route as routing
from trackside.engine.trans_america.plans.route import Route
from trackside.engine.trans_america.rules.legality import Rule, Turn, check_move, free_hub_site
from trackside.engine.typed_moves import COURTESIES, in_travel_order

Order = PlaceHub | LayTracks | Route

MAX_GOALS = 7  # the cheapest network takes three times as long to find with each one more
_BEFORE_ROUTE = FILLERS | TOWARD | {"route"}
_EVERYWHERE = frozenset(("all", "cities", "everything", "everywhere"))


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
    """The seat's building turn, or None until it has a hub."""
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


def before_next(plan: Iterable[Order]) -> list[Order]:
    """The orders that the next one would follow. It takes the place of a route that has stopped."""
    return list(takewhile(lambda order: not (isinstance(order, Route) and order.stopped), plan))


def tracks_of(turn: Turn, order: LayTracks | Route) -> tuple[Track, ...]:
    """The tracks that an order has yet to lay."""
    if isinstance(order, Route):
        return tuple(Track(*each) for each in order.left(turn))
    return tuple(track for track in order.tracks if track.line not in turn.rails.owners)


def legal_move(setup: Setup, view: SeatView, move: Move) -> Move:
    """Checks a planned move, trying its tracks in either order: the network may have grown."""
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


def route_words(tokens: list[str]) -> list[str] | None:
    """What follows `route`, or a phrase such as `build to`; None if no route begins so."""
    lead = list(takewhile(_BEFORE_ROUTE.__contains__, tokens))
    if "route" in lead:
        return tokens[lead.index("route") + 1 :]
    if "hub" in tokens:
        return None
    verbs = [at for at, word in enumerate(lead) if word in ("connect", "join", "from", "between")]
    if direction_in(split_at_places(lead)[1][0]) == "to":
        verbs = [at for at, word in enumerate(lead) if word in TOWARD]
    return tokens[verbs[-1] + 1 :] if verbs else None


def read_stops(setup: Setup, view: SeatView, typed: str) -> list[Junction] | None:
    """The places that a route leads to, or None if the order is no route."""
    tokens = tokens_of(typed)
    rest = route_words(tokens)
    if rest is None:
        return None

    def remedy() -> str:
        return f"Name cities or junctions, as in `{_example_route(setup, view)}`."

    items = read_items(setup, rest, remedy, WORDS | _EVERYWHERE)
    places, joints = split_at_places(items)
    named = list(zip(map(direction_in, joints), places, strict=False))
    if network_of(setup, view).isdisjoint(places[:1]):
        named.insert(0, ("", ""))  # the network is the start, in `route Dallas via Helena`
    stops = [stop for stop in in_travel_order(named) if stop]
    words = {*items, *tokens[: len(tokens) - len(rest)]}
    coloured = COLOURED in words or not COLOUR_WORDS.isdisjoint(words)
    if "route" not in tokens and (
        coloured
        or not _leads_from_network(setup, view, stops, words)
        or (len(stops) > 1 and _is_one_move(setup, view, typed))
    ):
        return None
    if coloured:
        why = "A route lays only black track."
        raise Refusal(Rule.UNREADABLE, why, "Plan a coloured track as a move of its own.")
    everywhere = not _EVERYWHERE.isdisjoint(words) or COURTESIES.union(("to", "my")) >= {*items}
    if words & {"hub", *PASSES} or everywhere == bool(stops):
        why = "A route is a list of cities or junctions."
        raise Refusal(Rule.UNREADABLE, why, "Put `;` between it and any other order.")
    return stops


def _leads_from_network(
    setup: Setup, view: SeatView, stops: list[Junction], words: set[str]
) -> bool:
    """Whether a route would do what the words ask. It is no line `from` anywhere else."""
    if not stops:
        return not _EVERYWHERE.isdisjoint(words)
    if len(stops) == 1:
        return words.isdisjoint(("from", "between"))
    starts_right = words & {"connect", "join"} or stops[0] in network_of(setup, view)
    return bool(starts_right) and BLACK not in words


def _is_one_move(setup: Setup, view: SeatView, typed: str) -> bool:
    try:
        move = parse(setup, view, typed)
    except Refusal as refusal:
        return refusal.rule == Rule.AMBIGUOUS
    return isinstance(move, LayTracks) and all(k.line in setup.board.costs for k in move.tracks)


def goals_of(setup: Setup, view: SeatView, stops: list[Junction]) -> tuple[Junction, ...]:
    cities = setup.junctions_of(view.hand)
    if not stops:
        return cities
    goals = tuple(dict.fromkeys(routing.goals_among(setup.board, stops, cities)))
    if len(goals) > MAX_GOALS:
        why = f"A route has at most {MAX_GOALS} stops that are not side by side."
        raise Refusal("too-many-stops", why, "Split it into two routes.")
    return goals


def plan_route(setup: Setup, view: SeatView, stops: list[Junction]) -> Route:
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
