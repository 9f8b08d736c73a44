"""Trips by rail and boat: which are legal, and charging their fares and bridge tolls."""

from collections.abc import Iterator
from itertools import pairwise

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.cards import Icon
from trackside.engine.tramways.model.moves import Trip
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Link, Position, Trace
from trackside.engine.tramways.rules.actions.destinations import arrive, check_choice
from trackside.engine.tramways.rules.need import Need
from trackside.engine.tramways.rules.working_position import WorkingPosition
from trackside.engine.words import listed


def boat_stops(board: Board, position: Position) -> list[SiteId]:
    return [site for site in board.river if site in position.buildings]


def boat_links(board: Board, position: Position) -> list[tuple[SiteId, SiteId]]:
    return list(pairwise(boat_stops(board, position)))


def toll(board: Board, link: Link) -> int:
    """The bridge toll of a link, which is part of its fare."""
    return board.rules.bridge_toll * board.bridges_among(link.tiles)


def fare(board: Board, link: Link) -> int:
    """What a trip over a link pays its owner, with any bridge toll."""
    base = board.numbers.fare_per_tile * len(link.tiles)
    half = (base + 1) // 2 if link.upgraded else 0
    return base + half + toll(board, link)


def rail_links(position: Position, trip: Trip) -> Iterator[tuple[SiteId, Link]]:
    """The links travelled, in order, each with the site where it is boarded."""
    for start, leg in trip.steps:
        if leg.owner is not None and (link := position.link_between(leg.owner, start, leg.to)):
            yield start, link


def check_stop(board: Board, position: Position, site: SiteId) -> None:
    if site not in position.buildings:
        why = f"{board.title(site)} is empty, and a trip goes from building to building."
        raise Refusal(Rule.NO_BUILDING, why, "Choose another way, or construct there first.")


def check_passenger(board: Board, position: Position, site: SiteId) -> None:
    if site not in position.passengers:
        waiting = listed(map(board.title, position.starts[:12]))
        remedy = f"There is one at {waiting}." if waiting else "More come after each first action."
        raise Refusal(Rule.NO_PASSENGER, f"No passenger waits at {board.title(site)}.", remedy)


def need_trip(board: Board, position: Position, seat: Seat, trip: Trip) -> Need:
    check_passenger(board, position, trip.start)
    boats = boat_links(board, position)
    for number, (start, leg) in enumerate(trip.steps):
        check_stop(board, position, leg.to)
        if leg.to in trip.stops[: number + 1]:
            why = f"A trip never comes to a building twice, as this does to {board.title(leg.to)}."
            raise Refusal(Rule.VISITED_TWICE, why, "End it earlier, or go another way.")
        if leg.owner is None:
            joined = (start, leg.to) in boats or (leg.to, start) in boats
        else:
            joined = position.link_between(leg.owner, start, leg.to) is not None
        if not joined:
            what = "boat link" if leg.owner is None else f"completed link of seat {leg.owner}"
            why = f"No {what} joins {board.title(start)} and {board.title(leg.to)}."
            raise Refusal(Rule.NO_LINK, why, "Name just the start and the end, and I find the way.")
    goal = position.buildings[trip.end]
    passed = next((s for s in trip.stops[1:-1] if position.buildings[s] == goal), None)
    if trip.rail_legs and passed:
        why = (
            f"A trip with rail ends at the first {goal.title()} on its way: {board.title(passed)}."
        )
        raise Refusal(Rule.PASSES_DESTINATION, why, "End it there, or go another way.")
    check_choice(board, position, trip)
    return trip_need(position, trip)


def trip_need(position: Position, trip: Trip) -> Need:
    """The icon and Strips that a legal trip takes."""
    rails = trip.rail_legs
    icons = ((Icon(position.buildings[trip.end]),),) if rails else ()
    return Need(icons, strips=len(trip.legs), least_strips=max(1, rails))


def travel(turn: WorkingPosition, trip: Trip) -> None:
    """Moves the passenger, gives the HP, and charges each link's fare and bridge toll."""
    board, position, seat = turn.board, turn.position, turn.seat
    boarded = list(rail_links(position, trip))
    links = [link for _, link in boarded]
    sailed = tuple((start, leg.to) for start, leg in trip.steps if leg.owner is None)
    gone = position.passengers.index(trip.start)
    turn.change(passengers=position.passengers[:gone] + position.passengers[gone + 1 :])

    turn.give(seat, hp=board.rules.boat_hp * len(sailed))
    for link in links:
        turn.give(link.owner, hp=board.numbers.trip_hp)
    arrive(turn, trip)
    own_fares = sum(fare(board, link) for link in links if link.owner == seat)
    turn.give(seat, money=own_fares + board.rules.boat_fare * len(sailed))
    for link in links:
        if link.owner != seat:
            turn.give(link.owner, money=turn.pay_debt(fare(board, link)))

    paths = tuple(link.path if link.start == at else link.path[::-1] for at, link in boarded)
    turn.leave(Trace(seat, (trip.start, trip.end), travelled=paths, sailed=sailed))
    turn.tallies += ["trip", f"trip_to_{position.buildings[trip.end]}"]
    if sailed:
        turn.tallies.append("trip_by_boat")
    if any(board.bridges_among(link.tiles) for link in links):
        turn.tallies.append("trip_over_bridge")
