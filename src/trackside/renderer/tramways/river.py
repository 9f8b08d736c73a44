"""Where the boat's stops and routes are drawn on the river. The rules do not use this."""

from functools import lru_cache, partial

from trackside.engine.search import shortest_path
from trackside.engine.tramways.model.board import WATERS, Board, SiteId
from trackside.engine.tramways.model.grid import OPPOSITE, STEPS, Side, Space, step
from trackside.engine.tramways.model.state import Path


def _water_beside(board: Board, space: Space) -> list[Space]:
    return [step(space, way) for way in STEPS if board.terrain.get(step(space, way)) in WATERS]


@lru_cache(maxsize=128)
def mooring(board: Board, site: SiteId) -> Side:
    """Returns a water space beside a site, unbridgeable if possible, and the way to its bank."""
    beside = [
        (step(space, way), OPPOSITE[way])
        for space in board.sites[site].spaces
        for way in STEPS
        if board.terrain.get(step(space, way)) in WATERS
    ]
    return min(beside, key=lambda side: side[0] in board.rail_costs)


@lru_cache(maxsize=256)
def course(board: Board, start: SiteId, end: SiteId) -> Path:
    """Returns the water spaces between two sites' stops, or none if no water joins them."""
    ends = mooring(board, start)[0], mooring(board, end)[0]
    return tuple(shortest_path(*ends, partial(_water_beside, board)))
