"""The names of what can be tapped: a junction's own, or a line's two ends, as in `E8-E9`."""

from trackside.engine.draft import Place
from trackside.engine.refusal import Refusal, quote
from trackside.engine.trans_america.model.board import Board
from trackside.engine.trans_america.model.lattice import Junction, Line
from trackside.engine.trans_america.rules.legality import Rule


def place_of(line: Line) -> Place:
    return "-".join(line)


def ends_of(place: Place) -> tuple[Junction, ...]:
    return tuple(place.split("-"))


def find_place(board: Board, place: Place) -> Junction | Line | None:
    if place in board.index:
        return place
    one, _, other = place.partition("-")
    return (one, other) if (one, other) in board.costs else None


def read_place(board: Board, place: Place) -> Junction | Line:
    if found := find_place(board, place):
        return found
    why = f"This board has no junction or line {quote(place)}."
    raise Refusal(Rule.NO_SUCH_JUNCTION, why, "Tap one that is marked.")
