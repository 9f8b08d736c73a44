"""The numbers and phrases that the lesson's text takes from a board."""

from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import BUILDING_TYPES
from trackside.engine.tramways.notation.text import tell_effect


def lesson_terms(board: Board) -> dict[str, object]:
    """Each number and rule by its name in a map file, and what a trip to each type brings."""
    return {
        **board.numbers.model_dump(),
        **board.rules.model_dump(),
        **{kind: tell_effect(board, kind) for kind in BUILDING_TYPES},
        "leisure_offers": ", ".join(
            f"{hp} for ${price}" for hp, price in enumerate(board.numbers.leisure_prices, 1)
        ),
        "stress_track": ", ".join(map(str, board.numbers.stress_track)),
    }
