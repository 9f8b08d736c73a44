"""Tramways behind the `Planner` protocol."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from trackside.engine.draft import Choice, Draft, Place
from trackside.engine.orders import BasePlanner
from trackside.engine.plan import MAX_ORDERS, Orders, Outcome, Outline, PlanMenus
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.game import Tramways
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.state import SeatView
from trackside.engine.tramways.model.writing import write
from trackside.engine.tramways.notation.reader import Reader
from trackside.engine.tramways.notation.verbs import read_opening
from trackside.engine.tramways.plans import checks, reserves, simulation
from trackside.engine.tramways.plans.menus import plan_menus
from trackside.engine.tramways.plans.offers import offers
from trackside.engine.tramways.plans.orders import (
    Order,
    Stage,
    read_order,
    read_stored,
    write_stored,
)
from trackside.engine.tramways.plans.outline import outline_lines
from trackside.engine.tramways.plans.stops import explain_stop
from trackside.engine.tramways.plans.taps import planning_screen
from trackside.engine.tramways.rules.perform import check_running, view_after


def _extends(view: SeatView, new: Order, old: Order) -> bool:
    left = [card for card in old.cards if card in view.position.offer]
    return left == new.cards[: len(left)]


class TramwaysPlanner(BasePlanner[SeatView]):
    hint = (
        "`bid up to 4` outbids the highest by $1 each turn, and passes if that is over $4.\n"
        "`pick 7 or 12 or 3` takes the first of those cards that is still there.\n"
        "Any move of this round waits for its phase, as `take money` or `admin auto` does. "
        "An action that has become dearer asks you first, unless you hold another in reserve, "
        "as with `otherwise take money`. "
        "Put `;` between orders."
    )

    def __init__(self, rules: Tramways) -> None:
        self._board = rules.board
        if not rules.proposes:
            self.hint = self.hint.replace("admin auto", "admin keep")

    def _read(self, view: SeatView, orders: Orders) -> list[Order]:
        return [read_stored(self._board, view, order) for order in orders]

    def _written(self, plan: Iterable[Order]) -> Orders:
        return tuple(write_stored(self._board, order) for order in plan)

    def _stage(self, view: SeatView, order: Order) -> Stage:
        return order.stage(self._board, view.position)

    def _to_come(self, view: SeatView, plan: Iterable[Order]) -> list[Order]:
        return simulation.to_come(self._board, view, plan)

    def _in_order(self, view: SeatView, plan: Iterable[Order]) -> list[Order]:
        return sorted(plan, key=lambda o: (self._stage(view, o), o.ends_bidding or o.reserve))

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
        priced = list(simulation.priced(self._board, view, reserves.split(plan)[0]))
        priced += reserves.priced_reserves(self._board, view, plan)
        return self._written(self._in_order(view, priced))

    def add_one(self, view: SeatView, orders: Orders, typed: str) -> Orders:
        check_running(view)
        (new,) = self._read(view, self._written([read_order(self._board, view, typed)]))
        stage = self._stage(view, new)
        plan = self._to_come(view, self._read(view, orders))
        alike = [order for order in plan if self._stage(view, order) == stage]
        checks.check_room(view, stage, 0 if new.reserve else len(reserves.split(alike)[0]))
        if (subject := self._subject(view, new)) is not None:
            plan = [old for old in plan if self._subject(view, old) != subject]
        if stage is Stage.DRAFT:  # a longer ranking takes the place of its own beginning
            plan = [old for old in plan if old not in alike or not _extends(view, new, old)]
        plan = self._in_order(view, [*plan, new])
        before = plan[: next(at for at, order in enumerate(plan) if order is new)]
        # A reserve may take the place of any action, so it relies on none.
        before = [old for old in before if not (old.reserve or (new.reserve and old in alike))]
        checks.check_possible(self._board, view, before, new)
        return self._written(plan)

    def offers(self, view: SeatView, orders: Orders, typed: str) -> Iterable[Choice]:
        def accepts(order: str) -> bool:
            try:
                return bool(self._add_within_limit(view, orders, order))
            except Refusal:
                return False

        plan = self._to_come(view, self._read(view, orders))
        return offers(self._board, view, reserves.split(plan)[0], typed, accepts)

    def menus(self, view: SeatView, orders: Orders) -> PlanMenus:
        if len(plan := self._to_come(view, self._read(view, orders))) >= MAX_ORDERS:
            return PlanMenus()
        return plan_menus(self._board, view, plan)

    def board_draft(self, view: SeatView, orders: Orders, text: str, tapped: Place = "") -> Draft:
        check_running(view)
        plan = self._to_come(view, self._read(view, orders))
        shown = planning_screen(self._board, view, plan, text, tapped)
        return replace(shown.draft, preview=shown)

    def outline(self, view: SeatView, orders: Orders) -> Outline:
        return Outline(tuple(outline_lines(self._board, view, self._read(view, orders))))

    def follow(self, view: SeatView, orders: Orders) -> Outcome:
        board, now = self._board, Stage.of(view.position)
        plan = self._to_come(view, self._read(view, orders))
        main, held = reserves.split(plan)
        if not main or self._stage(view, main[0]) != now:
            return Outcome(self._written(plan))
        order, *rest = main
        try:
            move = simulation.move_for(board, view, order, rest)
        except Refusal as refusal:
            if now is Stage.DRAFT and rest and self._stage(view, rest[0]) is now:
                return self.follow(view, self._written(rest))
            found = now is Stage.ACTIONS and reserves.first_playable(board, view, held, rest)
            if not found:
                later = [each for each in plan if each.reserve or self._stage(view, each) != now]
                why, onward = explain_stop(board, view, order, rest, refusal)
                return Outcome(self._written(later), stopped=why, onward=onward)
            order, move = found
            held.remove(order)
        after = view_after(board, view, move)
        again = self._to_come(after, [*self._left_of(after, order), *rest, *held])
        return Outcome(self._written(self._in_order(view, again)), write(board, move))

    def _left_of(self, after: SeatView, order: Order) -> list[Order]:
        """What stays of a played order: a highest bid, or the rest of a draft's ranking."""
        if order.up_to:
            return [order]
        if self._stage(after, order) is Stage.DRAFT:
            left = [moves.Pick(card) for card in order.cards if card in after.position.offer]
            return [order.with_ranking(*left)] if left else []
        return []
