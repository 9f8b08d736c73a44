"""Refusing a planned order that can never be played. One that only might fail is accepted."""

from collections.abc import Sequence

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import SeatView
from trackside.engine.tramways.plans.orders import Order, Stage
from trackside.engine.tramways.plans.simulation import after, simulate, turns_left
from trackside.engine.tramways.rules.perform import check_held
from trackside.engine.tramways.rules.phases import picks
from trackside.engine.words import counted, listed

# Nothing that anybody does later in a round mends these.
_PERMANENT_REFUSALS = frozenset(
    (
        Rule.WRONG_PHASE,
        Rule.NOT_YOUR_TURN,
        Rule.BID_TOO_LOW,
        Rule.NOT_ON_CARD,
        Rule.BROKEN_PATH,
        Rule.NO_TILE_THERE,
        Rule.BRIDGE_STRAIGHT,
        Rule.SIDE_TAKEN,
        Rule.ALREADY_BUILT,
        Rule.SOLD_OUT,
        Rule.UPGRADED_ONCE,
        Rule.VISITED_TWICE,
    )
)


def check_room(view: SeatView, stage: Stage, planned: int) -> None:
    left = turns_left(view, stage)
    if not left and not view.position.round and stage >= Stage.AUCTION:
        why = "A plan lasts for one round, and the first has not begun."
        ranking = " or ".join(map(str, picks.on_offer(view.position)[:2]))
        raise Refusal(Rule.WRONG_PHASE, why, f"Until it does, plan picks, as in `pick {ranking}`.")
    if not left:
        why = "You have no such move left in this round, and a plan ends with the round."
        raise Refusal(Rule.WRONG_PHASE, why, "Plan it when the next round has begun.")
    if stage is Stage.ACTIONS and planned >= left:
        why = f"You have {counted(left, 'action')} left in this round, and no more can be planned."
        raise Refusal(Rule.WRONG_PHASE, why, "Cancel an order first.")


def check_possible(board: Board, view: SeatView, before: Sequence[Order], order: Order) -> None:
    position, aim = view.position, order.wish.aim
    stage = order.stage(board, position)
    if stage in (Stage.DRAFT, Stage.PICKS):
        _check_on_offer(board, order, position.offer)
    else:  # a card that is deep in a Book may come to its top
        _check_among(order.cards, board.cards_of("development"), "a Development card")
    if order.up_to and isinstance(aim, moves.Bid) and not aim.amount:
        raise Refusal(Rule.BID_TOO_LOW, "A bid is at least $1.", "To make none, plan `pass`.")

    to_gain = {*position.offer, *board.cards_of("development"), *board.cards_of("building")}
    to_gain -= {*view.deck, *(card for player in position.players for card in player.discards)}
    discards = aim.discards if isinstance(aim, moves.Administer) else ()
    named = (*(use.card for use in order.wish.cards), *order.wish.lost, *discards)
    check_held(view, tuple(card for card in named if card not in to_gain))
    try:
        simulate(board, after(board, view, before), order)
    except Refusal as refusal:
        if refusal.rule in _PERMANENT_REFUSALS:
            raise


def _check_on_offer(board: Board, order: Order, offer: Sequence[int]) -> None:
    """A ranking may name cards that rivals have taken, so long as one of its cards is left."""
    some_left = any(card in offer for card in order.cards)
    kinds = ("parcel", "auction") if some_left else ()
    _check_among([c for c in order.cards if board.cards[c].kind not in kinds], offer, "on offer")


def _check_among(named: Sequence[int], cards: Sequence[int], what: str) -> None:
    for card in named:
        if card not in cards:
            remedy = f"Choose from {listed(map(str, cards))}."
            raise Refusal(Rule.NOT_ON_OFFER, f"Card {card} is not {what}.", remedy)
