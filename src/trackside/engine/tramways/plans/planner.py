"""Tramways behind the `Planner` protocol."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from trackside.engine.draft import Choice
from trackside.engine.orders import BasePlanner
from trackside.engine.plan import MAX_ORDERS, Orders, Outcome, Outline, PlanMenus
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.game import Tramways
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.state import SeatView
from trackside.engine.tramways.model.writing import write
from trackside.engine.tramways.notation.reader import Reader
from trackside.engine.tramways.notation.verbs import read_opening
from trackside.engine.tramways.plans import checks, simulation, text
from trackside.engine.tramways.plans.menus import plan_menus
from trackside.engine.tramways.plans.offers import offers
from trackside.engine.tramways.plans.orders import (
    Order,
    Stage,
    read_order,
    read_stored,
    write_order,
    write_stored,
)
from trackside.engine.tramways.plans.stops import stop
from trackside.engine.tramways.rules.perform import check_running, view_after

_TITLES = {
    Stage.DRAFT: "Draft",
    Stage.BOOKS: "Ticket Books",
    Stage.AUCTION: "Auction",
    Stage.PICKS: "Card",
    Stage.ACTIONS: "Action",
    Stage.ADMINISTRATION: "Administration",
}


def _extends(view: SeatView, new: Order, old: Order) -> bool:
    left = [card for card in old.cards if card in view.position.offer]
    return left == new.cards[: len(left)]


class TramwaysPlanner(BasePlanner[SeatView]):
    hint = (
        "`bid up to 4` outbids the highest by $1 each turn, and passes if that is over $4.\n"
        "`pick 7 or 12 or 3` takes the first of those cards that is still there.\n"
        "Any move of this round waits for its phase, as `take money` or `admin auto` does. "
        "An action that has become dearer asks you first. "
        "Put `;` between orders."
    )

    def __init__(self, rules: Tramways) -> None:
        self._board = rules.board

    def _read(self, view: SeatView, orders: Orders) -> list[Order]:
        return [read_stored(self._board, view, order) for order in orders]

    def _written(self, plan: Iterable[Order]) -> Orders:
        return tuple(write_stored(self._board, order) for order in plan)

    def _stage(self, view: SeatView, order: Order) -> Stage:
        return order.stage(self._board, view.position)

    def _to_come(self, view: SeatView, plan: Iterable[Order]) -> list[Order]:
        return [order for order in plan if simulation.turns_left(view, self._stage(view, order))]

    def _subject(self, view: SeatView, order: Order) -> Stage | None:
        stage = self._stage(view, order)
        if stage is Stage.AUCTION:
            return stage if order.ends_bidding else None
        return None if stage in (Stage.DRAFT, Stage.ACTIONS) else stage

    def subject(self, view: SeatView, typed: str) -> Stage | None:
        return self._subject(view, read_order(self._board, view, typed))

    def begins_order(self, view: SeatView, before: str, after: str) -> bool:
        """Whether `after` is an order of its own, unlike in `trip marais 7, take cash`."""

        def reads(typed: str) -> bool:
            with suppress(Refusal):
                return bool(read_order(self._board, view, typed))
            return False

        _, verb = read_opening(Reader(self._board, after))
        return bool(verb) and reads(before) and not reads(f"{before} {after}")

    def add(self, view: SeatView, orders: Orders, typed: str) -> Orders:
        """Adds orders, and then fixes their costs, as each bears on how the others are paid."""
        plan = self._read(view, super().add(view, orders, typed))
        return self._written(simulation.priced(self._board, view, plan))

    def add_one(self, view: SeatView, orders: Orders, typed: str) -> Orders:
        check_running(view)
        (new,) = self._read(view, self._written([read_order(self._board, view, typed)]))
        stage = self._stage(view, new)
        plan = self._to_come(view, self._read(view, orders))
        alike = [order for order in plan if self._stage(view, order) == stage]
        checks.check_room(view, stage, len(alike))
        if (subject := self._subject(view, new)) is not None:
            plan = [old for old in plan if self._subject(view, old) != subject]
        if stage is Stage.DRAFT:  # a longer ranking takes the place of its own beginning
            plan = [old for old in plan if old not in alike or not _extends(view, new, old)]
        plan.append(new)
        plan.sort(key=lambda order: (self._stage(view, order), order.ends_bidding))
        before = plan[: next(at for at, order in enumerate(plan) if order is new)]
        checks.check_possible(self._board, view, before, new)
        return self._written(plan)

    def offers(self, view: SeatView, orders: Orders, typed: str) -> Iterable[Choice]:
        def accepts(order: str) -> bool:
            try:
                return bool(self._add_within_limit(view, orders, order))
            except Refusal:
                return False

        plan = self._to_come(view, self._read(view, orders))
        return offers(self._board, view, plan, typed, accepts)

    def menus(self, view: SeatView, orders: Orders) -> PlanMenus:
        if len(plan := self._to_come(view, self._read(view, orders))) >= MAX_ORDERS:
            return PlanMenus()
        return plan_menus(self._board, view, plan)

    def outline(self, view: SeatView, orders: Orders) -> Outline:
        plan, lines, ahead = self._read(view, orders), [], view
        for done, order in enumerate(plan, 1):
            note, ahead = self._forecast(ahead, order, self._to_come(view, plan[done:]))
            title = _TITLES[self._stage(view, order)]
            lines.append(f"{title}: `{write_order(self._board, order)}`. {note}".strip())
        return Outline(tuple(lines))

    def _forecast(
        self, view: SeatView, order: Order, later: Sequence[Order]
    ) -> tuple[str, SeatView]:
        stage = self._stage(view, order)
        if not simulation.turns_left(view, stage):
            return "Its time has passed.", view
        if stage is Stage.BOOKS and Stage.of(view.position) is Stage.DRAFT:
            return "The Books are not open yet.", view
        try:
            move, after = simulation.simulate(self._board, view, order, later)
        except Refusal as refusal:
            return f"As things stand it would stop the plan. {refusal.why}", view
        if order.up_to and isinstance(order.wish.aim, moves.Bid):
            return text.tell_limit(self._board, view, order.wish.aim.amount), after
        if stage.phase.picking:
            several = stage is Stage.DRAFT and order.fallbacks
            each = "For each of your picks, the first that is left." * bool(several)
            return f"{each} {text.tell_gone(view, order)}".strip(), after
        return text.tell_forecast(
            self._board, simulation.at_next_turn(self._board, view, stage), move
        ), after

    def follow(self, view: SeatView, orders: Orders) -> Outcome:
        board, now = self._board, Stage.of(view.position)
        plan = self._to_come(view, self._read(view, orders))
        if not plan or self._stage(view, plan[0]) != now:
            return Outcome(self._written(plan))
        order, *rest = plan
        try:
            move = simulation.move_for(board, view, order, rest)
        except Refusal as refusal:
            if now is Stage.DRAFT and rest and self._stage(view, rest[0]) is now:
                return self.follow(view, self._written(rest))
            return stop(board, view, order, rest, refusal)
        after = view_after(board, view, move)
        again = self._to_come(after, [*self._left_of(after, order), *rest])
        return Outcome(self._written(again), write(board, move))

    def _left_of(self, after: SeatView, order: Order) -> list[Order]:
        """What stays of a played order: a highest bid, or the rest of a draft's ranking."""
        if order.up_to:
            return [order]
        if self._stage(after, order) is Stage.DRAFT:
            left = [moves.Pick(card) for card in order.cards if card in after.position.offer]
            return [order.with_ranking(*left)] if left else []
        return []
