"""`Adviser`: one seat's view, with the cached searches that suggestions and computers share."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from math import ceil, inf

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.action_values import ActionValues
from trackside.engine.tramways.advice.payments import Payments
from trackside.engine.tramways.advice.router import Origin, Router, origins
from trackside.engine.tramways.advice.trip_search import TripSearch
from trackside.engine.tramways.advice.valuation import Valuation
from trackside.engine.tramways.advice.weights import TUNED, Weights, fit_for
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import MONEY, CardId
from trackside.engine.tramways.model.moves import Administer, Deed, Move, Payment
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Cards, Position, SeatView
from trackside.engine.tramways.rules.need import Need
from trackside.engine.tramways.rules.outcomes import outcome_of
from trackside.engine.tramways.rules.perform import cards_to_lose, need_of, takes_void
from trackside.engine.user_action import Phrase, UserAction

_SEE_THE_DRAFT = Phrase("Press {} to see what is possible now.", UserAction.DRAFT)


@dataclass
class Adviser:
    board: Board
    view: SeatView
    weights: Weights = TUNED  # which stands for those tuned for the board's edition

    def __post_init__(self) -> None:
        if self.weights is TUNED:
            self.weights = fit_for(self.board).tuned

    @property
    def position(self) -> Position:
        return self.view.position

    def key(self) -> tuple[object, ...]:
        """All that its advice depends on, as a cache's key."""
        view = self.view
        return self.board, self.weights, repr(view.position), view.seat, view.hand, view.deck

    @cached_property
    def worth(self) -> Valuation:
        return Valuation(self.board, self.view, self.weights)

    @cached_property
    def gains(self) -> ActionValues:
        return ActionValues(self.worth)

    @cached_property
    def purse(self) -> Payments:
        return self.purse_of(self.view.hand)

    def at(self, position: Position) -> "Adviser":
        """The same seat and hand on a changed board. It shares the payments that were found."""
        other = replace(self, view=replace(self.view, position=position))
        other.purse = self.purse
        return other

    def purse_of(self, cards: Cards) -> Payments:
        return Payments([self.board.cards[card] for card in cards], self.worth)

    @cached_property
    def router(self) -> Router:
        return Router(self.board, self.position, self.view.seat)

    @cached_property
    def origins(self) -> list[Origin]:
        return origins(self.board, self.position, self.view.seat)

    def origins_named(self, name: str) -> list[Origin]:
        named = [origin for origin in self.origins if origin.name == name]
        return named or [o for o in self.origins if o.link and name in o.link.path[-2:]]

    @cached_property
    def journeys(self) -> TripSearch:
        return TripSearch(self.board, self.position)

    @property
    def steps(self) -> int:
        """The work that its searches have done; see `budget.py`."""
        return self.router.steps + self.journeys.steps

    def value(self, deed: Deed, need: Need) -> float:
        """What an action is worth with its cheapest payment."""
        price = self.purse.cheapest(need)
        return -inf if price is None else self.gains.action(deed, price.stress) - price.burden

    def losses(self, deed: Deed, payment: Payment, chosen: Cards = ()) -> Iterator[Cards]:
        """Each set of cards that a move could force out of the hand, the weakest first.

        Cards that are `chosen` go before any other.
        """
        board, view = self.board, self.view
        gone = Move(deed, payment, chosen).cards_gone
        others: list[CardId] = [card for card in view.hand if card not in gone]
        owed = cards_to_lose(board, view, deed, payment)
        chosen = chosen[:owed]
        more = min(len(others), owed - len(chosen))
        if not (more and takes_void(board, deed) and board.rules.discard_consequences):
            weakest = sorted(others, key=self.worth.card) if more else []
            return ((*chosen, *rest) for rest in combinations(weakest, more))
        return (
            (first, *rest)
            for first in sorted(
                others, key=lambda c: (self.worth.discard_penalty(c), self.worth.card(c))
            )
            for rest in combinations(
                sorted({*others} - {first}, key=lambda card: (self.worth.card(card), card)),
                cards_to_lose(board, view, deed, payment, (first,)) - 1,
            )
        )

    def move(self, deed: Deed, payment: Payment) -> Move:
        """The whole move. Consequences take the cards to be discarded first, then the weakest."""
        lost: Cards = ()
        if isinstance(deed, Administer):
            for_playing = cards_to_lose(self.board, self.view, replace(deed, discards=()), payment)
            lost = self._lost_among(deed.discards, for_playing)
            deed = replace(deed, discards=tuple(c for c in deed.discards if c not in lost))
        return Move(deed, payment, next(self.losses(deed, payment, lost)))

    def _lost_among(self, unwanted: Cards, for_playing: int) -> Cards:
        """The unwanted cards that consequences can take: such a card costs nothing to discard."""
        if not self.board.rules.discard_consequences:
            return unwanted[:for_playing]
        takers = [card for card in unwanted if self.board.cards[card].consequence == "discard"]
        rest = sorted({*unwanted} - {*takers}, key=lambda c: (-self.worth.discard_penalty(c), c))
        # Set off as many takers as have an unwanted card to take, but enough to lose the others.
        fitting = min(len(takers), (len(unwanted) - for_playing) // 2)
        set_off = max(0, fitting, ceil((len(takers) - for_playing) / 2))
        return (*takers[set_off:], *rest)[: for_playing + set_off]

    def payments(
        self, deed: Deed, every: bool = False, among: Cards | None = None
    ) -> list[Payment]:
        """The legal payments, the least stress first. With none, it refuses, naming the lack."""
        need = need_of(self.board, self.view, deed)
        purse = self.purse if among is None else self.purse_of(among)
        whose = "Your hand lacks" if among is None else "Those cards lack"
        refusal = Refusal(Rule.MISSING_ICON, f"{whose} {purse.lacks(need)}.", _SEE_THE_DRAFT)
        # What else a payment brings, a debt or a refusal, depends only on its fees and its money.
        extra_stress: dict[tuple[int, int], int | None] = {}
        ranked = []
        for price in purse.prices(need, every):
            money = sum(icon.value for _, icon in price.slots if icon.kind == MONEY)
            if (price.fees, money) not in extra_stress:
                try:
                    turn = outcome_of(self.board, self.view, self.move(deed, price.payment))
                    extra_stress[price.fees, money] = turn.stress_taken - price.stress
                except Refusal as why_not:
                    refusal = why_not if not extra_stress else refusal
                    extra_stress[price.fees, money] = None
            if (extra := extra_stress[price.fees, money]) is not None:
                ranked.append((price.stress + extra, price))
        if not ranked:
            raise refusal
        return [price.payment for _, price in sorted(ranked)]

    def can_pay(self, deed: Deed) -> bool:
        try:
            self.payments(deed)
        except Refusal:
            return False
        return True
