"""A plan as its player is shown it: each order, and what it would come to as things stand."""

from collections.abc import Iterator, Sequence

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.state import SeatView
from trackside.engine.tramways.plans import reserves, text
from trackside.engine.tramways.plans.orders import Order, Stage, write_order
from trackside.engine.tramways.plans.simulation import at_next_turn, simulate, to_come

_TITLES = {
    Stage.DRAFT: "Draft",
    Stage.BOOKS: "Ticket Books",
    Stage.AUCTION: "Auction",
    Stage.PICKS: "Card",
    Stage.ACTIONS: "Action",
    Stage.ADMINISTRATION: "Administration",
}


def outline_lines(board: Board, view: SeatView, plan: Sequence[Order]) -> Iterator[str]:
    live = to_come(board, view, plan)
    main, held = reserves.split(live)
    notes = _forecasts(board, view, main)
    held_notes = _forecasts(board, reserves.view_for(board, view, main) if held else view, held)
    for order in plan:
        title = "In reserve" if order.reserve else _TITLES[order.stage(board, view.position)]
        note = "Its time has passed."
        if order in live:
            note = next(held_notes if order.reserve else notes)
        yield f"{title}: `{write_order(board, order)}`. {note}".strip()


def _forecasts(board: Board, view: SeatView, orders: Sequence[Order]) -> Iterator[str]:
    for done, order in enumerate(orders, 1):
        note, view = _forecast(board, view, order, orders[done:])
        yield note


def _forecast(
    board: Board, view: SeatView, order: Order, later: Sequence[Order]
) -> tuple[str, SeatView]:
    stage = order.stage(board, view.position)
    if stage is Stage.BOOKS and Stage.of(view.position) is Stage.DRAFT:
        return "The Books are not open yet.", view
    try:
        move, after = simulate(board, view, order, later)
    except Refusal as refusal:
        fate = "be passed over" if order.reserve else "stop the plan"
        return f"As things stand it would {fate}. {refusal.why}", view
    if order.up_to and isinstance(order.wish.aim, moves.Bid):
        return text.tell_limit(board, view, order.wish.aim.amount), after
    if stage.phase.picking:
        several = stage is Stage.DRAFT and bool(order.fallbacks)
        each = "For each of your picks, the first that is left." * several
        if move.lost and board.rules.discard_consequences:
            each = text.tell_forecast(board, at_next_turn(board, view, stage), move)
        return f"{each} {text.tell_gone(view, order)}".strip(), after
    return text.tell_forecast(board, at_next_turn(board, view, stage), move), after
