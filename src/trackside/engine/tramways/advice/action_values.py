"""Rough values in HP of the actions, before the cards that they take."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import fsum

from trackside.engine.game import Seat
from trackside.engine.tramways.advice.valuation import Valuation
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.cards import BUILDING_TYPES, BuildingType
from trackside.engine.tramways.model.state import Link, Phase
from trackside.engine.tramways.rules.actions.construct import supply
from trackside.engine.tramways.rules.actions.destinations import price_of_hp
from trackside.engine.tramways.rules.actions.rails import link_after
from trackside.engine.tramways.rules.actions.trips import boat_links, fare
from trackside.engine.tramways.rules.phases.refill import refills


@dataclass(frozen=True)
class ActionValues:
    """Estimates in HP of what each action would bring one seat."""

    worth: Valuation

    def action(self, deed: moves.Deed, stress: int) -> float:
        """The value of an action whose payment costs `stress` steps."""
        worth = self.worth
        board, position, seat = worth.board, worth.view.position, worth.view.seat
        gain = worth.stress(stress)
        match deed:
            case moves.Trip():
                return self.trip(deed, stress)
            case moves.Build(path):
                link = link_after(board, position, seat, path)
                return gain + (self.link(link) if link.end else 0) - self.building_cost(len(path))
            case moves.Construct(site, kind):
                return gain + self.building(site, kind)
            case moves.UpgradeLink(one, other) if link_now := position.link_between(
                seat, one, other
            ):
                raised = fare(board, replace(link_now, upgraded=True)) - fare(board, link_now)
                lasting = (0.06 * raised + worth.weights.upgrade) * worth.future
                return gain + board.numbers.upgrade_link_hp + lasting
            case moves.UpgradeBuilding(site):
                passenger = 0.3 * (site not in position.passengers)
                return gain + board.numbers.upgrade_building_hp + passenger
        return worth.money(board.numbers.income)

    def building_cost(self, spaces: int) -> float:
        weights = self.worth.weights
        return (weights.building + weights.tile * spaces) * min(1, self.worth.future)

    @cached_property
    def _networks(self) -> dict[SiteId, frozenset[SiteId]]:
        """For each building, all that the boat and the player's own links join it to."""
        position = self.worth.view.position
        networks = {site: frozenset([site]) for site in position.buildings}
        mine = ((link.start, link.end) for link in position.completed_links(self.worth.view.seat))
        for one, other in (*mine, *boat_links(self.worth.board, position)):
            if one in networks and other in networks:
                joined = networks[one] | networks[other]
                networks |= dict.fromkeys(joined, joined)
        return networks

    @cached_property
    def _with_leisure(self) -> set[SiteId]:
        buildings = self.worth.view.position.buildings
        leisure = (site for site, kind in buildings.items() if kind == "leisure")
        return {site for each in leisure for site in self._networks[each]}

    @cached_property
    def _riders(self) -> dict[SiteId, float]:
        """The passengers that each building will have in the rest of the game, for this player."""
        worth = self.worth
        board, position = worth.board, worth.view.position
        rivals = [link for link in position.links if link.end and link.owner != worth.view.seat]
        riders = {}
        for site in position.buildings:
            inland = board.rules.refill_inland and site not in board.river
            coming = worth.rounds_left * (1 if inland else 1 / len(BUILDING_TYPES))
            due = position.phase is Phase.FIRST_ACTION and refills(board, position, site)
            sharing = sum(site in (link.start, link.end) for link in rivals)
            sharing += len(position.players) * (site in board.river)
            waiting = (due or site in position.passengers) and worth.future > 0
            riders[site] = (waiting + coming) / (1 + sharing / 2)
        return riders

    @cached_property
    def _my_stops(self) -> set[SiteId | None]:
        links = self.worth.view.position.completed_links(self.worth.view.seat)
        return {site for link in links for site in (link.start, link.end)}

    def link(self, link: Link) -> float:
        """The value of a completed link: its final score, and the trips that it may carry."""
        worth, ends = self.worth, (link.start, link.end or "")
        board, position, weights = worth.board, worth.view.position, worth.weights
        value = board.numbers.link_hp + board.bridge_bonus(link.tiles)
        traffic = weights.traffic
        for site in ends:
            traffic += weights.by_own_links * (site in self._my_stops)
            traffic += weights.by_river * (site in board.river)
        riders = 0.0
        if all(site in position.buildings for site in ends):
            traffic += weights.between_buildings
            if len(kinds := {position.buildings[site] for site in ends}) == 2:
                traffic += sum(getattr(weights, f"to_{kind}") for kind in sorted(kinds))
            for near, far in (ends, ends[::-1]):
                if near in self._with_leisure and far not in self._with_leisure:
                    gained = fsum(self._riders[site] for site in sorted(self._networks[far]))
                    riders += weights.riders_to_leisure * min(gained, worth.future + 1)
        if any(other.joins(*ends) for other in position.links):
            traffic *= weights.beside_rival
        per_trip = 0.8 + weights.fare * min(fare(board, link), 12)
        return value + traffic * worth.future * per_trip + riders

    def building(self, site: SiteId, kind: BuildingType) -> float:
        worth, weights = self.worth, self.worth.weights
        served = site in worth.board.river or site in self._my_stops
        lasting = weights.new_building + weights.served_building * served
        lasting += {"leisure": weights.new_leisure, "industry": weights.new_industry}.get(
            kind, 0.08
        )
        card = worth.new_card(supply(worth.board, worth.view.position)[kind][0])
        return worth.board.numbers.construct_hp + lasting * worth.future + 0.5 * card

    @cached_property
    def _legs(self) -> dict[tuple[Seat | None, SiteId, SiteId], tuple[float, int]]:
        """What each link, rail or boat and either way, brings the mover in HP and money."""
        board, position, seat = self.worth.board, self.worth.view.position, self.worth.view.seat
        legs: dict[tuple[Seat | None, SiteId, SiteId], tuple[float, int]] = {
            (None, *ends): (board.rules.boat_hp, board.rules.boat_fare)
            for ends in boat_links(board, position)
        }
        for link in position.links:
            hp, sign = (1, 1) if link.owner == seat else (-self.worth.weights.rivals_hp, -1)
            gain = hp * board.numbers.trip_hp, sign * fare(board, link)
            legs[link.owner, link.start, link.end or ""] = gain
        return legs | {(owner, end, start): gain for (owner, start, end), gain in legs.items()}

    def trip(self, trip: moves.Trip, stress: int) -> float:
        worth = self.worth
        board, position = worth.board, worth.view.position
        value, earned, spent = 0.0, 0, 0
        start = trip.start
        for leg in trip.legs:
            points, money = self._legs[leg.owner, start, leg.to]
            value, earned, start = value + points, earned + money, leg.to
        match trip.choice:
            case moves.Buy(hp):
                value, spent = value + hp, price_of_hp(board, hp)
            case moves.Pick(card):
                value += worth.new_card(card)
            case moves.Cash():
                earned += board.numbers.commerce_money
        goal = position.buildings[trip.end]
        stress += board.numbers.destination_stress[goal]
        stress += worth.view.me.money + earned < spent
        value += worth.workers(goal == "industry") + worth.stress(stress)
        return value + worth.money(earned - spent) + self._timing(trip.start)

    def _timing(self, start: SiteId) -> float:
        """What it is worth to move this passenger now, and not later."""
        worth, weights = self.worth, self.worth.weights
        board, position = worth.board, worth.view.position
        value = weights.trip * min(1, worth.future)
        # Between a player's two actions in a row, nobody can take a passenger away.
        if start in board.river and worth.actions_left != 1:
            return value + weights.contested * min(1, worth.future)
        again = position.phase is Phase.FIRST_ACTION and refills(board, position, start)
        return value - weights.last_passenger * min(1, worth.future) * (not again)
