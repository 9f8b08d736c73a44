"""Candidate moves ("ideas") for suggestions and computers, each with a rough value."""

from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass
from itertools import chain

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice import links, trips
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.bids import Bidding
from trackside.engine.tramways.advice.budget import (
    IDEA_STEPS,
    SEARCH_STEPS,
    TRIP_STEPS,
    within_budget,
)
from trackside.engine.tramways.advice.router import Origin
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.cards import BUILDING_TYPES, CONSTRUCT, PARCEL, Icon
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.model.writing import write_choice, write_deed
from trackside.engine.tramways.rules.actions.rails import link_after
from trackside.engine.tramways.rules.perform import need_of
from trackside.engine.tramways.rules.phases import picks

_MAX_RAIL_LEFT = 3  # what a part-built link may leave to do


@dataclass(frozen=True, slots=True)
class Idea:
    """A deed that the player could pay for, and its rough value in HP."""

    value: float
    deed: moves.Deed
    words: str  # a move that leaves the route and the payment to the bot


def ideas(adviser: Adviser) -> list[Idea]:
    """Every idea for this phase, `in_order`. Administration has `proposal` instead."""
    phase = adviser.position.phase
    if phase.picking:
        return in_order(adviser, pick_ideas(adviser))
    if phase is Phase.AUCTION:
        return in_order(adviser, bid_ideas(adviser))
    whole_links = list(link_ideas(adviser))
    found = [
        *(whole_links or part_link_ideas(adviser)),
        *trip_ideas(adviser),
        *construct_ideas(adviser),
        *upgrade_link_ideas(adviser),
        *upgrade_building_ideas(adviser),
        _idea(adviser, moves.TakeMoney(), adviser.worth.money(adviser.board.numbers.income)),
    ]
    return in_order(adviser, found)


def in_order(adviser: Adviser, found: Iterable[Idea]) -> list[Idea]:
    """The ideas as a player is offered them: the best first, or without hints in board order."""
    return ranked(iter(found)) if adviser.board.hints else list(found)


def ranked(found: Iterator[Idea]) -> list[Idea]:
    return sorted(found, key=lambda idea: -idea.value)


def _idea(adviser: Adviser, deed: moves.Deed, value: float) -> Idea:
    return Idea(value, deed, write_deed(adviser.board, deed))


def if_payable(adviser: Adviser, deed: moves.Deed) -> Iterator[Idea]:
    try:
        need = need_of(adviser.board, adviser.view, deed)
    except Refusal:
        return
    if adviser.purse.cheapest(need):
        yield _idea(adviser, deed, adviser.value(deed, need))


def pick_ideas(adviser: Adviser) -> Iterator[Idea]:
    for card in picks.on_offer(adviser.position):
        yield _idea(adviser, moves.Pick(card), adviser.worth.new_card(card))


def bid_ideas(adviser: Adviser) -> Iterator[Idea]:
    """Passing, valued at 0, and each bid that the player could pay for."""
    me, bidding = adviser.view.me, Bidding(adviser)
    yield _idea(adviser, moves.Pass(), 0)
    standing = [player.bid for player in adviser.position.players]
    for amount in range(me.bid + 1, me.money + me.credit + adviser.purse.money + 1):
        if amount not in standing:
            yield _idea(adviser, moves.Bid(amount), bidding.value(amount))


def link_ideas(adviser: Adviser) -> Iterator[Idea]:
    return _from_every_origin(adviser, _links_from)


def part_link_ideas(adviser: Adviser) -> Iterator[Idea]:
    return _from_every_origin(adviser, _part_links_from)


def _from_every_origin(
    adviser: Adviser, search: Callable[[Adviser, Origin], Iterator[Idea | None]]
) -> Iterator[Idea]:
    if adviser.view.me.workers and adviser.purse.rail_totals:
        searches = (search(adviser, origin) for origin in adviser.origins)
        yield from chain.from_iterable(within_budget(adviser.router, searches))


