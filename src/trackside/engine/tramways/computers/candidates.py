"""The actions that `hard` chooses its round from: those open now, and those that they open."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import nlargest

from trackside.engine.tramways.advice import ideas
from trackside.engine.tramways.advice.action_values import ActionValues, Effect
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.ideas import Idea
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.rules.actions import construct, rails
from trackside.engine.tramways.rules.actions.destinations import price_of_hp
from trackside.engine.tramways.rules.need import Need
from trackside.engine.tramways.rules.perform import need_of
from trackside.engine.tramways.rules.phases.refill import due_passengers
from trackside.engine.tramways.rules.working_position import WorkingPosition

_MAX_LINKS, _MAX_TRIPS_ALIKE, _MAX_BUILDINGS = 6, 2, 2
_A_CARD = 0.7  # HP that the other actions lose with it
_MAX_TRIPS = 18
_MAX_SEQUELS = 2  # trips that a new link or building opens


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """An action, apart from its cards."""

    deed: moves.Deed
    need: Need
    effect: Effect  # with what lasts valued from the end of this round
    gain: float  # what it seems worth now, to rank unfinished plans by
    subject: object  # no plan has two actions with the same, unless it is None
    start: SiteId | None = None  # of a trip
    price: int = 0  # cash that it needs beforehand
    after: "Candidate | None" = None  # the action that opens it


@dataclass(frozen=True)
class Candidates:
    """Finds the candidates of a seat that is about to act."""

    adviser: Adviser

    @cached_property
    def _ahead(self) -> Adviser:
        """The seat with what this round may still bring it: the refill, and a worker."""
        board, position = self.adviser.board, self.adviser.position
        turn = WorkingPosition(board, position, self.adviser.view.seat)
        if position.phase is Phase.FIRST_ACTION:
            turn.add_passengers(*due_passengers(board, position))
        if self.adviser.worth.actions_left and not turn.me.workers:
            turn.give(turn.seat, workers=1)
        return self.adviser.at(turn.position)

    def all(self) -> list[Candidate]:
        ahead = self._ahead
        links = _best(ideas.link_ideas(ahead), _MAX_LINKS) or _best(ideas.part_link_ideas(ahead), 2)
        found = [
            *links,
            *_best(ideas.construct_ideas(ahead), _MAX_BUILDINGS),
            *_varied_trips(ahead),
            *ideas.upgrade_link_ideas(ahead),
            *ideas.upgrade_building_ideas(ahead),
            Idea(0, moves.TakeMoney(), ""),
        ]
        first = list(_candidates(ahead, found))
        return first + [sequel for each in first for sequel in self._sequels(each)]

    def of(self, deed: moves.Deed) -> list[Candidate]:
        """A legal action as a candidate, and then those that it opens."""
        adviser = self.adviser
        partial = isinstance(deed, moves.Build) and deed.path[-1] not in adviser.board.site_at
        known = (idea for idea in ideas.part_link_ideas(adviser) if idea.deed == deed)
        idea = next(known, None) if partial else None
        own = next(_candidates(self._ahead, [idea or Idea(0, deed, "")]))
        return [own, *self._sequels(own)]

    def _sequels(self, first: Candidate) -> Iterator[Candidate]:
        board, deed = self.adviser.board, first.deed
        if not self.adviser.worth.actions_left:
            return
        turn = WorkingPosition(board, self._ahead.position, self.adviser.view.seat)
        upgrade: moves.Deed
        if isinstance(deed, moves.Construct):
            construct.construct(turn, deed)
            ends, upgrade = {deed.site}, moves.UpgradeBuilding(deed.site)
        elif isinstance(deed, moves.Build) and deed.path[-1] in board.site_at:
            rails.build(turn, deed)
            joined = turn.position.links[-1].start, board.site_at[deed.path[-1]]
            ends, upgrade = {*joined}, moves.UpgradeLink(*joined)
        else:
            return
        then = self.adviser.at(turn.position)
        near = ends | {site for end in ends for site in then.journeys.next_to(end)}
        starts = (start for start in then.position.starts if start in near)
        trips = (idea for start in starts for idea in ideas.trip_ideas_from(then, start, ends))
        found = [*_best(trips, _MAX_SEQUELS), *ideas.if_payable(then, upgrade)]
        yield from _candidates(then, found, first)


def _best(found: Iterable[Idea], count: int) -> list[Idea]:
    return nlargest(count, found, key=lambda idea: idea.value)


def _varied_trips(adviser: Adviser) -> list[Idea]:
    """The best trips, with short ones from each building: the long ones all want the same cards."""
    alike: dict[tuple[SiteId, int], list[Idea]] = defaultdict(list)
    for idea in ideas.trip_ideas(adviser):
        if isinstance(trip := idea.deed, moves.Trip):
            alike[trip.start, min(len(trip.legs), 3)].append(idea)
    kept = (idea for group in alike.values() for idea in _best(group, _MAX_TRIPS_ALIKE))

    def for_its_cards(idea: Idea) -> float:
        return idea.value - _A_CARD * len(getattr(idea.deed, "legs", ()))

    return nlargest(_MAX_TRIPS, kept, key=for_its_cards)


def _candidates(
    adviser: Adviser, found: Iterable[Idea], after: Candidate | None = None
) -> Iterator[Candidate]:
    board, view, gains = adviser.board, adviser.view, adviser.gains
    lasting = ActionValues(adviser.worth.at_round_end)
    for idea in found:
        deed = idea.deed
        need = need_of(board, view, deed)
        effect, gain = lasting.effect(deed), gains.action(deed, 0)
        if isinstance(deed, moves.Trip):
            yield Candidate(
                deed, need, effect, gain, None, deed.start, _price(adviser, deed), after
            )
            for other in _other_purchases(adviser, deed):
                effect, gain = lasting.effect(other), gains.action(other, 0)
                price = _price(adviser, other)
                yield Candidate(other, need, effect, gain, None, deed.start, price, after)
            continue
        subject = _subject(deed)
        if isinstance(deed, moves.Build):
            link = rails.link_after(board, view.position, view.seat, deed.path)
            subject = frozenset((link.start, link.end))
            if not link.end and idea.words:  # only the idea knows where the link is going
                hope = idea.value - adviser.value(deed, need)
                effect, gain = effect._replace(value=effect.value + hope), gain + hope
        yield Candidate(deed, need, effect, gain, subject, after=after)


def _price(adviser: Adviser, trip: moves.Trip) -> int:
    return price_of_hp(adviser.board, trip.choice.hp) if isinstance(trip.choice, moves.Buy) else 0


def _other_purchases(adviser: Adviser, trip: moves.Trip) -> Iterator[moves.Trip]:
    """The same trip with other amounts of HP, as the rest of the round changes the cash."""
    if isinstance(trip.choice, moves.Buy):
        most = len(adviser.board.numbers.leisure_prices)
        for hp in range(max(0, trip.choice.hp - 2), min(most, trip.choice.hp + 3) + 1):
            if hp != trip.choice.hp:
                yield replace(trip, choice=moves.Buy(hp))


def _subject(deed: moves.Deed) -> object:
    match deed:
        case moves.UpgradeLink(one, other):
            return "upgrade", frozenset((one, other))
        case moves.UpgradeBuilding(site):
            return "upgrade", frozenset([site])
        case moves.Construct(site):
            return site
    return None
