"""Simulating planned orders: the move that each would be, if the others did nothing."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.intent import Intent, LinkAim, TripAim, deeds_for, resolve
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.moves import Move
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Phase, SeatView
from trackside.engine.tramways.plans.cost import cost_of
from trackside.engine.tramways.plans.orders import Order, Stage
from trackside.engine.tramways.rules.outcomes import outcome_of
from trackside.engine.tramways.rules.perform import perform, takes_void, view_after
from trackside.engine.tramways.rules.phases import auction, picks, refill
from trackside.engine.words import listed

_ACTIONS_A_ROUND = 3
_MAX_PAYMENTS_TRIED = 20


def turns_left(view: SeatView, stage: Stage) -> int:
    """How many more moves the seat has in this stage; in an auction, 1 stands for any number."""
    position, now = view.position, Stage.of(view.position)
    if stage < now or (stage >= Stage.AUCTION) != bool(position.round):
        return 0
    if stage == now:
        to_come = _ACTIONS_A_ROUND - 1 if position.phase is Phase.FIRST_ACTION else 0
        return position.queue.count(view.seat) + to_come
    if stage is Stage.PICKS and not position.offer:
        return 0
    return _ACTIONS_A_ROUND if stage is Stage.ACTIONS else 1


def to_come(board: Board, view: SeatView, orders: Iterable[Order]) -> list[Order]:
    """The orders whose time has not passed."""
    return [order for order in orders if turns_left(view, order.stage(board, view.position))]


def at_stage(view: SeatView, stage: Stage) -> SeatView:
    """The view as if it were the seat's turn in that stage."""
    position = view.position
    phase = position.phase if stage == Stage.of(position) else stage.phase
    turns = position.queue.count(view.seat) if phase is Phase.LAST_ACTIONS else 1
    return replace(view, position=replace(position, phase=phase, queue=(view.seat,) * (turns or 1)))


def at_next_turn(board: Board, view: SeatView, stage: Stage) -> SeatView:
    """Like `at_stage`, but after the seat's first action it also brings the new passengers."""
    position = view.position
    acted = position.phase is Phase.FIRST_ACTION and view.seat not in position.queue
    if not (acted and stage is Stage.ACTIONS):
        return at_stage(view, stage)
    passengers = tuple(sorted(position.passengers + refill.due_passengers(board, position)))
    queue = (view.seat,) * (_ACTIONS_A_ROUND - 1)
    position = replace(position, phase=Phase.LAST_ACTIONS, queue=queue, passengers=passengers)
    return replace(view, position=position)


def move_for(board: Board, view: SeatView, order: Order, later: Sequence[Order] = ()) -> Move:
    """The legal move that an order comes to in this view, or a `Refusal`."""
    move = _move_sparing_later_orders(board, view, order, later)
    if rises := _rises(board, view, order, move):
        why = f"It now costs {listed(rises)} than when you planned it."
        raise Refusal(Rule.DEARER, why, "If it is still worth that, play it or plan it again.")
    return move


def _within_agreed_cost(board: Board, view: SeatView, order: Order, move: Move) -> Move:
    """The move, or if it has become dearer, another way to carry out the order that has not."""
    wish, adviser = order.wish, Adviser(board, view)
    if not _rises(board, view, order, move) or wish.cards or wish.lost:
        return move
    aim = wish.aim
    if isinstance(aim, TripAim) and isinstance(move.deed, moves.Trip):
        aim = replace(aim, choice=move.deed.choice)
    deeds = deeds_for(adviser, aim) if isinstance(aim, LinkAim | TripAim) else [move.deed]
    others = (
        adviser.move(deed, payment)
        for deed in filter(adviser.can_pay, deeds[:_MAX_PAYMENTS_TRIED])
        for payment in adviser.payments(deed)
    )
    tried = islice(others, _MAX_PAYMENTS_TRIED)
    return next((other for other in tried if not _rises(board, view, order, other)), move)


def _rises(board: Board, view: SeatView, order: Order, move: Move) -> list[str]:
    return cost_of(board, view, move).over(order.agreed) if order.agreed else []


def _move_sparing_later_orders(
    board: Board, view: SeatView, order: Order, later: Sequence[Order]
) -> Move:
    """The order's move, paid with least stress and so as to leave later orders their cards."""
    move = _within_agreed_cost(board, view, order, _move_alone(board, view, order))
    if not (later and move.cards_gone) or order.wish.cards or order.wish.lost:
        return move
    spent = view_after(board, view, move)
    most = _playable(board, replace(spent, hand=tuple(sorted({*view.hand, *spent.hand}))), later)
    if _playable(board, spent, later) >= most:
        return move
    tried = islice(_other_payments(board, view, move), _MAX_PAYMENTS_TRIED)
    others = (other for other in tried if not _rises(board, view, order, other))
    return max((move, *others), key=lambda k: _playable(board, view_after(board, view, k), later))