def _links_from(adviser: Adviser, origin: Origin) -> Iterator[Idea | None]:
    adviser.router.steps += SEARCH_STEPS
    search = adviser.router.search(origin, adviser.purse.rail_totals[-1])
    for target in filter(search.reaches, links.targets(adviser, origin)):
        adviser.router.steps += IDEA_STEPS
        if found := next(links.completions(adviser, origin, target), None):
            deed = moves.Build(found[0])
            yield Idea(adviser.value(deed, found[1]), deed, f"build {origin.name} {target}")
        else:
            yield None


def _part_links_from(adviser: Adviser, origin: Origin) -> Iterator[Idea | None]:
    adviser.router.steps += SEARCH_STEPS
    begun = sum(each.link is not None for each in adviser.origins)
    hope = adviser.weights.part_built * min(1, adviser.worth.future / 2) / (1 + 2 * begun)
    reach = adviser.purse.rail_totals[-1] + _MAX_RAIL_LEFT
    for target in filter(
        adviser.router.search(origin, reach).reaches, links.targets(adviser, origin)
    ):
        adviser.router.steps += IDEA_STEPS
        way = links.cheapest_way(adviser, origin, target, reach)
        if way and (parts := links.beginnings(adviser, way)):
            deed, need = moves.Build(parts[0][0]), parts[0][1]
            gain = hope * adviser.gains.link(
                link_after(adviser.board, adviser.position, adviser.view.seat, way)
            )
            gain -= 0.15 * (len(way) - len(deed.path))
            words = f"build {origin.name} toward {target}"
            yield Idea(gain + adviser.value(deed, need), deed, words)
        else:
            yield None


def trip_ideas(adviser: Adviser) -> Iterator[Idea]:
    return _trip_ideas(adviser, adviser.position.starts, frozenset())


def trip_ideas_from(
    adviser: Adviser, start: SiteId, through: Set[SiteId] = frozenset()
) -> Iterator[Idea]:
    """The best trip to each building, of those that call at all of `through`."""
    return _trip_ideas(adviser, [start], through)


def _trip_ideas(adviser: Adviser, starts: Iterable[SiteId], through: Set[SiteId]) -> Iterator[Idea]:
    searches = (_better_trips(adviser, start, through) for start in starts)
    for found in within_budget(adviser.journeys, searches):
        for value, route in {trip.end: (value, trip) for value, trip in found}.values():
            trip = trips.with_best_choice(adviser, route)
            words = f"trip {trip.start} {trip.end} {write_choice(trip.choice)}".strip()
            yield Idea(trips.value(adviser, trip) if trip.choice else value, trip, words)


def _better_trips(
    adviser: Adviser, start: SiteId, through: Set[SiteId]
) -> Iterator[tuple[float, moves.Trip] | None]:
    """Each trip with its value, or None if an earlier one to the same building is as good."""
    best: dict[SiteId, float] = {}
    for trip in trips.payable_trips(adviser, start):
        if through and not through <= {*trip.stops}:
            continue
        value, new = trips.value(adviser, trip), trip.end not in best
        adviser.journeys.steps += TRIP_STEPS + IDEA_STEPS * new
        if new or value > best[trip.end]:
            best[trip.end] = value
            yield value, trip
        else:
            yield None


def construct_ideas(adviser: Adviser) -> Iterator[Idea]:
    if adviser.purse.holds(Icon(CONSTRUCT)):
        for site in adviser.position.parcels_of(adviser.view.seat):
            for kind in BUILDING_TYPES if adviser.purse.holds(Icon(PARCEL, int(site))) else ():
                yield from if_payable(adviser, moves.Construct(site, kind))


def upgrade_link_ideas(adviser: Adviser) -> Iterator[Idea]:
    for link in adviser.position.completed_links(adviser.view.seat):
        if not link.upgraded:
            yield from if_payable(adviser, moves.UpgradeLink(link.start, link.end or ""))


def upgrade_building_ideas(adviser: Adviser) -> Iterator[Idea]:
    for site in adviser.position.parcels_of(adviser.view.seat):
        if site in adviser.position.buildings:
            yield from if_payable(adviser, moves.UpgradeBuilding(site))
