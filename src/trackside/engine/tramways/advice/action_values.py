"""Rough values in HP of the actions, before the cards that they take."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import fsum
from typing import NamedTuple

from trackside.engine.game import Seat
from trackside.engine.tramways.advice.rivals import Rivals
from trackside.engine.tramways.advice.valuation import Valuation
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.cards import BUILDING_TYPES, BuildingType
from trackside.engine.tramways.model.state import Link
from trackside.engine.tramways.rules.actions.construct import supply
from trackside.engine.tramways.rules.actions.destinations import price_of_hp
from trackside.engine.tramways.rules.actions.rails import link_after
from trackside.engine.tramways.rules.actions.trips import boat_links, fare
from trackside.engine.tramways.rules.phases.refill import empty_spaces


class Effect(NamedTuple):
    """What an action does for its player, apart from the cards that it takes."""

    value: float  # HP now, and all that lasts
    money: int = 0
    stress: int = 0
    workers: int = 0


@dataclass(frozen=True)
class ActionValues:
    """Estimates in HP of what each action would bring one seat."""

    worth: Valuation

    @cached_property
    def rivals(self) -> Rivals:
        return Rivals(self.worth.board, self.worth.view)

    def action(self, deed: moves.Deed, stress: int) -> float:
        """The value of an action whose payment costs `stress` steps."""
        if isinstance(deed, moves.Trip):
            return self.trip(deed, stress)
        return self.total(self.effect(deed), stress)

    def total(self, effect: Effect, stress: int) -> float:
        """An effect in HP, for an action whose payment costs `stress` steps."""
        worth = self.worth
        stress += effect.stress + (worth.view.me.money + effect.money < 0)
        held = worth.money(effect.money) + worth.stress(stress)
        return effect.value + held + (worth.workers(effect.workers) if effect.workers else 0)

    def effect(self, deed: moves.Deed) -> Effect:
        worth = self.worth
        board, position, seat = worth.board, worth.view.position, worth.view.seat
        match deed:
            case moves.Trip():
                return self.with_choice(self._route(deed), deed.choice)
            case moves.Build(path):
                link = link_after(board, position, seat, path)
                value = self.link(link) if link.end else 0
                return Effect(value - self.building_cost(len(path)), workers=-1)
            case moves.Construct(site, kind):
                return Effect(self.building(site, kind))
            case moves.UpgradeLink(one, other) if link_now := position.link_between(
                seat, one, other
            ):
                raised = fare(board, replace(link_now, upgraded=True)) - fare(board, link_now)
                lasting = (0.06 * raised + worth.weights.upgrade) * worth.future
                return Effect(board.numbers.upgrade_link_hp + lasting)
            case moves.UpgradeBuilding(site):
                passenger = 0.3 * bool(empty_spaces(board, position, site) and worth.future)
                return Effect(board.numbers.upgrade_building_hp + passenger)
        return Effect(0, money=board.numbers.income)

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
    def _refills_to_come(self) -> dict[BuildingType, float]:
        """How often each type will still refill: as shown, or else on average."""
        position, rounds = self.worth.view.position, self.worth.rounds_left
        now = position.refill if self.worth.actions_left >= 2 and self.worth.future else None
        later = position.refills[position.round :]
        return {
            kind: (kind == now)
            + (later.count(kind) if position.refills else rounds / len(BUILDING_TYPES))
            for kind in BUILDING_TYPES
        }

    def _coming(self, site: SiteId, kind: BuildingType) -> float:
        """The passengers that refills will bring to a building, if it is kept fairly empty."""
        board = self.worth.board
        if board.rules.refill_inland and site not in board.river:
            return self.worth.rounds_left
        return self._refills_to_come[kind] * (1 + board.capacity(site)) / 2

    @cached_property
    def _riders(self) -> dict[SiteId, float]:
        """The passengers that each building will have in the rest of the game, for this player."""
        position = self.worth.view.position
        return {
            site: (position.passengers.count(site) + self._coming(site, kind))
            / (1 + self.rivals.sharing(site) * (1 if site in self.worth.board.river else 0.5))
            for site, kind in position.buildings.items()
        }

    @cached_property
    def _network_riders(self) -> dict[SiteId, float]:
        return {
            site: fsum(self._riders[each] for each in network)
            for site, network in self._networks.items()
        }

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
        riders, to_boat = 0.0, self.rivals.legs_to_boat
        if all(site in position.buildings for site in ends):
            traffic += weights.between_buildings
            if len(kinds := {position.buildings[site] for site in ends}) == 2:
                traffic += sum(getattr(weights, f"to_{kind}") for kind in sorted(kinds))
            for near, far in (ends, ends[::-1]):
                gained = self._network_riders[far]
                if near in self._with_leisure and far not in self._with_leisure:
                    riders += weights.riders_to_leisure * min(gained, 1.25 * worth.future)
                if (legs := to_boat.get(near)) is not None and far not in to_boat:
                    riders += weights.riders_to_boat * min(gained, 2 * worth.future) / (1 + legs)
            new = fsum(self._riders[site] for site in ends if site not in self._my_stops)
            riders += weights.new_riders * min(new, 1.25 * worth.future)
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
        numbers = worth.board.numbers
        riders = weights.new_riders * served * self._coming(site, kind)
        upgrade = weights.to_upgrade * numbers.upgrade_building_hp * min(1, worth.future / 2)
        return numbers.construct_hp + lasting * worth.future + 0.5 * card + riders + upgrade

    @cached_property
    def _legs(self) -> dict[tuple[Seat | None, SiteId, SiteId], tuple[float, int]]:
        """What each link, rail or boat and either way, brings the mover in HP and money."""
        board, position, seat = self.worth.board, self.worth.view.position, self.worth.view.seat
        legs: dict[tuple[Seat | None, SiteId, SiteId], tuple[float, int]] = {
            (None, *ends): (board.rules.boat_hp, board.rules.boat_fare)
            for ends in boat_links(board, position)
        }
        rivals = len(position.players) - 1
        for link in position.links:
            gain: tuple[float, int] = board.numbers.trip_hp, fare(board, link)
            if link.owner != seat:
                # What one rival gains counts for less at a larger table.
                theirs = gain[0] + gain[1] / board.numbers.money_per_hp
                gain = -self.worth.weights.rivals_hp * theirs * 3 / rivals, -gain[1]
            legs[link.owner, link.start, link.end or ""] = gain
        return legs | {(owner, end, start): gain for (owner, start, end), gain in legs.items()}

    def trip(self, trip: moves.Trip, stress: int) -> float:
        return self.total(self.effect(trip), stress) + self.timing(trip.start)

    def _route(self, trip: moves.Trip) -> Effect:
        worth, start = self.worth, trip.start
        value, earned = self._departures[start], 0
        for leg in trip.legs:
            points, money = self._legs[leg.owner, start, leg.to]
            value, earned, start = value + points, earned + money, leg.to
        goal = worth.view.position.buildings[start]
        stress = worth.board.numbers.destination_stress[goal]
        return Effect(value, earned, stress, int(goal == "industry"))

    def with_choice(self, route: Effect, choice: moves.DestinationChoice | None) -> Effect:
        """A trip's effect, with what is chosen at its destination."""
        board = self.worth.board
        value, money, stress, workers = route
        match choice:
            case moves.Buy(hp):
                value, money = value + hp, money - price_of_hp(board, hp)
            case moves.Pick(card):
                value += self.worth.new_card(card)
            case moves.Cash():
                money += board.numbers.commerce_money
        return Effect(value, money, stress, workers)

    @cached_property
    def _departures(self) -> dict[SiteId, float]:
        """What it is worth that a passenger leaves each building: one's own stock, or a rival's."""
        worth, weights, values = self.worth, self.worth.weights, {}
        for site, riders in self._riders.items():
            shared = self.rivals.sharing(site) / (len(worth.view.position.players) - 1)
            scarce = 1 / max(1, riders)
            own = weights.trip - weights.last_passenger * scarce * (site in self._my_stops)
            legs = self.rivals.legs_to_boat.get(site)
            denial = (
                weights.denial * scarce if legs is None else weights.boat_denial / (1 + legs / 2)
            )
            values[site] = own * min(1, worth.future) + denial * shared
        return values

    @cached_property
    def _timings(self) -> dict[SiteId, float]:
        return {}

    def timing(self, start: SiteId) -> float:
        """What it is worth to move this passenger now, before somebody else does."""
        if start not in self._timings:
            worth = self.worth
            # Between a player's two actions in a row, nobody can take a passenger away.
            open_to_others = worth.actions_left != 1 and worth.view.position.phase.acting
            risk = 1 - self.rivals.chance_of(start, 1) if open_to_others else 0
            self._timings[start] = worth.weights.contested * risk * min(1, worth.future)
        return self._timings[start]
