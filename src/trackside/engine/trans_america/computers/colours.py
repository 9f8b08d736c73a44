"""Vexation: spending the coloured tracks where they cost the rivals most."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from trackside.engine.trans_america.computers.evaluation import POINT, Evaluation
from trackside.engine.trans_america.computers.grid import WALL
from trackside.engine.trans_america.computers.steiner_trees import SteinerTrees
from trackside.engine.trans_america.computers.turn_search import RatedTurn
from trackside.engine.trans_america.model.moves import Track
from trackside.engine.trans_america.rules.legality import Turn

_MAX_COLOUR_PRICE = (
    0.9  # points off every rival that a coloured track must be worth, with many turns to go
)
_POINTS_A_LAP = 3  # how quickly a route shrinks, with the others' help


def best_coloured(outlook: Evaluation, plans: Sequence[RatedTurn]) -> RatedTurn:
    """The best of these black plans, and of all the legal ways to colour them."""
    view = outlook.view
    if not (outlook.setup.vexation and view.position.rails.coloured_left(view.seat)):
        return max(plans, key=lambda plan: plan.value)
    turn = Turn.of(outlook.setup, view.position, view.seat)
    variants = [
        variant for plan in plans for variant in revalued(outlook, plan, _colourings(plan.tracks))
    ]
    variants.sort(key=lambda plan: -plan.value)
    return next(plan for plan in variants if turn.allows(*plan.tracks))


def revalued(
    outlook: Evaluation, plan: RatedTurn, colourings: Sequence[tuple[Track, ...]]
) -> list[RatedTurn]:
    """A black turn's value in each colouring: more for rivals' loss, less for tracks spent."""
    painted = list(dict.fromkeys([plan.tracks, *colourings]))
    prices = np.tile(outlook.rival_prices, (len(painted), 1, 1))
    for board, tracks in zip(prices, painted, strict=True):
        for track in tracks:
            board[:, outlook.grid.number[track.line]] = WALL if track.coloured else 0
    hands = np.tile(outlook.rival_hands, (len(painted), 1))
    costs = SteinerTrees(outlook.grid, hands, prices.reshape(len(hands), -1)).costs
    harm = (costs.reshape(len(painted), -1) @ outlook.weights[outlook.rivals]).tolist()
    price = _price(outlook, plan)
    values = {
        tracks: plan.value + done - harm[0] - price * sum(track.coloured for track in tracks)
        for tracks, done in zip(painted, harm, strict=True)
    }
    return [RatedTurn(tracks, values[tracks], plan.to_go) for tracks in colourings]


def _price(outlook: Evaluation, plan: RatedTurn) -> int:
    """What a coloured track is worth if kept: nothing, once there are as many as turns left."""
    left = outlook.view.position.rails.coloured_left(outlook.view.seat)
    turns = 1 + plan.to_go / _POINTS_A_LAP
    return round(POINT * outlook.temper.rivals * _MAX_COLOUR_PRICE * max(1 - left / turns, 0))


def _colourings(tracks: tuple[Track, ...]) -> list[tuple[Track, ...]]:
    """Every way to colour some of the tracks, all black first."""
    return list(product(*((track, replace(track, coloured=True)) for track in tracks)))
