from itertools import combinations, product
from random import Random

import networkx as nx
import pytest

from tests.support.catalog import shipped
from tests.support.trans_america import grid, map_of, tiny_document
from trackside.engine.trans_america.model.rails import Rails
from trackside.engine.trans_america.rules.routes import Routes, SteinerTree


@pytest.mark.parametrize(
    ("map_id", "junctions", "lines", "doubles", "least", "most", "total"),
    [("america", 188, 509, 109, 19, 36, 461_585), ("europe", 210, 577, 153, 17, 35, 436_602)],
)
def test_the_published_boards_figures(map_id, junctions, lines, doubles, least, most, total):
    setup = shipped().find(map_id).match(6, {}).rules.setup
    board, routes = setup.board, Routes(setup.board, Rails({}), 0)
    *piles, last = map(setup.junctions_of, setup.piles.values())
    costs = []
    for number, four in enumerate(product(*piles)):  # one tree serves the seven hands with these
        fifths = list(map(SteinerTree(routes, four).cost_with, last))
        assert SteinerTree(routes, (*four, last[number % 7])).cost == fifths[number % 7]
        costs += fifths

    assert (len(board.junctions), len(board.costs), len(board.doubles)) == (
        junctions,
        lines,
        doubles,
    )
    assert (len(costs), min(costs), max(costs), sum(costs)) == (16_807, least, most, total)


def brute_force(graph, terminals):
    """The best spanning tree over the terminals and any choice of other junctions."""
    others = [junction for junction in graph if junction not in terminals]
    parts = (
        graph.subgraph([*terminals, *extra])
        for size in range(len(others) + 1)
        for extra in combinations(others, size)
    )
    return min(nx.minimum_spanning_tree(p).size("weight") for p in parts if nx.is_connected(p))


def random_position(seed):
    chance = Random(seed)
    bare = tiny_document(junctions=grid("ABCD", 3), doubles={})
    for city, at in zip(bare["cities"], bare["junctions"], strict=False):
        city["at"] = at
    lines = list(map_of(bare).board.costs)
    board = map_of(
        {**bare, "doubles": {"sea": ["-".join(e) for e in chance.sample(lines, 9)]}}
    ).board
    while True:
        laid = chance.sample(lines, chance.randrange(9))
        rails = Rails({line: chance.choice([None, None, 0, 1]) for line in laid})
        graph = nx.Graph()
        graph.add_nodes_from(board.junctions)
        for line in lines:
            if rails.owners.get(line) != 1:
                graph.add_edge(*line, weight=0 if line in laid else board.costs[line])
        if nx.is_connected(graph):
            return board, rails, graph, chance.sample(board.junctions, chance.randint(3, 7))


@pytest.mark.parametrize("seed", range(60))
def test_scoring_equals_brute_force_on_small_boards(seed):
    board, rails, graph, terminals = random_position(seed)
    tree = SteinerTree(Routes(board, rails, 0), terminals)

    assert tree.cost == brute_force(graph, terminals)
    assert sum(board.costs[line] for line in tree.lines()) == tree.cost
    assert not set(tree.lines()) & rails.owners.keys()
    assert Rails({**rails.owners, **dict.fromkeys(tree.lines())}).joins(0, terminals)


@pytest.mark.parametrize("seed", range(10))
def test_the_shortcut_for_ranking_tracks_equals_brute_force(seed):
    board, rails, graph, (hub, *cities) = random_position(seed)
    costs = SteinerTree(Routes(board, rails, 0), cities).costs_once_joined(hub)

    for neighbour in graph[hub]:
        built = graph.copy()
        built[hub][neighbour]["weight"] = 0
        assert costs[neighbour] == brute_force(built, [hub, *cities])


@pytest.mark.parametrize("seed", range(10))
def test_the_shortcut_for_ranking_second_tracks_equals_brute_force(seed):
    board, rails, graph, (hub, *cities) = random_position(seed)
    tree = SteinerTree(Routes(board, rails, 0), cities)

    for first in [*graph[hub]][:2]:
        costs = tree.costs_once_joined(hub, first)
        for start, end in graph.edges([hub, first]):
            built = graph.copy()
            built[hub][first]["weight"] = built[start][end]["weight"] = 0
            assert costs[end] == brute_force(built, [hub, *cities])
