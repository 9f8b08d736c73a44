"""The trips that a player could make now."""

from collections.abc import Iterator, Sequence
from typing import Literal

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.cards import BUILDING_TYPES, Icon
from trackside.engine.tramways.model.moves import Buy, DestinationChoice, Leg, Trip
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.rules.actions import trips
from trackside.engine.tramways.rules.actions.destinations import choices_at, price_of_hp
from trackside.engine.words import listed

# A stop that a player names, and how it is reached: over a seat's link, by boat, or anyhow.
NamedStop = tuple[Seat | Literal["boat"] | None, SiteId]


def payable_trips(adviser: Adviser, start: SiteId) -> Iterator[Trip]:
    purse = adviser.purse
    goals = {kind for kind in BUILDING_TYPES if purse.holds(Icon(kind))}
    if purse.strips:
        yield from adviser.journeys.starting_at(start, len(purse.strips), goals)


def can_travel(adviser: Adviser) -> bool:
    return any(any(payable_trips(adviser, start)) for start in adviser.position.starts)


def value(adviser: Adviser, trip: Trip) -> float:
    return adviser.value(trip, trips.trip_need(adviser.position, trip))


def affordable_choices(adviser: Adviser, trip: Trip) -> list[DestinationChoice | None]:
    price = adviser.purse.cheapest(trips.trip_need(adviser.position, trip))
    cash = max(0, adviser.view.me.money - adviser.board.numbers.fee * (price.fees if price else 0))
    return [
        choice
        for choice in choices_at(adviser.board, adviser.position, trip.end)
        if not isinstance(choice, Buy) or price_of_hp(adviser.board, choice.hp) <= cash
    ]


def with_best_choice(adviser: Adviser, trip: Trip) -> Trip:
    """The trip with the best that it could take at its end; without hints, with the first."""
    gains, (choice, *others) = adviser.gains, affordable_choices(adviser, trip)
    if others and adviser.board.hints:
        route = gains.effect(Trip(trip.start, trip.legs))
        choice = max((choice, *others), key=lambda c: gains.total(gains.with_choice(route, c), 0))
    return Trip(trip.start, trip.legs, choice)


def ways_to_travel(adviser: Adviser, start: SiteId, calls: Sequence[NamedStop]) -> list[Trip]:
    """The trips that make those stops, the best first. With none, it refuses."""
    board, position = adviser.board, adviser.position
    trips.check_passenger(board, position, start)
    calls = list(_with_boat_stops(adviser, start, calls))
    if all(way is not None for way, _ in calls):
        return [
            Trip(start, tuple(Leg(way if isinstance(way, int) else None, to) for way, to in calls))
        ]
    for _, site in calls:
        trips.check_stop(board, position, site)
    if found := [trip for trip in payable_trips(adviser, start) if _has_stops(trip, calls)]:
        return sorted(found, key=lambda trip: -value(adviser, trip))
    # One that the hand cannot pay for will at least get a refusal that names what is missing.
    any_trips = adviser.journeys.starting_at(start, len(board.sites), set(BUILDING_TYPES))
    if shortest := next((trip for trip in any_trips if _has_stops(trip, calls)), None):
        return [shortest]
    sites = [start, *(site for _, site in calls)]
    if twice := next((site for site in sites if sites.count(site) > 1), None):
        why = f"A trip never comes to a building twice, as this would to {board.title(twice)}."
        raise Refusal(Rule.VISITED_TWICE, why, "Choose another destination.")
    ends = dict.fromkeys(board.title(trip.end) for trip in payable_trips(adviser, start))
    raise Refusal(
        Rule.NO_LINK,
        f"No trip leads from {board.title(start)} to {board.title(sites[-1])} that way. It must "
        "follow completed links, and with rail it ends at the first building of its type.",
        f"You can take that passenger to {listed(ends, 'or')}." if ends else "Build a link first.",
    )


def _with_boat_stops(
    adviser: Adviser, start: SiteId, calls: Sequence[NamedStop]
) -> Iterator[NamedStop]:
    stops = trips.boat_stops(adviser.board, adviser.position)
    for way, site in calls:
        if way == "boat" and start in stops and site in stops:
            first, last = stops.index(start), stops.index(site)
            between = stops[first + 1 : last] if first < last else stops[last + 1 : first][::-1]
            yield from (("boat", stop) for stop in between)
        yield way, site
        start = site


def _has_stops(trip: Trip, calls: Sequence[NamedStop]) -> bool:
    stops, previous = trip.stops, 0
    for way, site in calls:
        if site not in stops[previous + 1 :]:
            return False
        place = stops.index(site)
        owner = trip.legs[place - 1].owner
        if way is not None and (place != previous + 1 or owner != (None if way == "boat" else way)):
            return False
        previous = place
    return previous == len(trip.legs)
