"""The `hard` computer, which plans the rest of its round, and its review of a move."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice import proposal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.ideas import ideas
from trackside.engine.tramways.advice.weights import PLANNING
from trackside.engine.tramways.computers import greedy
from trackside.engine.tramways.computers.candidates import Candidates
from trackside.engine.tramways.computers.round_search import RoundSearch
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.moves import Move, Pick
from trackside.engine.tramways.model.state import Phase, SeatView
from trackside.engine.tramways.rules.perform import need_of, perform, view_after

_MAX_PICK_DEFICIT = 3  # HP behind the best card; one that is worse is not planned with
_THIS_ROUND_SHARE = 0.6  # how much of a new card's use in this round is not counted in its worth


class RoundPlan(NamedTuple):
    """A move, its value with the rest of its round, and the actions that are meant to follow."""

    value: float
    move: Move
    later: tuple[Move, ...] = ()


def hard(board: Board, view: SeatView, chance: Random) -> Move:
    return choose(Adviser(board, view, PLANNING), chance)


def choose(adviser: Adviser, chance: Random) -> Move:
    if not _plans_ahead(adviser):
        return greedy.choose(adviser, chance, greedy.NORMAL_NOISE)
    return _best_plan(adviser).move


def best_move_and_loss(adviser: Adviser, played: Move, chance: Random) -> tuple[Move, float]:
    """What `hard` would have played, and how many HP worse it finds the move that was."""
    adviser = replace(adviser, weights=PLANNING)
    if _plans_ahead(adviser):
        move = _best_plan(adviser).move
        # Both are searched alike, as a search from one move looks at more of what follows it.
        loss = plan_from(adviser, move).value - plan_from(adviser, played).value
    elif adviser.position.phase is Phase.ADMINISTRATION:
        move = proposal.propose(adviser)
        loss = proposal.gain_from(adviser, move) - proposal.gain_from(adviser, played)
    else:
        move = greedy.choose(adviser, chance, whim=0)
        values = {idea.deed: idea.value for idea in ideas(adviser)}
        loss = values[move.deed] - values.get(played.deed, min(values.values()))
    return move, max(0, loss)


def line_after(adviser: Adviser, move: Move) -> tuple[Move, ...]:
    """The actions with which `hard` would go on in this round, after an action or a pick.

    They count on the refill and on the others leaving a passenger, so they need not be legal yet.
    """
    planner = replace(adviser, weights=PLANNING)
    return plan_from(planner, move).later if _plans_ahead(adviser) else ()


def _plans_ahead(adviser: Adviser) -> bool:
    return adviser.position.phase.acting or adviser.position.phase is Phase.PICKS


def _best_plan(adviser: Adviser) -> RoundPlan:
    """The best plan that begins with the action or the pick that is due."""
    if adviser.position.phase is Phase.PICKS:
        found = ideas(adviser)
        good = (each.deed for each in found if each.value > found[0].value - _MAX_PICK_DEFICIT)
        return max(
            (plan_from(adviser, adviser.move(deed, ())) for deed in good), key=lambda p: p.value
        )
    search = RoundSearch(adviser, Candidates(adviser).all())
    for value, line in search.best():
        move, *later = search.moves(line)
        try:
            perform(adviser.board, adviser.view, move)
        except Refusal:  # such as HP that a Strip's fee puts out of reach
            continue
        return RoundPlan(value, move, tuple(later))
    return RoundPlan(0, greedy.choose(adviser, Random(0), whim=0))


def plan_from(adviser: Adviser, move: Move) -> RoundPlan:
    """The best plan that begins with a legal action or pick."""
    board, view = adviser.board, adviser.view
    if isinstance(move.deed, Pick):
        after = view_after(board, view, move)
        queue = after.position.order[after.position.order.index(view.seat) :]
        position = replace(after.position, phase=Phase.FIRST_ACTION, queue=queue, offer=())
        plan = _best_plan(replace(adviser, view=replace(after, position=position)))
        value = adviser.worth.new_card(move.deed.card) + _THIS_ROUND_SHARE * plan.value
        value -= sum(map(adviser.worth.discard_penalty, move.lost[:1]))
        return RoundPlan(value, move, (plan.move, *plan.later))
    candidates = Candidates(adviser)
    own, *sequels = candidates.of(move.deed)
    search = RoundSearch(adviser, [*candidates.all(), *sequels])
    value, line = search.best((own, search.way_of(need_of(board, view, move.deed), move)))[0]
    return RoundPlan(value, move, search.moves(line)[1:])
