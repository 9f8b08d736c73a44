"""The final score."""

from typing import NamedTuple

from trackside.engine.game import Result, Seat
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.state import Phase, Position


class Score(NamedTuple):
    """The parts of a final score, in HP."""

    played: int
    links: int
    bridges: int
    money: int
    stress: int

    @property
    def total(self) -> int:
        return sum(self)


def score(board: Board, position: Position, seat: Seat) -> Score:
    """A seat's score if the game ended now."""
    numbers, player, links = board.numbers, position.players[seat], position.completed_links(seat)
    return Score(
        played=player.hp,
        links=numbers.link_hp * len(links),
        bridges=sum(board.bridge_bonus(link.tiles) for link in links),
        money=player.money // numbers.money_per_hp,
        stress=-numbers.stress_track[player.stress],
    )


def result(board: Board, position: Position) -> Result:
    players = position.players
    if position.phase is not Phase.OVER:
        return Result(tuple(player.hp for player in players), ())
    totals = tuple(score(board, position, seat).total for seat in range(len(players)))
    ranks = [(total, player.money) for total, player in zip(totals, players, strict=True)]
    return Result(totals, tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks)))
