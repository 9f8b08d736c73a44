"""What a place in the order of play is for, and what a bid or a pass does about it."""

from collections.abc import Iterator
from dataclasses import replace

from trackside.engine.tramways.advice import ideas, trips
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.notation.text import card_title, tell_difference
from trackside.engine.tramways.rules.phases import auction
from trackside.engine.tramways.rules.working_position import WorkingPosition
from trackside.engine.words import ORDINALS, counted, listed

_MAX_PRIZES = 2


def why_bid(adviser: Adviser, amount: int) -> str:
    """A clause on the place that a bid would win, as the other bids stand."""
    free, place = auction.free_places(adviser.position), place_for(adviser, amount)
    if place == free[-1]:
        return f"it only keeps you in: as the bids stand, you would still go {ORDINALS[place]}"
    return f"going {ORDINALS[place]} gives {tell_prizes(adviser, place)}"


def why_pass(adviser: Adviser) -> str:
    """A clause on what a pass gives and saves."""
    position, me = adviser.position, adviser.view.me
    last, highest = ORDINALS[auction.free_places(position)[-1]], auction.highest_bid(position)
    if highest >= me.money + me.credit + adviser.purse.money:
        saving = f"cannot outbid ${highest}" if highest else "have nothing to bid with"
    else:
        saving = f"keep your ${me.money}" if me.money else "spend no card"
    return f"you go {last} {'at no further cost' if me.bid else 'for free'}, and {saving}"


def stake_lines(adviser: Adviser, deed: moves.Bid | moves.Pass) -> list[str]:
    """The lines of a preview that say what a bid or a pass is for, and what the other would do."""
    position = adviser.position
    free, highest = auction.free_places(position), auction.highest_bid(position)
    stress = _first_place_cost(adviser)
    cost = f" Going 1st: {stress}." if stress else ""
    hints = adviser.board.hints
    if isinstance(deed, moves.Pass):
        if not hints:
            return [f"You go {ORDINALS[free[-1]]}."]
        return [
            f"Why: {why_pass(adviser)}.",
            f"A bid of ${highest + 1} or more, paid even if outbid, plays for "
            f"{tell_prizes(adviser, free[0])}.{cost}",
        ]
    below = f"That is below the highest bid, ${highest}. " * (deed.amount < highest)
    place = f"As the bids stand, you would go {ORDINALS[place_for(adviser, deed.amount)]}."
    return [
        f"Why: {why_bid(adviser, deed.amount)}." if hints else place,
        f"{below}You pay now, even if outbid; a pass gives {ORDINALS[free[-1]]} for free." + cost,
    ]


def place_for(adviser: Adviser, amount: int) -> int:
    """The place that a bid would win if all higher ones stood, and nobody else bid more."""
    position = adviser.position
    return auction.free_places(position)[sum(player.bid > amount for player in position.players)]


def tell_prizes(adviser: Adviser, place: int, instead: int | None = None) -> str:
    """What a place gives over a later one: by default, that of a pass."""
    last = auction.free_places(adviser.position)[-1] if instead is None else instead
    prizes = list(_prizes(adviser, place, last))[:_MAX_PRIZES]
    return ", and ".join(prizes) or f"your actions before {counted(last - place, 'more rival')}"


def _prizes(adviser: Adviser, place: int, last: int) -> Iterator[str]:
    board, position = adviser.board, adviser.position
    sound = [card for card in position.offer if not board.cards[card].void]
    if place < len(sound):
        cards = _favourites(adviser)[: place + 1] if place < 2 else []
        example = f", such as {listed(cards, 'or')}" if cards else ""
        yield f"{'first' if place == 0 else ORDINALS[place]} pick of the cards{example}"
        if len(sound) <= last < len(position.offer):
            yield f"an escape from the Void that {ORDINALS[last]} may be left with"
    # With no more passengers than players before the later place, they could all be gone by then.
    scarce = (site for site in position.starts if position.passengers.count(site) <= last)
    if site := next((each for each in scarce if any(trips.payable_trips(adviser, each))), None):
        waiting = position.passengers.count(site)
        which = "one passenger" if waiting == 1 else f"{waiting} passengers"
        yield f"{'an earlier' if place else 'first'} chance at the {which} at {board.title(site)}"


def _favourites(adviser: Adviser) -> list[str]:
    """The cards on offer, less the Voids, in the order in which they would be advised."""
    board, view = adviser.board, adviser.view
    picking = replace(view.position, phase=Phase.PICKS, queue=(view.seat,))
    found = ideas.ideas(replace(adviser, view=replace(view, position=picking)))
    cards = (idea.deed.card for idea in found if isinstance(idea.deed, moves.Pick))
    return [card_title(board, card) for card in cards if not board.cards[card].void]


def _first_place_cost(adviser: Adviser) -> str:
    """What going first does to the player's stress, while that place is free."""
    position = adviser.position
    turn = WorkingPosition(adviser.board, position, adviser.view.seat)
    turn.strain(auction.first_place_stress(adviser.board, position))
    return tell_difference(position, turn) if 0 in auction.free_places(position) else ""
