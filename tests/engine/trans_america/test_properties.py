"""Seeded games with random play, on every map, at every table size and with all options."""

from collections import Counter, deque
from itertools import product
from random import Random

import networkx as nx
import pytest

from tests.support.catalog import shipped
from tests.support.trans_america import random_move
from trackside.engine.record import replay
from trackside.engine.trans_america.rules.legality import Turn

TABLES = [
    (each.info.id, players)
    for each in shipped().maps
    if each.game.id == "trans-america"
    for players in range(each.info.min_players, each.info.max_players + 1)
]


def check_round_end(setup, position):
    rails = position.rails
    assert min(lack.loss for lack in position.shortfalls) == 0
    assert max(Counter(end for line in rails.coloured for end in line).values(), default=0) <= 2
    for seat, lack in enumerate(position.shortfalls):
        assert rails.coloured_left(seat) >= 0
        assert nx.is_connected(nx.restricted_view(setup.board.graph, (), rails.walls(seat)))
        assert lack.loss == sum(setup.board.costs[line] for line in lack.lines)
        assert (lack.loss == 0) == rails.joins(seat, setup.junctions_of(lack.hand))


@pytest.mark.parametrize(("map_id", "players"), TABLES)
def test_every_game_ends_with_defined_scores_and_replays(map_id, players):
    for vexation, box_rules in product((False, True), repeat=2):
        chance = Random(f"{map_id}{players}{vexation}{box_rules}")
        options = {"vexation": vexation, "box_rules": box_rules, "hints": chance.random() < 0.5}
        match = shipped().find(map_id).match(players, {**options, "points": chance.randint(1, 14)})
        rules, moves = match.rules, []
        state, _ = rules.start(chance.getrandbits(64))
        while waiting := rules.to_move(state):
            view = rules.private_view(state, waiting[0])
            if view.seat in view.position.hubs:
                assert next(Turn.of(rules.setup, view.position, view.seat).options(), None)
            step = rules.apply(state, view.seat, random_move(rules, view, chance))
            state = step.state
            moves.append(rules.write(step.played))
            for scene in filter(None, (event.scene for event in step.events)):
                check_round_end(rules.setup, scene)
            assert len(moves) < 3000

        (replayed,) = deque(replay(rules, match.record(state, moves)), maxlen=1)
        assert (replayed.position, replayed.deals) == (state.position, state.deals)
        assert rules.result(state).winners
        assert any("=" in move for move in moves) == vexation
