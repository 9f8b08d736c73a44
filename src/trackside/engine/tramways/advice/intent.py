"""A move as a player asks for it, and choosing the route and the payment that it leaves open."""

from collections import Counter
from dataclasses import dataclass, replace

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice import links, trips
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.proposal import propose
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.moves import (
    Administer,
    Deed,
    DestinationChoice,
    Move,
    Payment,
    Use,
)
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Cards, Phase
from trackside.engine.tramways.rules.actions.trips import trip_need
from trackside.engine.tramways.rules.need import LET_ME_PAY
from trackside.engine.tramways.rules.perform import check_held, need_of, takes_void, wrong_phase

_MAX_DEEDS_TRIED = 30


@dataclass(frozen=True, slots=True)
class LinkAim:
    """A link between two sites, by a route that is left open."""

    origin: str
    target: SiteId
    partly: bool
    either_way: bool = False  # it may be built from the target instead


@dataclass(frozen=True, slots=True)
class TripAim:
    """A trip with some of its stops, by links that are left open."""

    start: SiteId
    calls: tuple[trips.NamedStop, ...]
    choice: DestinationChoice | None


@dataclass(frozen=True, slots=True)
class Proposal:
    """Whatever administration the bot proposes."""


Aim = Deed | LinkAim | TripAim | Proposal


@dataclass(frozen=True, slots=True)
class Intent:
    """A move as it was typed, with as much of the payment as was named."""

    aim: Aim
    cards: Payment = ()  # a use with no icon and no Strip leaves open what is used of the card
    lost: Cards = ()


def goal_of(adviser: Adviser, aim: Aim) -> str:
    """The title of the site that an aim builds toward, if it has one."""
    return adviser.board.title(aim.target) if isinstance(aim, LinkAim) else ""


def deeds_for(adviser: Adviser, aim: Deed | LinkAim | TripAim) -> list[Deed]:
    """The deeds that would meet an aim, the best first."""
    if isinstance(aim, LinkAim | TripAim) and not adviser.position.phase.acting:
        raise wrong_phase(adviser.view)
    if isinstance(aim, LinkAim) and aim.either_way:
        return _both_ways(adviser, aim)
    if isinstance(aim, LinkAim):
        return [*links.ways_to_build(adviser, aim.origin, aim.target, aim.partly)]
    if isinstance(aim, TripAim):
        routes = trips.ways_to_travel(adviser, aim.start, aim.calls)
        choice = aim.choice
        if choice is None and routes[0].end in adviser.position.buildings:
            only, *others = trips.affordable_choices(adviser, routes[0])
            # If the hand cannot pay, that is the refusal to give, and not the open choice.
            payable = adviser.purse.cheapest(trip_need(adviser.position, routes[0]))
            choice = None if others and payable else only
        return [replace(route, choice=choice) for route in routes]
    return [aim]


def _both_ways(adviser: Adviser, aim: LinkAim) -> list[Deed]:
    found: list[Deed] = []
    refusals = []
    for ends in (aim.origin, aim.target), (aim.target, aim.origin):
        try:
            found += links.ways_to_build(adviser, *ends, partly=False)
        except Refusal as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return found


def resolve(adviser: Adviser, wish: Intent) -> Move:
    """The best whole move that an intent allows."""
    if isinstance(wish.aim, Proposal):
        if adviser.position.phase is not Phase.ADMINISTRATION:
            raise wrong_phase(adviser.view, Administer)
        return propose(adviser)
    check_held(adviser.view, tuple(use.card for use in wish.cards))
    refusals = []
    for deed in deeds_for(adviser, wish.aim)[:_MAX_DEEDS_TRIED]:
        try:
            payment = _payment(adviser, deed, wish)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        return _losing(adviser, deed, payment, wish.lost)
    raise refusals[0]


def _losing(adviser: Adviser, deed: Deed, payment: Payment, named: Cards) -> Move:
    """The move with the named cards lost. The one named for a Void may take another with it."""
    if not named:
        return adviser.move(deed, payment)
    if takes_void(adviser.board, deed):
        named = next((lost for lost in adviser.losses(deed, payment) if lost[:1] == named), named)
    return Move(deed, payment, named)


def _payment(adviser: Adviser, deed: Deed, wish: Intent) -> Payment:
    named = wish.cards
    spelt_out = bool(named) and all(use.icons or use.strip for use in named)
    if isinstance(wish.aim, TripAim):  # a Strip beside an icon is free, so people leave it unsaid
        spelt_out &= any(use.strip for use in named)
    if isinstance(deed, Administer) or (spelt_out and not isinstance(wish.aim, LinkAim)):
        need_of(adviser.board, adviser.view, deed)
        return named
    if not named:
        kept = tuple(card for card in adviser.view.hand if card not in wish.lost)
        return adviser.payments(deed, among=kept if wish.lost else None)[0]
    for payment in adviser.payments(deed, every=True, among=tuple(use.card for use in named)):
        uses = {use.card: use for use in payment}
        if all(use.card in uses and _covers(uses[use.card], use) for use in named):
            return payment
    raise Refusal(Rule.SPARE_ICON, "That move has no use for all that you named.", LET_ME_PAY)


def _covers(use: Use, named: Use) -> bool:
    return not Counter(named.icons) - Counter(use.icons) and use.strip >= named.strip
