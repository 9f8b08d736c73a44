"""Checking one move and carrying it out. It needs only a seat's view, so previews use it too."""

from dataclasses import replace

from trackside.engine.refusal import Refusal, game_over, not_your_turn
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import Card
from trackside.engine.tramways.model.moves import Deed, Move, Payment
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Cards, Phase, SeatView
from trackside.engine.tramways.rules.actions import construct, rails, trips, upgrades
from trackside.engine.tramways.rules.need import Need, check_payment
from trackside.engine.tramways.rules.phases import administration, auction, picks
from trackside.engine.tramways.rules.working_position import WorkingPosition
from trackside.engine.user_action import Phrase, UserAction
from trackside.engine.words import counted, listed

_WHEN: dict[type | None, str] = {
    moves.Pick: "You can pick a card only before round 1, or right after an auction.",
    moves.Bid: "You can bid only in the auction that opens each round.",
    moves.Pass: "You can pass only in the auction that opens each round.",
    moves.Administer: "Administration comes at the end of each round, after everybody's actions.",
}


def check_running(view: SeatView) -> None:
    if view.position.phase is Phase.OVER:
        raise game_over(Rule.GAME_OVER)


def check_turn(view: SeatView) -> None:
    check_running(view)
    if view.seat not in view.position.to_move:
        raise not_your_turn(Rule.NOT_YOUR_TURN)


def what_is_asked(view: SeatView) -> str:
    """A remedy that says which moves this phase takes."""
    phase = view.position.phase
    if phase.picking:
        return f"Pick a card now, as in `pick {picks.on_offer(view.position)[0]}`."
    if phase.acting:
        return "Take an action now: `build`, `trip`, `construct`, `upgrade` or `take money`."
    if phase is Phase.AUCTION:
        return f"Bid now, as in `bid {auction.least_bid(view.position, view.seat)}`, or `pass`."
    return "It is administration: `admin keep` only draws; with hints, `admin auto` is my proposal."


def wrong_phase(view: SeatView, kind: type | None = None) -> Refusal:
    """The refusal of a kind of deed outside its phase. With no kind, that of an action."""
    why = _WHEN.get(kind, "Actions come after a round's auction, and before its administration.")
    return Refusal(Rule.WRONG_PHASE, why, what_is_asked(view))


def need_of(board: Board, view: SeatView, deed: Deed) -> Need:
    """What a deed takes in cards. Refuses one that no cards would make legal."""
    position, seat, phase = view.position, view.seat, view.position.phase
    match deed:
        case moves.Pick() if phase.picking:
            picks.check_pick(position, deed)
            return Need()
        case moves.Bid() if phase is Phase.AUCTION:
            return auction.need_bid(position, seat, deed)
        case moves.Pass() if phase is Phase.AUCTION:
            return Need()
        case moves.Build() if phase.acting:
            return rails.need_build(board, position, seat, deed)
        case moves.UpgradeLink() if phase.acting:
            return upgrades.need_upgrade_link(board, position, seat, deed)
        case moves.Construct() if phase.acting:
            return construct.need_construct(board, position, seat, deed)
        case moves.UpgradeBuilding() if phase.acting:
            return upgrades.need_upgrade_building(board, position, seat, deed)
        case moves.Trip() if phase.acting:
            return trips.need_trip(board, position, seat, deed)
        case moves.TakeMoney() if phase.acting:
            return Need()
        case moves.Administer() if phase is Phase.ADMINISTRATION:
            return administration.need_administer(board, position, seat, deed)
    raise wrong_phase(view, type(deed))


def consequences_of(board: Board, move: Move) -> list[Card]:
    """The cards whose consequence a move sets off: those played, and perhaps those discarded.

    A card that is lost to a consequence sets off none of its own.
    """
    cards = [use.card for use in move.payment]
    if board.rules.discard_consequences:
        if isinstance(move.deed, moves.Administer):
            cards += move.deed.discards
        elif takes_void(board, move.deed):
            cards += move.lost[:1]
    return [board.cards[card] for card in cards if board.cards[card].consequence]


def takes_void(board: Board, deed: Deed) -> bool:
    return isinstance(deed, moves.Pick) and board.cards[deed.card].void


