"""The `hard` computer, which plans the rest of its round, and its review of a move."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice import proposal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.ideas import ideas
from trackside.engine.tramways.advice.weights import fit_for
from trackside.engine.tramways.computers import greedy
from trackside.engine.tramways.computers.candidates import Candidate, Candidates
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


class Judgement(NamedTuple):
    """The plans that begin with the move that was played, and with the one that `hard` prefers.

    Later actions count on the refill and on the others leaving a passenger, so they need not be
    legal yet.
    """

    played: RoundPlan
    better: RoundPlan

    @property
    def loss(self) -> float:
        return max(0, self.better.value - self.played.value)


def hard(board: Board, view: SeatView, chance: Random) -> Move:
    return choose(Adviser(board, view, fit_for(board).planning), chance)


def choose(adviser: Adviser, chance: Random) -> Move:
    if not _plans_ahead(adviser):
        return greedy.choose(adviser, chance, greedy.NORMAL_NOISE)
    return Planner(adviser).best().move


def judge(board: Board, view: SeatView, played: Move, chance: Random) -> Judgement:
    adviser = Adviser(board, view, fit_for(board).planning)
    if _plans_ahead(adviser):
        planner = Planner(adviser)
        # Both are searched alike, as a search from one move looks at more of what follows it.
        return Judgement(planner.plan_from(played), planner.plan_from(planner.best().move))
    if adviser.position.phase is Phase.ADMINISTRATION:
        both = played, proposal.propose(adviser)
        return Judgement(*(RoundPlan(proposal.gain_from(adviser, move), move) for move in both))
    both = played, greedy.choose(adviser, chance, whim=0)
    values = {idea.deed: idea.value for idea in ideas(adviser)}
    least = min(values.values())
    return Judgement(*(RoundPlan(values.get(move.deed, least), move) for move in both))


def _plans_ahead(adviser: Adviser) -> bool:
    return adviser.position.phase.acting or adviser.position.phase is Phase.PICKS


@dataclass(frozen=True)
class Planner:
    """Plans the round of a seat whose action or pick is due. Its plans share their candidates."""

    adviser: Adviser

    @cached_property
    def _finder(self) -> Candidates:
        return Candidates(self.adviser)

    @cached_property
    def _candidates(self) -> list[Candidate]:
        return self._finder.all()

    @cached_property
    def _plans(self) -> dict[Move, RoundPlan]:
        return {}

    def best(self) -> RoundPlan:
        adviser = self.adviser
        if adviser.position.phase is Phase.PICKS:
            found = ideas(adviser)
            good = (each.deed for each in found if each.value > found[0].value - _MAX_PICK_DEFICIT)
            plans = (self.plan_from(adviser.move(deed, ())) for deed in good)
            return max(plans, key=lambda plan: plan.value)
        search = RoundSearch(adviser, self._candidates)
        for value, line in search.best():
            move, *later = search.moves(line)
            try:
                perform(adviser.board, adviser.view, move)
            except Refusal:  # such as HP that a Strip's fee puts out of reach
                continue
            return RoundPlan(value, move, tuple(later))
        return RoundPlan(0, greedy.choose(adviser, Random(0), whim=0))

    def plan_from(self, move: Move) -> RoundPlan:
        """The best plan that begins with a legal action or pick."""
        if move not in self._plans:
            deed = move.deed
            plan = (
                self._from_pick(move, deed) if isinstance(deed, Pick) else self._from_action(move)
            )
            self._plans[move] = plan
        return self._plans[move]

    def _from_pick(self, move: Move, pick: Pick) -> RoundPlan:
        adviser = self.adviser
        after = view_after(adviser.board, adviser.view, move)
        queue = after.position.order[after.position.order.index(after.seat) :]
        position = replace(after.position, phase=Phase.FIRST_ACTION, queue=queue, offer=())
        plan = Planner(replace(adviser, view=replace(after, position=position))).best()
        value = adviser.worth.new_card(pick.card) + _THIS_ROUND_SHARE * plan.value
        value -= sum(map(adviser.worth.discard_penalty, move.lost[:1]))
        return RoundPlan(value, move, (plan.move, *plan.later))

    def _from_action(self, move: Move) -> RoundPlan:
        adviser = self.adviser
        own, *sequels = self._finder.of(move.deed)
        search = RoundSearch(adviser, [*self._candidates, *sequels])
        need = need_of(adviser.board, adviser.view, move.deed)
        value, line = search.best((own, search.way_of(need, move)))[0]
        return RoundPlan(value, move, search.moves(line)[1:])
