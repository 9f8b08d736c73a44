"""Taking a face-up card: in the Parcel draft, from the Ticket Books, and after each auction."""

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.moves import Pick
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Cards, Phase, Position, Trace
from trackside.engine.tramways.rules.working_position import WorkingPosition
from trackside.engine.words import listed


def on_offer(position: Position) -> Cards:
    if position.phase is Phase.BOOKS:
        return tuple(book.top for book in position.books)
    return position.offer


def check_pick(position: Position, deed: Pick) -> None:
    if deed.card not in on_offer(position):
        remedy = f"Pick {listed(map(str, on_offer(position)), 'or')}."
        raise Refusal(Rule.NOT_ON_OFFER, f"Card {deed.card} is not on offer.", remedy)


def pick(turn: WorkingPosition, deed: Pick) -> None:
    turn.gained.append(deed.card)
    turn.change(offer=tuple(card for card in turn.position.offer if card != deed.card))
    if turn.board.cards[deed.card].kind == "parcel":
        site = str(deed.card)
        turn.change(owners={**turn.position.owners, site: turn.seat})
        turn.leave(Trace(turn.seat, (site,)))
    turn.tallies.append("card_picked")