def cards_to_lose(
    board: Board, view: SeatView, deed: Deed, payment: Payment, lost: Cards = ()
) -> int:
    """How many other cards a move discards. After a Void, that depends on the first of `lost`."""
    held = len(view.hand) - len(payment)
    for_playing = sum(board.cards[use.card].consequence == "discard" for use in payment)
    owed = sum(
        card.consequence == "discard" for card in consequences_of(board, Move(deed, payment, lost))
    )
    if isinstance(deed, moves.Administer):  # cards are played before any is chosen to discard
        held = max(min(held, for_playing), held - len(deed.discards))
    return min(owed + takes_void(board, deed), held)


def check_held(view: SeatView, cards: Cards) -> None:
    for card in cards:
        if card not in view.hand:
            remedy = f"You hold {listed(map(str, view.hand)) or 'no cards'}."
            raise Refusal(Rule.NOT_IN_HAND, f"Card {card} is not in your hand.", remedy)
        if cards.count(card) > 1:
            why = f"Card {card} is named twice, and it can leave your hand only once."
            raise Refusal(Rule.NOT_IN_HAND, why, "Join its icons with `+`, or name another card.")


def _check_cards(board: Board, view: SeatView, move: Move) -> None:
    check_held(view, move.cards_gone)
    for use in move.payment:
        card = board.cards[use.card]
        icons = dict.fromkeys(use.icons)
        lacking = [each.title for each in icons if use.icons.count(each) > card.icons.count(each)]
        lacking += ["Strip"] * (use.strip and not card.strip)
        if lacking or not (use.icons or use.strip):
            why = f"Card {card.id} has no {listed(lacking) or 'use here'} to play."
            remedy = Phrase("{} shows what is on each card.", UserAction.HAND)
            raise Refusal(Rule.NOT_ON_CARD, why, remedy)
    owed = cards_to_lose(board, view, move.deed, move.payment, move.lost)
    if len(move.lost) != owed:
        why = f"That move makes you discard {counted(owed, 'other card')}, not {len(move.lost)}."
        raise Refusal(Rule.FORCED_DISCARD, why, "Leave `lose` out, and I choose the weakest.")


def stress_of_payment(board: Board, need: Need, move: Move) -> int:
    """The stress that a move's cards cost, apart from fees that cannot be paid.

    In administration, further icons are counted later, card by card.
    """
    further = sum(use.further_icons for use in move.payment)
    marked = sum(card.consequence == "stress" for card in consequences_of(board, move))
    at_once = 0 if isinstance(move.deed, moves.Administer) else further
    return at_once + marked + need.reused_strips(move.payment)


def perform(board: Board, view: SeatView, move: Move) -> WorkingPosition:
    """Checks a move, charges its cards' stress and fees, and carries it out."""
    check_turn(view)
    need = need_of(board, view, move.deed)
    _check_cards(board, view, move)
    check_payment(need, move.payment)

    turn = WorkingPosition(board, view.position, view.seat)
    queue = list(view.position.queue)
    queue.remove(view.seat)
    turn.change(queue=tuple(queue))
    turn.change_player(view.seat, discards=tuple(sorted(view.me.discards + move.cards_gone)))
    turn.strain(stress_of_payment(board, need, move))
    for card in consequences_of(board, move):
        if card.consequence == "fee":
            turn.pay_debt(board.numbers.fee)
    _carry_out(turn, move)
    return turn


def view_after(board: Board, view: SeatView, move: Move) -> SeatView:
    """The mover's view after a move, less any Book whose next card it would turn up."""
    turn = perform(board, view, move)
    books = tuple(book for book in turn.position.books if book.top not in turn.gained)
    hand = tuple(sorted({*view.hand, *turn.gained} - {*move.cards_gone}))
    return replace(view, position=replace(turn.position, books=books), hand=hand)


def _carry_out(turn: WorkingPosition, move: Move) -> None:
    match deed := move.deed:
        case moves.Pick():
            picks.pick(turn, deed)
        case moves.Bid():
            auction.bid(turn, deed, move.payment)
        case moves.Pass():
            auction.drop_out(turn)
        case moves.Build():
            rails.build(turn, deed)
        case moves.UpgradeLink():
            upgrades.upgrade_link(turn, deed)
        case moves.Construct():
            construct.construct(turn, deed)
        case moves.UpgradeBuilding():
            upgrades.upgrade_building(turn, deed)
        case moves.Trip():
            trips.travel(turn, deed)
        case moves.TakeMoney():
            turn.give(turn.seat, money=turn.board.numbers.income)
            turn.tallies.append("money_taken")
        case moves.Administer():
            administration.administer(turn, deed, move.payment)
