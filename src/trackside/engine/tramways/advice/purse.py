"""The ways in which a hand can meet a need."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, product
from typing import NamedTuple

from trackside.engine.tramways.advice.worth import Worth
from trackside.engine.tramways.cards import RAIL, Card, CardId, Consequence, Icon
from trackside.engine.tramways.moves import Payment, Use
from trackside.engine.tramways.need import Need, either
from trackside.engine.words import counted, listed

Slot = tuple[CardId, Icon]
_MOST_OPTIONAL_ICONS = 10  # their subsets are tried one by one


class Price(NamedTuple):
    """A payment, after what it costs. Sorting puts the least stress first."""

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
class Purse:
    cards: Sequence[Card]
    worth: Worth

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

    def holds(self, *icons: Icon) -> bool:
        return any(icon in icons for _, icon in self._slots)

    def cheapest(self, need: Need) -> Price | None:
        if need not in self._cheapest:
            self._cheapest[need] = min(self._prices(need, every=False), default=None)
        return self._cheapest[need]

    def prices(self, need: Need, every: bool) -> list[Price]:
        """Without `every`, choices of Strips are left out where another is surely as good."""
        return sorted(set(self._prices(need, every)))

    def _prices(self, need: Need, every: bool) -> Iterator[Price]:
        named = [[slot for slot in self._slots if slot[1] in group] for group in need.icons]
        if not all(named):
            return
        for slots, rails, extras in product(
            product(*named), self._rails(need), self._optional(need)
        ):
            chosen = tuple(sorted((*slots, *rails, *extras)))
            with_icons = {slot[0] for slot in chosen}
            for cards in self._strip_sets(need, with_icons, every):
                strips = tuple(sorted(card.id for card in cards))
                stress = len(chosen) - len(with_icons) + need.strips - len(strips)
                burden, fees = 0.0, 0
                for card in sorted(with_icons.union(strips)):
                    consequence, weight = self._terms[card]
                    stress += consequence == "stress"
                    fees += consequence == "fee"
                    burden += weight
                yield Price(stress, burden, fees, chosen, strips)

    def _rails(self, need: Need) -> list[tuple[Slot, ...]]:
        sums: list[tuple[int, tuple[Slot, ...]]] = [(0, ())]
        for slot in self._slots if need.rail else ():
            if slot[1].kind == RAIL:
                points = slot[1].value
                sums += [(t + points, (*s, slot)) for t, s in sums if t + points <= need.rail]
        return [slots for total, slots in sums if total == need.rail]

    def _optional(self, need: Need) -> list[tuple[Slot, ...]]:
        slots = [slot for slot in self._slots if slot[1].kind in need.optional]
        slots = sorted(slots, key=lambda slot: -slot[1].value)[:_MOST_OPTIONAL_ICONS]
        return [*chain.from_iterable(combinations(slots, n) for n in range(len(slots) + 1))]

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
