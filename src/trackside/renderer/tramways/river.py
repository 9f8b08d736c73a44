"""Where the boat's stops and routes are drawn on the river. The rules do not use this."""

from functools import lru_cache

import networkx as nx

from trackside.engine.tramways.model.board import WATERS, Board, SiteId
from trackside.engine.tramways.model.grid import OPPOSITE, STEPS, Side, Space, step
from trackside.engine.tramways.model.state import Path


@lru_cache(maxsize=8)
def _water(board: Board) -> "nx.Graph[Space]":
    wet = [space for space, terrain in board.terrain.items() if terrain in WATERS]
    graph: nx.Graph[Space] = nx.Graph()
    graph.add_nodes_from(wet)
    graph.add_edges_from((s, step(s, way)) for s in wet for way in STEPS if step(s, way) in graph)
    return graph


@lru_cache(maxsize=128)
def mooring(board: Board, site: SiteId) -> Side:
    """Returns a water space beside a site, unbridgeable if possible, and the way to its bank."""
    beside = [
        (step(space, way), OPPOSITE[way])
        for space in board.sites[site].spaces
        for way in STEPS
        if step(space, way) in _water(board)
    ]
    return min(beside, key=lambda side: side[0] in board.rail_costs)


@lru_cache(maxsize=256)
def course(board: Board, start: SiteId, end: SiteId) -> Path:
    """Returns the water spaces between two sites' stops, or none if no water joins them."""
    ends = mooring(board, start)[0], mooring(board, end)[0]
    water = _water(board)
    return tuple(nx.shortest_path(water, *ends)) if nx.has_path(water, *ends) else ()
