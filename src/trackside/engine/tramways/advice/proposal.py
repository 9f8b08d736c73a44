"""The administration that the bot proposes, for the player to accept or change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations
from math import fsum

from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.model.board import SiteId
from trackside.engine.tramways.model.cards import (
    ADMINISTRATION_ICONS,
    CALM,
    MONEY,
    PASSENGER,
    WORKER,
    Card,
    CardId,
    Icon,
)
from trackside.engine.tramways.model.moves import Administer, Move, Use
from trackside.engine.tramways.model.state import Cards
from trackside.engine.tramways.rules.outcomes import outcome_of
from trackside.engine.tramways.rules.phases.administration import open_to_passengers

_SPARE_CASH = 8


def plays_of(card: Card) -> list[tuple[Icon, ...]]:
    """Each set of a card's administration icons, the smallest first."""
    icons = sorted(icon for icon in card.icons if icon.kind in ADMINISTRATION_ICONS)
    sets = chain.from_iterable(combinations(icons, size + 1) for size in range(len(icons)))
    return list(dict.fromkeys(sets))


def sites_for_passengers(adviser: Adviser) -> list[SiteId]:
    """The buildings open to a passenger: unchosen first, with hints on the player's links."""
    position = adviser.position
    links = position.completed_links(adviser.view.seat) if adviser.board.hints else ()
    return sorted(
        open_to_passengers(adviser.board, position),
        key=lambda site: (
            site in position.arrivals,
            -sum(site in (link.start, link.end) for link in links),
        ),
    )


def arrange(
    adviser: Adviser,
    plays: Mapping[CardId, tuple[Icon, ...]],
    passengers: Sequence[SiteId],
    discards: Cards = (),
) -> Move:
    """These plays as a move, in whichever order leaves less stress."""
    deed = Administer(adviser.view.seat, tuple(passengers))
    uses = tuple(Use(card, icons) for card, icons in sorted(plays.items()))
    moves = [adviser.move(deed, uses)]
    if any(use.further_icons for use in uses):
        # Calm is wasted at the foot of the track, and stress costs HP at its top.
        by_strain = sorted(uses, key=lambda use: use.further_icons - use.icons.count(Icon(CALM)))
        moves += [adviser.move(deed, tuple(order)) for order in (by_strain, by_strain[::-1])]
        moves.sort(key=lambda each: -gain_from(adviser, each))
    return adviser.move(replace(deed, discards=discards), moves[0].payment)


def gain_from(adviser: Adviser, move: Move) -> float:
    old, worth = adviser.view.me, adviser.worth
    new = outcome_of(adviser.board, adviser.view, move).me
    workers = worth.workers(new.workers - old.workers)
    stress = worth.stress(new.stress - old.stress)
    return (
        new.hp - old.hp + worth.money(new.money - old.money) + stress + workers - len(move.lost) / 9
    )


def propose(adviser: Adviser) -> Move:
    board, worth = adviser.board, adviser.worth
    homes = sites_for_passengers(adviser) if worth.rounds_left else []
    plays: dict[CardId, tuple[Icon, ...]] = {}

    def passengers(chosen: Mapping[CardId, tuple[Icon, ...]]) -> int:
        return sum(icons.count(Icon(PASSENGER)) for icons in chosen.values())

    def value(chosen: Mapping[CardId, tuple[Icon, ...]]) -> float:
        if (count := passengers(chosen)) > len(homes):
            return -1000
        # A card that is played makes room for a new one, so it counts little against the play.
        held = fsum(0.15 * (worth.card(card) - adviser.weights.weak_card) for card in chosen)
        held *= bool(worth.rounds_left)
        riders = adviser.weights.placed_passenger * count
        return gain_from(adviser, arrange(adviser, chosen, homes[:count])) + riders - held

    best = 0.0
    for card in _by_urgency(adviser):
        for icons in plays_of(board.cards[card]):
            if (tried := value({**plays, card: icons})) > best + 0.01:
                best, plays = tried, {**plays, card: icons}

    chosen = homes[: passengers(plays)]
    move = arrange(adviser, plays, chosen)
    if not worth.rounds_left:
        return move
    left = sorted({*adviser.view.hand} - {*move.cards_gone}, key=lambda c: (worth.card(c), c))
    weak = [
        card
        for card in left
        if worth.discarding(card) < adviser.weights.weak_card or _is_stale(adviser, card)
    ]
    spare = max(0, outcome_of(board, adviser.view, move).me.money - _SPARE_CASH)
    affordable = 1 + min(2, spare // max(1, board.numbers.discard_price))
    # A card's fee comes before the price of further discards, so only the first may have one.
    weak = weak[:1] + [card for card in weak[1:] if not worth.discard_penalty(card)]
    return arrange(adviser, plays, chosen, (*move.lost, *weak[:affordable]))


def _by_urgency(adviser: Adviser) -> Iterator[CardId]:
    """The hand, with the cards that offer least first, as Workers and Calm are capped."""

    def choices(card: CardId) -> int:
        return sum(i.kind in (WORKER, CALM, MONEY) for i in adviser.board.cards[card].icons)

    return iter(sorted(adviser.view.hand, key=choices))


def _is_stale(adviser: Adviser, card: CardId) -> bool:
    """Whether a card is probably useless: middling, and left in a hand that is nearly full."""
    return (
        len(adviser.view.hand) >= adviser.view.me.hand_limit - 2
        and adviser.worth.discarding(card) < adviser.weights.stale_card
    )
