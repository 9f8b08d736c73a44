"""Rough values in HP, for putting choices in order. No rule depends on them."""

from dataclasses import dataclass
from functools import cached_property

from trackside.engine.tramways import cards
from trackside.engine.tramways.actions.construct import supply
from trackside.engine.tramways.actions.destinations import price_of_hp
from trackside.engine.tramways.actions.trips import fare, rail_links
from trackside.engine.tramways.board import Board, SiteId
from trackside.engine.tramways.cards import BuildingType, CardId, Icon
from trackside.engine.tramways.grid import distance
from trackside.engine.tramways.moves import Buy, Cash, Choice, Pick, Trip
from trackside.engine.tramways.state import Link, Phase, SeatView

_ICONS: dict[str, float] = {
    cards.RAIL: 0.3,  # for each point, as is money
    cards.MONEY: 0.12,
    cards.CONSTRUCT: 0.3,
    cards.UPGRADE_LINK: 0.5,
    cards.UPGRADE_BUILDING: 0.3,
    cards.WORKER: 0.7,
    cards.CALM: 0.6,
    cards.PASSENGER: 0.2,
    **{str(kind): 0.45 for kind in cards.BUILDING_TYPES},
}
_STRIP = 0.5
_CONSEQUENCES = {None: 0, "stress": -0.8, "fee": -0.5, "discard": -0.3}
_USEFUL_CASH = 15  # up to here it buys HP at a Leisure, and pays fares and bids
_RIVALS_HP = 0.35
_GOOD_GOALS: dict[BuildingType, float] = {
    "leisure": 1.0,
    "residence": 0.7,
    "industry": 0.6,
    "commerce": 0.4,
}


@dataclass(frozen=True)
class Worth:
    board: Board
    view: SeatView

    @cached_property
    def rounds_left(self) -> int:
        """After this one."""
        return self.board.numbers.rounds - self.view.position.round

    @cached_property
    def actions_left(self) -> int:
        """In this round, after the one being chosen."""
        position = self.view.position
        if position.phase is Phase.LAST_ACTIONS:
            return position.queue.count(self.view.seat) - 1
        return 2 if position.phase is Phase.FIRST_ACTION else 3

    @cached_property
    def future(self) -> float:
        """How much of the game is still to come, in rounds."""
        acted = self.view.position.phase is Phase.ADMINISTRATION
        return self.rounds_left + (0 if acted else self.actions_left / 3)

    def money(self, gain: int) -> float:
        def utility(cash: int) -> float:
            extra = 0.14 * min(1, self.future) * min(cash, _USEFUL_CASH)
            return cash / self.board.numbers.money_per_hp + extra

        return utility(max(0, self.view.me.money + gain)) - utility(self.view.me.money)

    def stress(self, steps: int) -> float:
        track, now = self.board.numbers.stress_track, self.view.me.stress
        then = max(0, min(len(track) - 1, now + steps))
        # Early on, a step may yet be calmed, or may turn out to be one of the dear ones.
        certainty = 1 - 0.12 * min(self.future, 5)
        expected = certainty * (track[then] - track[now]) + (1 - certainty) * 1.5 * (then - now)
        return -expected - max(0, now + steps - then)

    @cached_property
    def worker(self) -> float:
        return min(1, self.future) * (2.2 if self.view.me.workers == 0 else 1.0)

    def icon(self, icon: Icon) -> float:
        if icon.kind != cards.PARCEL:
            return _ICONS[icon.kind] * max(1, icon.value)
        return 0 if str(icon.value) in self.view.position.upgraded else 0.25

    def card(self, card_id: CardId) -> float:
        return self._cards[card_id] if card_id in self._cards else self._card(card_id)

    @cached_property
    def _cards(self) -> dict[CardId, float]:
        return {card: self._card(card) for card in self.view.hand}

    def _card(self, card_id: CardId) -> float:
        card = self.board.cards[card_id]
        # Only one icon a play is free, so the lesser ones count for less.
        icons = sorted(map(self.icon, card.icons), reverse=True)
        flexible = sum(value * 0.7**rank for rank, value in enumerate(icons))
        return flexible + _STRIP * card.strip + _CONSEQUENCES[card.consequence]

    def new_card(self, card_id: CardId) -> float:
        parcel = self.parcel(str(card_id)) if self.board.cards[card_id].kind == "parcel" else 0
        return (self.card(card_id) - 0.9 + parcel) * min(self.future, 4) * 0.45

    def parcel(self, site: SiteId) -> float:
        sites = self.board.sites
        gaps = (
            min(distance(a, b) for a in sites[site].spaces for b in sites[other].spaces) - 1
            for other in self.view.position.buildings
        )
        return 0.25 * (site in self.board.river) + sum(0.3 / gap for gap in gaps if 0 < gap <= 3)

    @cached_property
    def _my_stops(self) -> set[SiteId | None]:
        links = self.view.position.completed_links(self.view.seat)
        return {site for link in links for site in (link.start, link.end)}

    def link(self, link: Link) -> float:
        """A completed link: its final score, and the trips that it is likely to carry."""
        board, ends = self.board, (link.start, link.end or "")
        score = board.numbers.link_hp + board.rules.bridge_hp * bool(
            board.bridges_among(link.tiles)
        )
        kinds = [self.view.position.buildings.get(site) for site in ends]
        traffic = 0.1 + 0.2 * all(kinds)
        if kinds[0] and kinds[1] and kinds[0] != kinds[1]:
            traffic += 0.15 * (_GOOD_GOALS[kinds[0]] + _GOOD_GOALS[kinds[1]])
        traffic += 0.12 * sum(site in self._my_stops or site in board.river for site in ends)
        if any(other.joins(*ends) for other in self.view.position.links):
            traffic *= 0.6
        return score + traffic * self.future * (0.8 + 0.1 * min(fare(board, link), 12))

    def building(self, site: SiteId, kind: BuildingType) -> float:
        position, numbers = self.view.position, self.board.numbers
        served = site in self.board.river or site in self._my_stops
        lasting = 0.25 + 0.3 * served + 0.15 * _GOOD_GOALS[kind] + 0.15 * (kind == "industry")
        card = self.new_card(supply(self.board, position)[kind][0])
        return numbers.construct_hp + lasting * self.future + 0.5 * card

    def choice(self, choice: Choice | None, earned: int = 0) -> float:
        match choice:
            case Buy(hp):
                return hp + self.money(earned - price_of_hp(self.board, hp))
            case Pick(card):
                return self.new_card(card) + self.money(earned)
            case Cash():
                return self.money(earned + self.board.numbers.commerce_money)
        return self.money(earned)

    def trip(self, trip: Trip, stress: int) -> float:
        """With `stress` as the steps that its payment costs."""
        board, position, seat = self.board, self.view.position, self.view.seat
        boats = len(trip.legs) - trip.rail_legs
        hp: float = boats * board.rules.boat_hp
        earned = boats * board.rules.boat_fare
        for _, link in rail_links(position, trip):
            mine = link.owner == seat
            hp += board.numbers.trip_hp * (1 if mine else -_RIVALS_HP)
            earned += fare(board, link) * (1 if mine else -1)
        goal = position.buildings[trip.end]
        spent = price_of_hp(board, trip.choice.hp) if isinstance(trip.choice, Buy) else 0
        stress += board.numbers.destination_stress.get(goal, 0)
        stress += self.view.me.money + earned < spent
        worker = self.worker * (goal == "industry")
        return hp + worker + self.stress(stress) + self.choice(trip.choice, earned)
