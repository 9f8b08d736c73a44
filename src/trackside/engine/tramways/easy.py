"""The `easy` computer player. It takes what looks best now, and plans nothing."""

from collections.abc import Iterable
from random import Random

from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.ideas import Idea, ideas
from trackside.engine.tramways.advice.proposal import propose
from trackside.engine.tramways.board import Board
from trackside.engine.tramways.moves import Move
from trackside.engine.tramways.state import Phase, SeatView

_WHIM = 0.4  # in HP; it keeps two games from going alike


def choose(board: Board, view: SeatView, chance: Random) -> Move:
    adviser = Adviser(board, view)
    if view.position.phase is Phase.ADMINISTRATION:
        return propose(adviser)
    return best_of(adviser, ideas(adviser), chance)


def best_of(adviser: Adviser, found: Iterable[Idea], chance: Random) -> Move:
    for idea in sorted(found, key=lambda each: -each.value - _WHIM * chance.random()):
        try:
            return adviser.move(idea.deed, adviser.payments(idea.deed)[0])
        except Refusal:  # such as a bid that a card's fee puts out of reach
            continue
    raise LookupError("Passing, picking or taking money is always possible.")
