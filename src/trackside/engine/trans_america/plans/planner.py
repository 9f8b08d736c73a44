"""Trans America behind the `Planner` protocol."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from trackside.engine.draft import Choice, Draft, Place
from trackside.engine.orders import BasePlanner
from trackside.engine.plan import Orders, Outcome, Outline, PlanMenus
from trackside.engine.refusal import Refusal, game_over
from trackside.engine.trans_america.game import TransAmerica
from trackside.engine.trans_america.menus.draft_text import plan_draft
from trackside.engine.trans_america.model.lattice import Junction
from trackside.engine.trans_america.model.moves import Move, PlaceHub
from trackside.engine.trans_america.model.state import SeatView
from trackside.engine.trans_america.notation.parser import tokens_of
from trackside.engine.trans_america.notation.reader import FILLERS
from trackside.engine.trans_america.plans import board_steps, text
from trackside.engine.trans_america.plans import orders as reading
from trackside.engine.trans_america.plans.following import advance, is_stuck
from trackside.engine.trans_america.plans.menus import plan_menus
from trackside.engine.trans_america.plans.offers import offers
from trackside.engine.trans_america.plans.onward import Onward, way_on
from trackside.engine.trans_america.plans.orders import Order, after, turn_of
from trackside.engine.trans_america.plans.outline import outline_of
from trackside.engine.trans_america.plans.route import Route, route_to_all
from trackside.engine.trans_america.rules.legality import Rule, Turn

_MAX_ONWARD_STEPS = 2


def _read(orders: Orders) -> list[Order]:
    return [reading.read_stored(order) for order in orders]


def _written(plan: Iterable[Order]) -> Orders:
    return tuple(map(str, plan))


class TransAmericaPlanner(BasePlanner[SeatView]):
    def __init__(self, rules: TransAmerica) -> None:
        self._setup = rules.setup
        self.hint = (
            "`route` builds the cheapest network to all your cities, turn by turn.\n"
            * self._setup.hints
            + "`route CITY` builds to one place, and `route CITY CITY` to several in turn. "
            "Such a route asks you before it changes its way.\n"
            "`hub E9` or `E9-E8 E8-E7` is one move. Put `;` between orders."
        )

    def add_one(self, view: SeatView, orders: Orders, typed: str) -> Orders:
        if view.position.to_move is None:
            raise game_over(Rule.GAME_OVER)
        setup, plan = self._setup, _read(orders)
        stops = reading.read_stops(setup, view, typed)
        goals = None if stops is None else reading.goals_of(setup, view, stops)
        turn, joined = turn_of(setup, view), reading.network_of(setup, view)
        at = next(
            (at for at, old in enumerate(plan) if _is_replaced(old, goals, joined)), len(plan)
        )
        ahead = after(setup, view, plan[:at])
        if stops is not None:
            return _written([*plan[:at], reading.plan_route(setup, ahead, stops), *plan[at + 1 :]])
        if turn is None and (hub := self._hub_in(view, typed)):
            return _written([hub, *(each for each in plan if not isinstance(each, PlaceHub))])
        return _written([*plan[:at], reading.read_move(setup, ahead, typed), *plan[at + 1 :]])

    def begins_order(self, view: SeatView, before: str, after: str) -> bool:
        return "route" in tokens_of(after) and not FILLERS.issuperset(tokens_of(before))

    def subject(self, view: SeatView, typed: str) -> Hashable | None:
        setup = self._setup
        if (stops := reading.read_stops(setup, view, typed)) is not None:
            return frozenset(reading.goals_of(setup, view, stops)) - reading.network_of(setup, view)
        return "hub" if turn_of(setup, view) is None and self._hub_in(view, typed) else None

    def _hub_in(self, view: SeatView, typed: str) -> Move | None:
        """The hub that a text names, or None: no other move is legal before it."""
        try:
            return reading.read_move(self._setup, reading.at_own_turn(view), typed)
        except Refusal as refusal:
            if refusal.rule == Rule.HUB_TAKEN:
                raise
            return None

    def offers(self, view: SeatView, orders: Orders, typed: str) -> Iterable[Choice]:
        over = view.position.to_move is None
        return () if over else offers(self._setup, view, _read(orders), typed)

    def menus(self, view: SeatView, orders: Orders) -> PlanMenus:
        return plan_menus(self._setup, view, _read(orders))

    def outline(self, view: SeatView, orders: Orders) -> Outline:
        plan = outline_of(self._setup, view, _read(orders))
        drawn = plan_draft(plan.hub, plan.lines) if plan.hub or plan.lines else None
        return Outline(plan.told, drawn)

    def board_draft(self, view: SeatView, orders: Orders, text: str, tapped: Place = "") -> Draft:
        def plan_with(typed: str) -> list[Order]:
            return _read(self.add(view, orders, typed))

        return board_steps.draft(self._setup, view, _read(orders), plan_with, text, tapped)

    def follow(self, view: SeatView, orders: Orders) -> Outcome:
        stop = self._follow(view, orders)
        if not stop.stopped:
            return stop
        # A way on that needs only one track would stop again, so it takes another after it.
        steps: list[Onward] = []
        plan = stop.rest
        for _ in range(_MAX_ONWARD_STEPS):
            steps.append(way_on(self._setup, view, _read(plan), _read(orders)))
            plan = self.add(view, plan, steps[-1].orders)
            if self._follow(view, plan).move:
                break
        effect = ", then ".join(step.effect for step in steps)
        onward = "; ".join(step.orders for step in steps)
        return replace(stop, stopped=f"{stop.stopped} Going on {effect}.", onward=onward)

    def _follow(self, view: SeatView, orders: Orders) -> Outcome:
        plan, turn = _read(orders), turn_of(self._setup, view)
        if turn:
            plan = [order for order in plan if not _done(turn, order)]
        if not plan or not (turn or isinstance(plan[0], PlaceHub)):
            return Outcome(_written(plan))
        first, *rest = plan
        if isinstance(first, Route):
            return _follow_route(Turn.of(self._setup, view.position, view.seat), view, first, rest)
        try:
            return Outcome(_written(rest), str(reading.legal_move(self._setup, view, first)))
        except Refusal as refusal:
            dropped = " The orders after it are cancelled too." * bool(rest)
            return Outcome((), stopped=f"I could not play `{first}`. {refusal}{dropped}")


def _is_replaced(old: Order, goals: Sequence[Junction] | None, joined: set[Junction]) -> bool:
    """Whether a new order replaces this one: a route that stopped, or has the same goals."""
    if not isinstance(old, Route):
        return False
    return old.stopped or (goals is not None and {*old.goals} - joined == {*goals} - joined)


def _done(turn: Turn, order: Order) -> bool:
    return isinstance(order, PlaceHub) or (isinstance(order, Route) and order.arrived(turn))


def _follow_route(fresh: Turn, view: SeatView, route: Route, rest: Sequence[Order]) -> Outcome:
    if route.stopped:
        return Outcome(_written([route, *rest]))
    turn, onward = progress = advance(fresh, route)
    # If it can only half fill this turn and none of the next, the player may as well come now.
    if turn.allowance and not route.arrived(turn) and is_stuck(progress):
        if not (route.whole and route.is_open(fresh)):
            plan = [replace(route, stopped=True), *rest]
            return Outcome(_written(plan), stopped=text.why_stopped(fresh, route))
        # The player asked for the cheapest network, not for these lines, so nothing is to decide.
        turn, onward = advance(fresh, route_to_all(fresh, route.goals))
    if not route.arrived(turn):
        return Outcome(_written([onward, *rest]), str(turn.move))
    later = [order for order in rest if not _done(turn, order)]
    if turn.allowance and not turn.rails.joins(view.seat, turn.setup.junctions_of(view.hand)):
        if not later:  # the player is needed next turn anyway, so this costs them no visit
            return Outcome(_written([route]), stopped=text.point_to_spare(turn, route, turn.move))
        if isinstance(later[0], Route) and not later[0].stopped:
            turn, later[0] = advance(turn, later[0])
    return Outcome(_written(each for each in later if not _done(turn, each)), str(turn.move))
