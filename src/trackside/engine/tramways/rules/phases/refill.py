"""Refilling buildings with passengers, between a round's first action and its other two."""

from trackside.engine.tramways.model.board import Board, SiteId
from trackside.engine.tramways.model.state import Position


def refills(board: Board, position: Position, site: SiteId) -> bool:
    inland = board.rules.refill_inland and site not in board.river
    return inland or position.buildings[site] == position.refill


def due_passengers(board: Board, position: Position) -> tuple[SiteId, ...]:
    empty = (site for site in position.buildings if site not in position.passengers)
    return tuple(site for site in empty if refills(board, position, site))
