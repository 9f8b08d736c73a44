"""A beam search for the best use of one hand over the actions that are left in its round.

A plan names only the cards whose icons it plays. Those that merely give a Strip, or are lost to
a consequence, are counted, and taken at the end from the ones that administration needs least.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.payments import Price
from trackside.engine.tramways.computers.candidates import Candidate
from trackside.engine.tramways.model import cards
from trackside.engine.tramways.model.cards import Card, CardId
from trackside.engine.tramways.model.moves import Build, Move, Use
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.rules.need import Need

_BEAM = 20  # unfinished plans that are carried on
_MAX_ALIKE = 2  # of those, with the same actions and other cards
_MAX_WAYS = 5  # sets of cards for one action
_ROUTE_LEFT = 0.8  # the chance that a good route is still open after the others have acted
_SPARE_ACTION = 2.5  # HP from what is done instead, if a rival has come first


class Way(NamedTuple):
    """A way to pay for an action."""

    uses: tuple[Use, ...]
    cards: frozenset[CardId]
    strips: int  # from other cards
    discards: int
    stress: int
    fees: int
    burden: float


class RoundLine(NamedTuple):
    """Some actions in order, and what the player would have after them."""

    steps: tuple[tuple[Candidate, Way], ...]
    rank: float
    value: float
    cards: frozenset[CardId]
    strips: int
    discards: int
    money: int
    stress: int
    workers: int


@dataclass(frozen=True)
class RoundSearch:
    """The search for one seat that is about to act."""

    adviser: Adviser
    candidates: Sequence[Candidate]

    def best(self, first: tuple[Candidate, Way] | None = None) -> list[tuple[float, RoundLine]]:
        """Whole plans with their values, the best first. All begin with `first`, if it is given."""
        me = self.adviser.view.me
        start = RoundLine((), 0, 0, frozenset(), 0, 0, me.money, me.stress, me.workers)
        lines = list(self._taking(start, first[0], [first[1]]) if first else self._after(start))
        for _ in range(self.adviser.worth.actions_left):
            lines = [longer for line in _promising(lines) for longer in self._after(line)]
        return sorted(((self._value(line), line) for line in lines), key=lambda pair: -pair[0])

    def way_of(self, need: Need, move: Move) -> Way:
        price = self.adviser.purse.price_of(need, move.payment)
        return Way(move.payment, frozenset(move.cards_gone), 0, 0, price.stress, price.fees, 0)

    def moves(self, line: RoundLine) -> tuple[Move, ...]:
        """A plan's actions, with all their cards."""
        strips, others = self._spare(line.cards, line.strips, line.workers, line.stress)
        moves = []
        for candidate, way in line.steps:
            uses = (*way.uses, *(Use(card.id, strip=True) for card in strips[: way.strips]))
            strips = strips[way.strips :]
            owed = sum(self.adviser.board.cards[u.card].consequence == "discard" for u in uses)
            lost = [*others, *strips][:owed]
            others = others[owed:]
            payment = tuple(sorted(uses, key=lambda use: use.card))
            moves.append(Move(candidate.deed, payment, tuple(card.id for card in lost)))
        return tuple(moves)

    def _after(self, line: RoundLine) -> Iterator[RoundLine]:
        done = [candidate for candidate, _ in line.steps]
        subjects = {candidate.subject for candidate in done} - {None}
        for each in self.candidates:
            if (
                each.price <= line.money
                and line.workers + each.effect.workers >= 0
                and each.subject not in subjects
                and (each.after is None or each.after in done)
            ):
                yield from self._taking(line, each, self._ways(each.need))

    def _taking(self, line: RoundLine, each: Candidate, ways: Sequence[Way]) -> Iterator[RoundLine]:
        chance = self._chance(line, each)
        if not chance:
            return
        worth, effect = self.adviser.worth, each.effect
        risk = (1 - chance) * max(0, each.gain - _SPARE_ACTION)
        top, fee = len(worth.board.numbers.stress_track) - 1, worth.board.numbers.fee
        for way in ways:
            if not line.cards.isdisjoint(way.cards):
                continue
            played, strips = line.cards | way.cards, line.strips + way.strips
            cash = line.money - fee * way.fees
            if (strips and strips > len(self._with_strips - played)) or max(0, cash) < each.price:
                continue
            money = max(0, cash) + effect.money
            stress = line.stress + way.stress + (cash < 0 or money < 0)
            over = max(0, max(stress, stress + effect.stress) - top)
            stress = max(0, min(top, min(top, stress) + effect.stress))
            yield RoundLine(
                (*line.steps, (each, way)),
                line.rank + each.gain - risk - way.burden,
                line.value + effect.value - risk - over,
                played,
                strips,
                line.discards + way.discards,
                max(0, money),
                stress,
                line.workers + effect.workers,
            )

    def _chance(self, line: RoundLine, action: Candidate) -> float:
        """The chance that the next action of a plan is still possible when its turn comes."""
        position, start = self.adviser.position, action.start
        if start is None:
            waits = line.steps and position.phase is Phase.FIRST_ACTION
            return _ROUTE_LEFT if waits and isinstance(action.deed, Build) else 1
        taken = [candidate.start == start for candidate, _ in line.steps]
        if start not in position.buildings:
            return not any(taken)
        if position.phase is not Phase.FIRST_ACTION or not taken:
            return position.passengers.count(start) > sum(taken)
        key = start, 1 + sum(taken[1:]), int(taken[0])
        if key not in self._chances:
            self._chances[key] = self.adviser.gains.rivals.chance_of(*key)
        return self._chances[key]

    @cached_property
    def _chances(self) -> dict[tuple[str, int, int], float]:
        return {}

    @cached_property
    def _with_strips(self) -> frozenset[CardId]:
        return frozenset(card.id for card in self.adviser.purse.strips)

    @cached_property
    def _known_ways(self) -> dict[Need, list[Way]]:
        return {}

    def _ways(self, need: Need) -> list[Way]:
        if need not in self._known_ways:
            by_cards: dict[frozenset[CardId], Price] = {}
            for price in self.adviser.purse.prices(replace(need, strips=0, least_strips=0), True):
                by_cards.setdefault(frozenset(card for card, _ in price.slots), price)
            ways = (
                way for price in by_cards.values() for way in self._with_its_strips(need, price)
            )
            self._known_ways[need] = sorted(ways, key=lambda way: way.burden)[:_MAX_WAYS]
        return self._known_ways[need]

    def _with_its_strips(self, need: Need, price: Price) -> Iterator[Way]:
        board, worth = self.adviser.board, self.adviser.worth
        uses = tuple(
            replace(use, strip=bool(need.strips) and board.cards[use.card].strip)
            for use in price.payment
        )
        own, played = sum(use.strip for use in uses), frozenset(use.card for use in uses)
        discards = sum(board.cards[card].consequence == "discard" for card in played)
        a_card = 0.2 + 0.4 * worth.actions_left
        for strips in range(max(0, need.least_strips - own), need.strips - own + 1):
            stress = price.stress + need.strips - own - strips
            burden = price.burden + a_card * strips - worth.stress(stress)
            yield Way(uses, played, strips, discards, stress, price.fees, burden)

    def _value(self, line: RoundLine) -> float:
        """A whole plan's value, with what the cards that are left bring in administration."""
        key = line.cards, line.strips, line.discards, min(line.workers, 2), min(line.stress, 2)
        if key not in self._leftovers:
            self._leftovers[key] = self._administration(*key)
        money, stress, workers, kept = self._leftovers[key]
        worth, me = self.adviser.worth.at_round_end, self.adviser.view.me
        held = worth.money(line.money + money - me.money)
        held += worth.stress(line.stress + stress - me.stress)
        return line.value + held + worth.workers(line.workers + workers - me.workers) + kept

    @cached_property
    def _leftovers(self) -> dict[object, tuple[int, int, int, float]]:
        return {}

    @cached_property
    def _admin_icons(self) -> dict[CardId, dict[str, int]]:
        return {
            card.id: {icon.kind: icon.value for icon in card.icons if card.consequence != "stress"}
            for card in self.adviser.purse.cards
        }

    @cached_property
    def _orders(self) -> dict[tuple[bool, bool], list[Card]]:
        return {}

    def _spare(
        self, played: frozenset[CardId], strips: int, workers: int, stress: int
    ) -> tuple[list[Card], list[Card]]:
        """The cards that give the further Strips, and the rest, the least needed first."""
        key = workers < self.adviser.board.numbers.workers, stress > 0

        def need(card: Card) -> float:
            icons = self._admin_icons[card.id]
            uses = 1.5 * key[0] * (cards.WORKER in icons), 1.5 * key[1] * (cards.CALM in icons)
            consequence = {"stress": 2, "fee": 1, "discard": 0.7, None: 0}[card.consequence]
            return max(*uses, 0.25 * icons.get(cards.MONEY, 0)) + consequence

        if key not in self._orders:
            self._orders[key] = sorted(self.adviser.purse.cards, key=need)
        free = [card for card in self._orders[key] if card.id not in played]
        giving = [card for card in free if card.strip][:strips]
        return giving, [card for card in free if not any(card is each for each in giving)]

    def _administration(
        self, played: frozenset[CardId], strips: int, discards: int, workers: int, stress: int
    ) -> tuple[int, int, int, float]:
        """The money, stress and workers that the other cards add, and the worth of those kept."""
        worth, numbers = self.adviser.worth, self.adviser.board.numbers
        giving, left = self._spare(played, strips, workers, stress)
        consequences = [card.consequence for card in giving]
        money, steps = -numbers.fee * consequences.count("fee"), consequences.count("stress")
        hired, kept = 0, 0.0
        for card in left[discards + consequences.count("discard") :]:
            icons, fee = self._admin_icons[card.id], numbers.fee * (card.consequence == "fee")
            if cards.WORKER in icons and workers + hired < numbers.workers and worth.rounds_left:
                hired, money = hired + 1, money - fee
            elif cards.CALM in icons and stress + steps > 0:
                steps, money = steps - 1, money - fee
            elif cards.MONEY in icons:
                money += max(0, icons[cards.MONEY] - fee)
            elif worth.rounds_left:
                kept += 0.15 * (worth.card(card.id) - worth.weights.weak_card)
        return money, steps, hired, kept


def _promising(lines: list[RoundLine]) -> Iterator[RoundLine]:
    """The plans that rank highest, with only a few that differ in nothing but cards or amounts."""
    seen: dict[object, int] = {}
    kept = 0
    for line in sorted(lines, key=lambda each: -each.rank):
        key = tuple((each.subject, each.start, each.need) for each, _ in line.steps)
        seen[key] = seen.get(key, 0) + 1
        if seen[key] <= _MAX_ALIKE:
            yield line
            if (kept := kept + 1) == _BEAM:
                return
