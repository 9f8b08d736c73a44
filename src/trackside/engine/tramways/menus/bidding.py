"""The auction's first step, which says what is at stake."""

from trackside.engine.draft import Choice, Draft, Menu
from trackside.engine.tramways.advice import ideas
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.menus.draft_text import Screen
from trackside.engine.tramways.menus.stakes import why_bid, why_pass
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.notation.situation import tell_offered
from trackside.engine.tramways.notation.suggest import offer
from trackside.engine.tramways.notation.text import card_name, tell_phase
from trackside.engine.tramways.rules.phases import auction
from trackside.engine.words import ORDINALS, listed


def auction_lines(adviser: Adviser, brief: bool = False) -> list[str]:
    """What the order of play is for, the cards on offer, the bids and the player's money.

    A `brief` heading leaves the terms of a bid to the preview that follows it.
    """
    board, position, me = adviser.board, adviser.position, adviser.view.me
    highest, icons = auction.highest_bid(position), adviser.purse.money
    free = auction.free_places(position)
    facts = (
        f"The highest bid is ${highest}." if highest else "Nobody has bid.",
        f"Still free: {listed(ORDINALS[place] for place in free)}."
        * (len(free) < len(position.order)),
        f"You have ${me.money} and stress {board.numbers.stress_track[me.stress]}.",
        f"The ${me.credit} on cards that you played counts again." if me.credit else "",
        f"Your Money icons can add ${icons}." if icons else "",
    )
    heading = "**Bid for the order of play.**" + " In that order, each takes one of:" * bool(
        position.offer
    )
    return [
        heading if brief else tell_phase(board, position, adviser.view.seat),
        *(
            f"• {card_name(board, card)}: {tell_offered(board, position, card)}"
            for card in position.offer
        ),
        " ".join(filter(None, facts)),
    ]


def choose_bid(adviser: Adviser) -> Screen:
    found = ideas.ideas(adviser)
    amounts = sorted(idea.deed.amount for idea in found if isinstance(idea.deed, moves.Bid))
    bids = tuple(filter(None, (offer(adviser, f"bid {amount}") for amount in amounts)))
    advised = next((bid for bid in bids if bid.text == found[0].words), None)
    advice = f"If you pass, you go {ORDINALS[auction.free_places(adviser.position)[-1]]}."
    if not adviser.board.hints:
        advised = None
    elif advised and isinstance(deed := found[0].deed, moves.Bid):
        advice += f" I would bid ${deed.amount}: {why_bid(adviser, deed.amount)}."
    else:
        advice = f"I would pass: {why_pass(adviser)}."
    keys = (Choice("Pass", "pass"), *filter(None, [advised]))
    menus = (Menu("Choose a bid", bids),) if bids else ()
    return Screen(Draft("\n".join([*auction_lines(adviser), advice]), menus, (keys,)))
