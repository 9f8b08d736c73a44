"""The `easy` and `normal` computers, which play the best idea by plain or by tuned weights."""

from collections.abc import Iterable
from random import Random

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.ideas import Idea, ideas
from trackside.engine.tramways.advice.proposal import propose
from trackside.engine.tramways.advice.weights import PLAIN
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.moves import Move
from trackside.engine.tramways.model.state import Phase, SeatView

# The most that chance adds to an idea's value, in HP. It keeps two games from going alike.
EASY_NOISE, NORMAL_NOISE = 0.4, 0.1
_DRAFT_NOISE = 1.0  # nothing else is random before the draft, so each seat would take the same


def easy(board: Board, view: SeatView, chance: Random) -> Move:
    return choose(Adviser(board, view, PLAIN), chance, EASY_NOISE)


def normal(board: Board, view: SeatView, chance: Random) -> Move:
    return choose(Adviser(board, view), chance, NORMAL_NOISE)


def choose(adviser: Adviser, chance: Random, whim: float) -> Move:
    if adviser.position.phase is Phase.ADMINISTRATION:
        return propose(adviser)
    if whim and adviser.position.phase is Phase.DRAFT:
        whim = max(whim, _DRAFT_NOISE)
    return best_of(adviser, ideas(adviser), chance, whim)


def best_of(adviser: Adviser, found: Iterable[Idea], chance: Random, whim: float) -> Move:
    for idea in sorted(found, key=lambda each: -each.value - whim * chance.random()):
        try:
            return adviser.move(idea.deed, adviser.payments(idea.deed)[0])
        except Refusal:  # such as a bid that a card's fee puts out of reach
            continue
    raise LookupError("Passing, picking or taking money is always possible.")
