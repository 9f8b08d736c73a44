"""Whether to finish the round, when that might end the game in somebody else's favour."""

import numpy as np
from numpy.typing import NDArray

from trackside.engine.trans_america.computers.beliefs import Guesses
from trackside.engine.trans_america.computers.evaluation import Evaluation
from trackside.engine.trans_america.computers.forecast import Forecast
from trackside.engine.trans_america.computers.grid import Integers, with_track
from trackside.engine.trans_america.computers.steiner_trees import SteinerTrees
from trackside.engine.trans_america.computers.turn_search import RatedTurn
from trackside.engine.trans_america.computers.winning_chances import CERTAIN, winning_chances

_MARGIN = CERTAIN // 25  # waiting must promise this much more, as the guesses are few


def better_to_wait(
    outlook: Evaluation, guesses: Guesses, forecast: Forecast, finish: RatedTurn, wait: RatedTurn
) -> bool:
    """Whether to finish a turn later, so that the last player survives to another round."""
    view, position = outlook.view, outlook.view.position
    scores = np.array(position.scores)
    worst = outlook.trees.costs[outlook.rivals].reshape(-1, len(view.rivals)).max(axis=0)
    if (scores[view.rivals] - worst).min() > position.barrier:
        return False

    def chances(losses: Integers) -> int:
        return int(winning_chances(scores - losses, position.barrier, view.seat).sum())

    next_lap = forecast.laid < 2
    now = _losses(outlook, guesses, finish, np.zeros_like(next_lap))
    later = _losses(outlook, guesses, wait, next_lap)
    later[later.all(axis=1), view.seat] = 0  # if nobody has finished by then, the player does
    return chances(later) > chances(now) + _MARGIN * len(now)


def _losses(
    outlook: Evaluation, guesses: Guesses, plan: RatedTurn, further: NDArray[np.bool_]
) -> Integers:
    """The points lost by guess and seat, after the turn and each guess's further track."""
    view, grid = outlook.view, outlook.grid
    count, players, size = guesses.hands.shape
    rails = view.position.rails
    for track in plan.tracks:
        rails = rails.plus(view.seat, track)
    prices = np.array([grid.prices(rails, seat) for seat in range(players)])
    boards = with_track(prices, further[:, None]).reshape(count * players, -1)
    costs = SteinerTrees(grid, guesses.hands.reshape(-1, size), boards).costs
    return costs.reshape(count, players).astype(np.intp)
