"""Finding the cards that can pay for a deed, and ranking them by stress and other costs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, islice, product
from typing import NamedTuple

from trackside.engine.tramways.advice.valuation import Valuation
from trackside.engine.tramways.model.cards import MONEY, RAIL, Card, CardId, Consequence, Icon
from trackside.engine.tramways.model.moves import Payment, Use
from trackside.engine.tramways.rules.need import Need, either
from trackside.engine.words import counted, listed

Slot = tuple[CardId, Icon]
_MAX_OPTIONAL_ICONS = 10  # their subsets are tried one by one
_MAX_RAIL_CHOICES = 500  # offered beside the cheapest
# For rail points and a number of fees: the least stress, the least burden, and the icons.
RailTable = dict[tuple[int, int], tuple[int, float, tuple[Slot, ...]]]


def _subsets(slots: Sequence[Slot]) -> Iterator[tuple[Slot, ...]]:
    return chain.from_iterable(combinations(slots, size) for size in range(len(slots) + 1))


class Price(NamedTuple):
    """A payment and what it costs. Sorting puts the least stress first."""

    stress: int  # before any fee that cannot be paid
    burden: float  # the cards spent, and their other consequences
    fees: int
    slots: tuple[Slot, ...]
    strips: tuple[CardId, ...]

    @property
    def payment(self) -> Payment:
        return tuple(
            Use(
                card,
                tuple(icon for owner, icon in self.slots if owner == card),
                card in self.strips,
            )
            for card in sorted({*(slot[0] for slot in self.slots), *self.strips})
        )


@dataclass(frozen=True)
class Payments:
    """The payments that some cards can make."""

    cards: Sequence[Card]
    worth: Valuation

    @cached_property
    def _slots(self) -> list[Slot]:
        return [(card.id, icon) for card in self.cards for icon in card.icons]

    @cached_property
    def _terms(self) -> dict[CardId, tuple[Consequence | None, float]]:
        return {card.id: (card.consequence, self._burden(card)) for card in self.cards}

    @cached_property
    def _cheapest(self) -> dict[Need, Price | None]:
        return {}

    @cached_property
    def strips(self) -> list[Card]:
        return [card for card in self.cards if card.strip]

    @cached_property
    def rail_totals(self) -> list[int]:
        totals = {0}
        for _, icon in self._slots:
            if icon.kind == RAIL:
                totals |= {total + icon.value for total in totals}
        return sorted(totals - {0})

    @property
    def money(self) -> int:
        return sum(icon.value for _, icon in self._slots if icon.kind == MONEY)

    def holds(self, *icons: Icon) -> bool:
        return any(icon in icons for _, icon in self._slots)

    def cheapest(self, need: Need) -> Price | None:
        if need not in self._cheapest:
            self._cheapest[need] = min(self._prices(need, every=False), default=None)
        return self._cheapest[need]

    def prices(self, need: Need, every: bool) -> list[Price]:
        """The payments for a need, the cheapest first. Only `every` adds those surely worse."""
        return sorted(set(self._prices(need, every)))

    def _prices(self, need: Need, every: bool) -> Iterator[Price]:
        named = [[slot for slot in self._slots if slot[1] in group] for group in need.icons]
        if not all(named):
            return
        for slots, extras in product(product(*named), self._optional(need)):
            for rails in self._rails(need, frozenset(slot[0] for slot in slots), every):
                yield from self._priced(need, tuple(sorted((*slots, *rails, *extras))), every)

    def _priced(self, need: Need, chosen: tuple[Slot, ...], every: bool) -> Iterator[Price]:
        for cards in self._strip_sets(need, {slot[0] for slot in chosen}, every):
            yield self._price(need, chosen, tuple(sorted(card.id for card in cards)))

    def price_of(self, need: Need, payment: Payment) -> Price:
        slots = tuple((use.card, icon) for use in payment for icon in use.icons)
        return self._price(need, slots, tuple(use.card for use in payment if use.strip))

    def _price(self, need: Need, chosen: tuple[Slot, ...], strips: tuple[CardId, ...]) -> Price:
        with_icons = {slot[0] for slot in chosen}
        stress = len(chosen) - len(with_icons) + need.strips - len(strips)
        burden, fees = 0.0, 0
        for card in sorted(with_icons.union(strips)):
            consequence, weight = self._terms[card]
            stress += consequence == "stress"
            fees += consequence == "fee"
            burden += weight
        return Price(stress, burden, fees, chosen, strips)

    def _rails(self, need: Need, played: frozenset[CardId], every: bool) -> list[tuple[Slot, ...]]:
        if not need.rail:
            return [()]
        if played not in self._best_rails:
            self._best_rails[played] = self._cheapest_rails(played)
        best = [
            way[2] for (total, _), way in self._best_rails[played].items() if total == need.rail
        ]
        return [*best, *islice(self._every_rails(need.rail, 0), _MAX_RAIL_CHOICES * every)]

    @cached_property
    def _best_rails(self) -> dict[frozenset[CardId], RailTable]:
        return {}

    @cached_property
    def _rail_choices(self) -> list[list[tuple[int, tuple[Slot, ...]]]]:
        """For each card with Rail icons, each set of them with its points."""
        choices = []
        for card in self.cards:
            slots = sorted((card.id, icon) for icon in card.icons if icon.kind == RAIL)
            if sets := sorted(set(_subsets(slots)) - {()}):
                choices.append([(sum(icon.value for _, icon in each), each) for each in sets])
        return choices

    def _cheapest_rails(self, played: frozenset[CardId]) -> RailTable:
        """The cheapest Rail icons for each total, found card by card, not by subsets."""
        table: RailTable = {(0, 0): (0, 0.0, ())}
        for choices in self._rail_choices:
            card = choices[0][1][0][0]
            fresh = card not in played
            consequence, weight = self._terms[card] if fresh else (None, 0.0)
            for ((total, fees), (stress, burden, slots)), (points, more) in product(
                list(table.items()), choices
            ):
                key = total + points, fees + (consequence == "fee")
                stress += len(more) - fresh + (consequence == "stress")
                way = stress, burden + weight, slots + more
                table[key] = min(table.get(key, way), way)
        return table

    def _every_rails(self, points: int, first: int) -> Iterator[tuple[Slot, ...]]:
        if not points:
            yield ()
        left = self._rail_choices[first:]
        if 0 < points <= sum(max(choices)[0] for choices in left):
            for gained, slots in ((0, ()), *left[0]):
                yield from (slots + rest for rest in self._every_rails(points - gained, first + 1))

    def _optional(self, need: Need) -> list[tuple[Slot, ...]]:
        slots = [slot for slot in self._slots if slot[1].kind in need.optional]
        slots = sorted(slots, key=lambda slot: -slot[1].value)[:_MAX_OPTIONAL_ICONS]
        return [*_subsets(slots)]

    def _strip_sets(self, need: Need, played: set[CardId], every: bool) -> Iterator[Sequence[Card]]:
        counts = range(min(need.strips, len(self.strips)), need.least_strips - 1, -1)
        if every or not need.strips:
            yield from chain.from_iterable(combinations(self.strips, count) for count in counts)
            return

        def cost(card: Card) -> tuple[bool, bool, float]:
            return card.id not in played, card.consequence == "stress", self._terms[card.id][1]

        # Whether a fee brings stress depends on the cash, so each number of fees is kept.
        ranked = sorted(self.strips, key=cost)
        dear = [card for card in ranked if card.consequence == "fee" and card.id not in played]
        others = [card for card in ranked if card not in dear]
        for count in counts:
            for fees in range(max(0, count - len(others)), min(count, len(dear)) + 1):
                yield others[: count - fees] + dear[:fees]

    def _burden(self, card: Card) -> float:
        worth = self.worth
        burden = 0.1 + max(0, worth.card(card.id)) * (
            0.06 + worth.weights.card_spent * worth.actions_left
        )
        if card.consequence == "fee":
            return burden - worth.money(-worth.board.numbers.fee) + 0.1
        return burden + 0.25 * (card.consequence == "discard")

    def lacks(self, need: Need) -> str:
        """What is missing, for a need that this hand cannot meet."""
        missing = [f"the icon {either(group)}" for group in need.icons if not self.holds(*group)]
        if need.rail and need.rail not in self.rail_totals:
            mine = listed(map(str, self.rail_totals), "or")
            missing.append(
                f"Rail icons that add up to exactly {need.rail}"
                + (f" (yours make {mine})" if mine else "")
            )
        if len(self.strips) < need.least_strips:
            missing.append(counted(need.least_strips - len(self.strips), "more Strip"))
        return listed(missing)
