"""The `hard` computer, which searches the rest of its round, and its review of a move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice import proposal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.ideas import Idea, ideas
from trackside.engine.tramways.advice.weights import TUNED
from trackside.engine.tramways.computers import greedy
from trackside.engine.tramways.model import cards
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.moves import Build, Move, Trip
from trackside.engine.tramways.model.state import Phase, SeatView
from trackside.engine.tramways.rules.perform import need_of, view_after
from trackside.engine.tramways.rules.phases.refill import due_passengers

# For each step of a plan: how many ideas are tried, and how many payments for each.
_ACTION_WIDTHS = ((6, 2), (3, 1), (2, 1))
_PICK_WIDTHS = ((5, 1), (3, 1), (2, 1), (1, 1))
_MAX_DEFICIT = 4  # HP behind the best idea
_LATER_STEP_DISCOUNT = 0.85  # a later step may be spoilt by the others
_THIS_ROUND_SHARE = 0.6  # how much of a new card's use in this round is not counted in its worth


class RoundPlan(NamedTuple):
    value: float
    move: Move


def hard(board: Board, view: SeatView, chance: Random) -> Move:
    adviser = Adviser(board, view, TUNED)
    if not _plans_ahead(view):
        return greedy.choose(adviser, chance, greedy.NORMAL_NOISE)
    return _best_plan(adviser).move


def best_move_and_loss(adviser: Adviser, played: Move, chance: Random) -> tuple[Move, float]:
    """What `hard` would have played, and how many HP worse it finds the move that was."""
    view = adviser.view
    if _plans_ahead(view):
        best, move = _best_plan(adviser)
        idea = next((each for each in ideas(adviser) if each.deed == played.deed), None)
        loss = best - _plan_value(adviser, played, idea, _widths(view)[1:])
    elif view.position.phase is Phase.ADMINISTRATION:
        move = proposal.propose(adviser)
        loss = proposal.gain_from(adviser, move) - proposal.gain_from(adviser, played)
    else:
        move = greedy.choose(adviser, chance, whim=0)
        values = {idea.deed: idea.value for idea in ideas(adviser)}
        loss = values[move.deed] - values.get(played.deed, min(values.values()))
    return move, max(0, loss)


def _plans_ahead(view: SeatView) -> bool:
    return view.position.phase.acting or view.position.phase is Phase.PICKS


def _widths(view: SeatView) -> Sequence[tuple[int, int]]:
    return _ACTION_WIDTHS if view.position.phase.acting else _PICK_WIDTHS


def _best_plan(adviser: Adviser) -> RoundPlan:
    return max(_plans(adviser, _widths(adviser.view)), key=lambda plan: plan.value)


def _plans(adviser: Adviser, widths: Sequence[tuple[int, int]]) -> Iterator[RoundPlan]:
    (breadth, payments), *later = widths
    for idea in _varied(ideas(adviser), breadth):
        try:
            ways = adviser.payments(idea.deed)[:payments]
        except Refusal:
            continue
        for payment in ways:
            move = adviser.move(idea.deed, payment)
            yield RoundPlan(_plan_value(adviser, move, idea, later), move)


def _varied(found: list[Idea], breadth: int) -> list[Idea]:
    """The best ideas, but no more than half of them of one kind: those use the same cards."""
    chosen: list[Idea] = []
    for idea in found:
        alike = sum(type(each.deed) is type(idea.deed) for each in chosen)
        crowded = isinstance(idea.deed, Build | Trip) and 2 * alike >= breadth
        if len(chosen) < breadth and not crowded and idea.value > found[0].value - _MAX_DEFICIT:
            chosen.append(idea)
    return chosen


def _plan_value(
    adviser: Adviser, move: Move, idea: Idea | None, widths: Sequence[tuple[int, int]]
) -> float:
    """The value of a move and of the best that could follow it in this round."""
    after = Adviser(adviser.board, _view_after(adviser, move), adviser.weights)
    if after.position.phase is Phase.ADMINISTRATION:
        rest = _leftovers(after)
    else:
        rest = _LATER_STEP_DISCOUNT * max((plan.value for plan in _plans(after, widths)), default=0)
    if adviser.position.phase is Phase.PICKS:
        return (idea.value if idea else 0) + _THIS_ROUND_SHARE * rest
    return _move_value(adviser, move, idea) + rest


def _move_value(adviser: Adviser, move: Move, idea: Idea | None) -> float:
    board = adviser.board
    if isinstance(move.deed, Build) and move.deed.path[-1] not in board.site_at and idea:
        return idea.value  # only the idea knows where the link is going
    price = adviser.purse.price_of(need_of(board, adviser.view, move.deed), move.payment)
    paid = adviser.worth.money(-board.numbers.fee * price.fees)
    return adviser.gains.action(move.deed, price.stress) + paid - 0.02 * len(move.payment)


def _view_after(adviser: Adviser, move: Move) -> SeatView:
    """The player's next turn, if the others did nothing but take the passengers on the river."""
    board, view, phase = adviser.board, adviser.view, adviser.position.phase
    after = view_after(board, view, move)
    position, seat = after.position, view.seat
    if phase is Phase.PICKS:
        position = replace(position, phase=Phase.FIRST_ACTION, queue=(seat,), offer=())
    elif phase is Phase.FIRST_ACTION:
        left = {site for site in position.passengers if site not in board.river}
        due = due_passengers(board, replace(position, passengers=tuple(left)))
        left |= {site for site in due if site not in board.river or position.order[0] == seat}
        passengers = tuple(sorted(left))
        position = replace(
            position, phase=Phase.LAST_ACTIONS, queue=(seat, seat), passengers=passengers
        )
    elif seat not in position.queue:
        position = replace(position, phase=Phase.ADMINISTRATION, queue=(seat,))
    return replace(after, position=position)


def _leftovers(adviser: Adviser) -> float:
    """What the cards that are left would bring in administration, at one icon each."""
    worth, me = adviser.worth, adviser.view.me
    workers = calm = money = 0
    kept = 0.0
    for card in adviser.purse.cards:
        icons = {icon.kind: icon.value for icon in card.icons if card.consequence != "stress"}
        if cards.WORKER in icons and me.workers + workers < adviser.board.numbers.workers:
            workers += 1
        elif cards.CALM in icons and calm < me.stress:
            calm += 1
        elif cards.MONEY in icons:
            money += icons[cards.MONEY]
        else:
            kept += 0.15 * max(0, worth.card(card.id) - adviser.weights.weak_card)
    kept *= bool(worth.rounds_left)
    return worth.workers(workers) + worth.stress(-calm) + worth.money(money) + kept
