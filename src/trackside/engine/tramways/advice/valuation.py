"""Rough values in HP of money, stress, workers and cards. No rule depends on them.

Floats are added with `fsum`, as `sum` rounds differently from Python 3.12 on.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from math import fsum

from trackside.engine.tramways.advice.weights import Weights
from trackside.engine.tramways.model import cards
from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.cards import CardId, Icon
from trackside.engine.tramways.model.grid import distance
from trackside.engine.tramways.model.state import Phase, SeatView

_SMALL_CHANGE = 6  # dollars, for a fee, a fare or the cheapest HP
_FURTHER_ICON_DISCOUNT = 0.7  # only one icon a play is free, so each further one counts for less


@dataclass(frozen=True)
class Valuation:
    """Estimates in HP of what one seat has, or could get."""

    board: Board
    view: SeatView
    weights: Weights

    @cached_property
    def rounds_left(self) -> int:
        """The rounds after this one."""
        return self.board.numbers.rounds - self.view.position.round

    @cached_property
    def actions_left(self) -> int:
        """The seat's actions in this round after the one being chosen."""
        position = self.view.position
        if position.phase is Phase.LAST_ACTIONS:
            return min(2, position.queue.count(self.view.seat) - 1)
        return {Phase.FIRST_ACTION: 2, Phase.ADMINISTRATION: 0}.get(position.phase, 3)

    @cached_property
    def future(self) -> float:
        """How much of the game is still to come, in rounds."""
        return self.rounds_left + self.actions_left / 3

    @cached_property
    def at_round_end(self) -> "Valuation":
        """The same seat's estimates once it has taken all of this round's actions."""
        position = replace(self.view.position, phase=Phase.ADMINISTRATION)
        return replace(self, view=replace(self.view, position=position))

    @cached_property
    def _cash_values(self) -> dict[int, float]:
        return {}

    def _cash(self, amount: int) -> float:
        if amount not in self._cash_values:
            weights = self.weights
            useful = weights.cash_premium * min(amount, weights.useful_cash)
            useful += weights.small_change * min(amount, _SMALL_CHANGE)
            at_the_end = amount / self.board.numbers.money_per_hp
            self._cash_values[amount] = at_the_end + useful * min(1, self.future)
        return self._cash_values[amount]

    def money(self, gain: int) -> float:
        old = self.view.me.money
        return self._cash(max(0, old + gain)) - self._cash(old) if gain else 0

    @cached_property
    def _stress_values(self) -> list[float]:
        """What it costs to stand on each step of the track."""
        # Early on, a step may yet be calmed, or may turn out to be one of the dear ones.
        doubt = 0.12 * min(self.future, 5)
        return [
            (1 - doubt) * hp + doubt * self.weights.early_stress * step
            for step, hp in enumerate(self.board.numbers.stress_track)
        ]

    def stress(self, steps: int) -> float:
        if not steps:
            return 0
        values, now = self._stress_values, self.view.me.stress
        then = max(0, min(len(values) - 1, now + steps))
        return values[now] - values[then] - max(0, now + steps - then)

    def workers(self, gain: int) -> float:
        old, weights = self.view.me.workers, self.weights
        first = (old + gain > 0) - (old > 0)
        value = first * weights.last_worker + (gain - first) * weights.spare_worker
        return min(1, self.future) * value

    def icon(self, icon: Icon) -> float:
        if icon.kind == cards.PARCEL:
            return 0 if str(icon.value) in self.view.position.upgraded else 0.25
        weight: float = getattr(self.weights, icon.kind.replace("-", "_"))
        return weight * max(1, icon.value)

    @cached_property
    def _cards(self) -> dict[CardId, float]:
        return {}

    def card(self, card_id: CardId) -> float:
        if card_id not in self._cards:
            card, weights = self.board.cards[card_id], self.weights
            icons = sorted(map(self.icon, card.icons), reverse=True)
            value = fsum(each * _FURTHER_ICON_DISCOUNT**rank for rank, each in enumerate(icons))
            if card.consequence:
                value -= getattr(weights, f"{card.consequence}_consequence")
            self._cards[card_id] = value + weights.strip * card.strip
        return self._cards[card_id]

    def discard_penalty(self, card_id: CardId) -> float:
        """What a card's consequence costs when it is discarded by choice, or for a Void."""
        consequence = self.board.cards[card_id].consequence
        if not (consequence and self.board.rules.discard_consequences):
            return 0
        if consequence == "discard":  # before the actions, even a weak card has its Strip
            return self.weights.weak_card if self.actions_left else self.weights.discard_consequence
        fee = self.board.numbers.fee * (consequence == "fee")
        return -self.money(-fee) - self.stress(consequence == "stress" or fee > self.view.me.money)

    def discarding(self, card_id: CardId) -> float:
        """What it costs to discard a card: its worth, and any consequence."""
        return self.card(card_id) + self.discard_penalty(card_id)

    @cached_property
    def _icons_owned(self) -> Counter[str]:
        owned = (*self.view.hand, *self.view.deck, *self.view.me.discards)
        return Counter(icon.kind for card in owned for icon in self.board.cards[card].icons)

    def new_card(self, card_id: CardId) -> float:
        card, weights = self.board.cards[card_id], self.weights
        value = self.card(card_id) - weights.weak_card
        value -= weights.glut * sum(
            self._icons_owned[icon.kind] for icon in card.icons if icon.kind != cards.PARCEL
        )
        if card.kind == "parcel":
            value += self.parcel(str(card_id))
        return value * min(self.future, 4) * weights.new_card

    def parcel(self, site: SiteId) -> float:
        sites, weights = self.board.sites, self.weights
        gaps = (
            min(distance(a, b) for a in sites[site].spaces for b in sites[other].spaces) - 1
            for other in self.view.position.buildings
        )
        near = fsum(weights.parcel_by_building / gap for gap in gaps if 0 < gap <= 3)
        size = weights.parcel_space * (self.board.capacity(site) - 1)
        return weights.parcel_by_river * (site in self.board.river) + near + size
