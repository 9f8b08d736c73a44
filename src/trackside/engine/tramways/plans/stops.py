"""Stopping a plan at an order that cannot be played, and the orders that would carry it on."""

from collections.abc import Sequence
from dataclasses import replace

from trackside.engine.game import MAX_MOVE_LENGTH
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.menus.proposals import proposed_moves
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import SeatView
from trackside.engine.tramways.notation.suggest import tell_briefly, tell_gist
from trackside.engine.tramways.plans.orders import (
    Order,
    Stage,
    read_order,
    write_order,
)
from trackside.engine.tramways.plans.simulation import after, move_for, priced, simulate
from trackside.engine.words import listed


def explain_stop(
    board: Board, view: SeatView, order: Order, rest: Sequence[Order], refusal: Refusal
) -> tuple[str, str]:
    """Why the plan stops and what going on would do, and the orders that would go on.

    This phase's other orders are cancelled, as they may rely on this one. Going on brings back
    those that can still be played at their agreed cost.
    """
    now = Stage.of(view.position)
    cancelled = [each for each in rest if each.stage(board, view.position) is now]
    later = rest[len(cancelled) :]
    dearer = refusal.rule == Rule.DEARER
    stopped = f"I could not play `{write_order(board, order)}`. {refusal.why}"
    stopped += " Your other orders for this phase are cancelled too." * bool(cancelled)
    if not (dearer or board.hints):  # to go on, it would have to advise
        return stopped, ""
    onward = [replace(order, agreed=None) if dearer else _advised(board, view)]
    for each in cancelled:
        if _can_follow(board, view, onward, each, later):
            onward.append(each)

    move = move_for(board, view, onward[0], [*_unpriced(onward[1:]), *later])
    what = "play it at today's cost" if dearer else "do this instead"
    kept = listed(f"`{write_order(board, each)}`" for each in onward[1:])
    gist = tell_gist(board, view, move)
    sentences = (
        stopped,
        f"If you continue, I {f'bring back {kept}, but first ' * bool(kept)}{what}:",
        f"**{tell_briefly(board, view, move.deed)}**{f' ({gist})' * bool(gist)}.",
    )
    return " ".join(sentences), _typed(board, onward)


def _advised(board: Board, view: SeatView) -> Order:
    if Stage.of(view.position) is Stage.ADMINISTRATION:
        return read_order(board, view, "admin auto")
    return read_order(board, view, next(proposed_moves(Adviser(board, view))).text)


def _typed(board: Board, orders: Sequence[Order]) -> str:
    return "; ".join(write_order(board, order) for order in orders)


def _unpriced(orders: Sequence[Order]) -> list[Order]:
    return [replace(order, agreed=None) for order in orders]


def _can_follow(
    board: Board, view: SeatView, before: Sequence[Order], order: Order, later: Sequence[Order]
) -> bool:
    """Whether an order given again after these could be played, with none dearer than agreed."""
    orders = [*before, order]
    if before[-1].ends_bidding or len(_typed(board, orders)) > MAX_MOVE_LENGTH:
        return False
    anew = list(priced(board, view, [*_unpriced(orders), *later]))
    if any(
        old.agreed and (not new.agreed or new.agreed.over(old.agreed))
        for old, new in zip(orders, anew, strict=False)
    ):
        return False
    if anew[len(before)].agreed:
        return True
    try:
        simulate(board, after(board, view, before), order)
    except Refusal:
        return False
    return True
