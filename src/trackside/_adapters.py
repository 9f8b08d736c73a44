"""Released functions that the project no longer needs. Only `_moved.py` points here."""

from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.menus.preview import outcome_lines, preview_lines
from trackside.engine.tramways.model.moves import Move


def summary(adviser: Adviser, move: Move) -> str:
    return "\n".join(preview_lines(adviser, move))


def outcome(adviser: Adviser, move: Move) -> str:
    return "\n".join(outcome_lines(adviser, move))
