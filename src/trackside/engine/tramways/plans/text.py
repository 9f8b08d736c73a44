"""What an order would come to, in words."""

from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.state import SeatView
from trackside.engine.tramways.notation.text import (
    tell_cards,
    tell_discards,
    tell_outcome,
    tell_tiles,
)
from trackside.engine.tramways.plans.orders import Order
from trackside.engine.tramways.rules.phases.auction import highest_bid


def tell_limit(board: Board, view: SeatView, limit: int) -> str:
    told = "It outbids the highest by $1 each turn, or else passes. Every bid is paid."
    highest = highest_bid(view.position)
    if highest > view.me.bid and highest >= limit:
        return f"The highest bid is ${highest} already, so as things stand it passes."
    cash, on_cards = view.me.money, view.me.credit + Adviser(board, view).purse.money
    if limit <= cash + on_cards:
        return told
    cards = f"${on_cards} on cards" if on_cards else "no money on cards"
    return f"{told} With ${cash} and {cards}, you can bid ${cash + on_cards} at most."


def tell_gone(view: SeatView, order: Order) -> str:
    """A sentence on the Parcels or Auction cards of a ranking that are not on offer, if any."""
    offer = view.position.offer
    gone = [card for card in order.cards if card not in offer] if offer else []
    return f"Not on offer: {tell_cards(gone)}." if gone else ""


def tell_forecast(board: Board, view: SeatView, move: moves.Move) -> str:
    cards = [use.card for use in move.payment]
    parts = [
        tell_tiles(board, move.deed) if isinstance(move.deed, moves.Build) else "",
        f"plays {tell_cards(cards)}" if cards else "",
        tell_discards(move),
        tell_outcome(board, view, move),
    ]
    return f"As things stand: {'; '.join(filter(None, parts))}." if any(parts) else ""