def _other_payments(board: Board, view: SeatView, move: Move) -> Iterator[Move]:
    adviser, cost = Adviser(board, view), cost_of(board, view, move)
    if takes_void(board, move.deed):  # the card that it discards may have a consequence
        others = (replace(move, lost=lost) for lost in adviser.losses(move.deed, ()))
        yield from (other for other in others if not cost_of(board, view, other).over(cost))
        return
    for payment in adviser.payments(move.deed, every=True):
        for lost in adviser.losses(move.deed, payment):
            other = Move(move.deed, payment, lost)
            if perform(board, view, other).stress_taken > cost.stress:
                return
            yield other


def _playable(board: Board, view: SeatView, orders: Sequence[Order]) -> int:
    """How many of the orders would be played, each paid for with no thought of the next."""
    played = 0
    for order in orders:
        with suppress(Refusal):
            view = simulate(board, view, order)[1]
            played += 1
    return played


def _move_alone(board: Board, view: SeatView, order: Order) -> Move:
    adviser, aim = Adviser(board, view), order.wish.aim
    if order.up_to and isinstance(aim, moves.Bid):
        bid = moves.Bid(auction.highest_bid(view.position) + 1)
        within = bid.amount <= aim.amount and adviser.can_pay(bid)
        return resolve(adviser, Intent(bid if within else moves.Pass()))
    wish = order.with_ranking(*still_on_offer(view, order)).wish if order.ranking else order.wish
    if order.fallbacks and isinstance(wish.aim, moves.Pick) and not board.cards[wish.aim.card].void:
        wish = replace(wish, lost=())  # it was meant for a Void card in the ranking
    move = resolve(adviser, wish)
    outcome_of(board, view, move)  # refuses an illegal one
    return move


def still_on_offer(view: SeatView, order: Order) -> list[moves.DestinationChoice]:
    """The choices of a ranking that are left. With none, it refuses."""
    position = view.position
    at_commerce = isinstance(order.wish.aim, TripAim)
    there = [book.top for book in position.books] if at_commerce else picks.on_offer(position)
    left = [k for k in order.ranking if not isinstance(k, moves.Pick) or k.card in there]
    if not left:
        cards = listed(map(str, order.cards))
        why = f"Cards {cards} are" if len(order.cards) > 1 else f"Card {cards} is"
        remedy = f"Pick {listed(map(str, there), 'or')}." if there else "Choose something else."
        raise Refusal(Rule.NOT_ON_OFFER, f"{why} not on offer.", remedy)
    return left


def simulate(
    board: Board, view: SeatView, order: Order, later: Sequence[Order] = ()
) -> tuple[Move, SeatView]:
    """Tries an order in its own stage. Only an action leaves the view after it in that stage."""
    stage = order.stage(board, view.position)
    staged = at_next_turn(board, view, stage)
    move = move_for(board, staged, order, later)
    after = view_after(board, staged, move)
    if stage is Stage.ACTIONS:
        return move, after
    now = view.position
    after = replace(after, position=replace(after.position, phase=now.phase, queue=now.queue))
    # A rival may take the card first, so later orders count on it only if they must.
    if stage is Stage.PICKS and order.fallbacks:
        without = _playable(board, view, later)
        if without == len(later) or without >= _playable(board, after, later):
            return move, view
    return move, after


def priced(board: Board, view: SeatView, orders: Sequence[Order]) -> Iterator[Order]:
    """The orders, each action without an agreed cost now having its cost as things stand."""
    for done, order in enumerate(orders, 1):
        agreed = order.agreed
        with suppress(Refusal):
            move, ahead = simulate(board, view, order, orders[done:])
            if agreed is None and order.stage(board, view.position) is Stage.ACTIONS:
                agreed = cost_of(board, at_next_turn(board, view, Stage.ACTIONS), move)
            view = ahead
        yield replace(order, agreed=agreed)


def after(board: Board, view: SeatView, orders: Sequence[Order]) -> SeatView:
    """The view after these orders, leaving out any that would fail as things stand."""
    for done, order in enumerate(orders, 1):
        with suppress(Refusal):
            view = simulate(board, view, order, orders[done:])[1]
    return view
