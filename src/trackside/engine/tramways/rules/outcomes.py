"""What moves would do, cached, as advice and a screen ask about the same move again and again."""

from dataclasses import dataclass
from functools import lru_cache

from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.moves import Move
from trackside.engine.tramways.model.state import SeatView
from trackside.engine.tramways.rules.perform import perform
from trackside.engine.tramways.rules.working_position import WorkingPosition


def outcome_of(board: Board, view: SeatView, move: Move) -> WorkingPosition:
    """What `perform` returns. It is shared, so do not change it."""
    return _outcome(board, _ViewKey(view), move)


@dataclass(slots=True)
class _ViewKey:
    """A view has no hash. Equal ones mostly share one position, which is quick to compare."""

    view: SeatView

    def __hash__(self) -> int:
        return id(self.view.position)


@lru_cache(maxsize=128)
def _outcome(board: Board, key: _ViewKey, move: Move) -> WorkingPosition:
    return perform(board, key.view, move)
