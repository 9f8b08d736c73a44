"""What a bid is worth in an auction where every bid is paid, whoever wins."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from math import fsum

from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.model.state import PlayerState
from trackside.engine.tramways.rules.phases import auction, refill

_DOLLARS_AN_HP = 4  # to a rival
_HIDDEN_MONEY = 3  # what the Money icons in a rival's hand may add to their means
_FEW = 2  # passengers at a building, so that it matters who comes first

# The earliest and the latest place that are free, as indexes, and the bids above one's own.
_Outlook = tuple[int, int, int]


@dataclass(frozen=True)
class Bidding:
    """One seat's estimates in an auction, in HP more than passing would bring."""

    adviser: Adviser

    @cached_property
    def places(self) -> list[float]:
        """What each free place is worth, the earliest first."""
        adviser = self.adviser
        position, weights, board = adviser.position, adviser.weights, adviser.board
        cards = sorted(map(adviser.worth.new_card, position.offer), reverse=True)
        players = len(position.players)
        ashore = sum(site in board.river for site in position.passengers)
        due = sum(site in board.river for site in refill.due_passengers(board, position))
        later = max(0, ashore - players) + due
        ends = {s for k in position.completed_links(adviser.view.seat) for s in (k.start, k.end)}
        shared = sum(
            0 < position.passengers.count(site) <= _FEW and adviser.gains.rivals.sharing(site) > 0
            for site in position.buildings
            if site in ends and site not in board.river
        )

        def value(place: int) -> float:
            # Those who choose earlier do not always want the same card.
            card = 0.7 * cards[place] + 0.3 * cards[max(0, place - 1)] if place < len(cards) else 0
            boats = (place < ashore) + min(2, max(0, later - 2 * place))
            lead = (weights.first_place + weights.first_rider * shared) * (
                1 - place / (players - 1)
            )
            stress = 0 if place else auction.first_place_stress(board, position)
            prizes = weights.first_pick * card + weights.first_boat * boats + lead
            return prizes + adviser.worth.stress(stress)

        return [value(place) for place in auction.free_places(position)]

    def value(self, amount: int) -> float:
        """A bid's likely place, less a pass's, less what it costs."""
        me, worth = self.adviser.view.me, self.adviser.worth
        due = max(0, amount - me.credit)
        in_icons = max(0, due - me.money)
        price = worth.money(-min(due, me.money)) - (0.6 + 0.2 * in_icons) * bool(in_icons)
        likely = fsum(
            chance * self.places[last if above else first]
            for (first, last, above), chance in self._outlooks(amount).items()
        )
        return likely - self.places[-1] + price - 0.02 * amount

    def _outlooks(self, amount: int) -> dict[_Outlook, float]:
        """How the auction may stand when the turn comes back, with the chance of each."""
        position = self.adviser.position
        rivals = [position.players[s] for s in position.queue if s != self.adviser.view.seat]
        highest = max(amount, auction.highest_bid(position))
        above = sum(rival.bid > amount for rival in rivals)
        outlooks: dict[_Outlook, float] = {(0, len(self.places) - 1, above): 1}
        for rival in rivals:
            before, outlooks = outlooks, defaultdict(float)
            for (first, last, above), chance in before.items():
                if rival.bid == highest or first == last:
                    outlooks[min(first + 1, last), last, max(0, above - 1)] += chance
                    continue
                led = rival.bid > amount
                over = self._outbids(rival, highest + 1, self.places[first] - self.places[last])
                stays = min(1, max(0, self.adviser.weights.lower_bid)) * (last - first > 1)
                outlooks[first, last, above + (not led)] += chance * over
                outlooks[first, last, above] += chance * (1 - over) * stays
                outlooks[first, last - 1, max(0, above - led)] += chance * (1 - over) * (1 - stays)
        return outlooks

    def _outbids(self, rival: PlayerState, amount: int, prize: float) -> float:
        """The chance that a rival bids so much, if the prize is worth to them what it is to us."""
        due = amount - rival.credit
        if due > rival.money + _HIDDEN_MONEY * bool(rival.hand_size):
            return 0
        limit = 1 + max(0, prize) * _DOLLARS_AN_HP * self.adviser.weights.outbidding
        return min(0.9, max(0, 1 - due / (2 * limit))) * (1 if due <= rival.money else 0.3)
