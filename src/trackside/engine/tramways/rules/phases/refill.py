"""Refilling buildings with passengers, between a round's first action and its other two."""

from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.state import Position


def refills(board: Board, position: Position, site: SiteId) -> bool:
    inland = board.rules.refill_inland and site not in board.river
    return inland or position.buildings[site] == position.refill


def empty_spaces(board: Board, position: Position, site: SiteId) -> int:
    """How many more passengers a building has room for."""
    return board.capacity(site) - position.passengers.count(site)


def due_passengers(board: Board, position: Position) -> tuple[SiteId, ...]:
    """The passengers that this round's refill would bring now, by their buildings."""
    return tuple(
        site
        for site in position.buildings
        if refills(board, position, site)
        for _ in range(empty_spaces(board, position, site))
    )
