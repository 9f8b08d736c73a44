"""What an action costs, so that a plan never pays more than its player was shown."""

from typing import NamedTuple

from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.state import SeatView
from trackside.engine.tramways.rules.actions.rails import rail_cost
from trackside.engine.tramways.rules.outcomes import outcome_of
from trackside.engine.words import counted


class Cost(NamedTuple):
    tiles: int
    rail_points: int
    money: int  # less what the action earns
    stress: int

    def over(self, agreed: "Cost") -> list[str]:
        """Each way in which this cost is above the agreed one, in words."""
        tiles, points, money, stress = (now - then for now, then in zip(self, agreed, strict=True))
        rises = (
            (tiles, counted(tiles, "more tile")),
            (points, counted(points, "more rail point")),
            (money, f"${money} more"),
            (stress, f"{stress} more stress"),
        )
        return [words for rise, words in rises if rise > 0]


def cost_of(board: Board, view: SeatView, move: moves.Move) -> Cost:
    turn, deed = outcome_of(board, view, move), move.deed
    money = view.me.money - turn.me.money
    if isinstance(deed, moves.Trip) and deed.choice == moves.Cash():
        money += board.numbers.commerce_money  # a card that was ranked above it is no loss
    if isinstance(deed, moves.Build):
        return Cost(len(deed.path[1:-1]), rail_cost(board, deed.path), money, turn.stress_taken)
    return Cost(0, 0, money, turn.stress_taken)
