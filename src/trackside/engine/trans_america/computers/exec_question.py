"""What a player in another program is told on its turn."""

from typing import Any

from trackside.engine.trans_america.model.state import SeatView


def question(view: SeatView) -> dict[str, Any]:
    position = view.position
    return {
        "seat": view.seat,
        "hand": list(view.hand),
        "scores": list(position.scores),
        "first": position.seat_of(0),
        "moves": [str(move) for move in position.moves],
    }
