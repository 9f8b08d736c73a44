"""Estimating each player's chance of winning the game from the scores."""

import numpy as np

from trackside.engine.game import Seat
from trackside.engine.trans_america.computers.grid import Integers

CERTAIN = 10_000
_ODDS_PER_POINT = 1.35  # how much likelier a point makes a win, with rounds still to play
_MAX_DEFICIT = 30  # points behind


def strengths(scores: Integers, per_point: float) -> Integers:
    """Whole numbers in proportion to `per_point` to the power of each score, along each row."""
    behind = np.minimum(scores.max(axis=-1, keepdims=True) - scores, _MAX_DEFICIT)
    ladder = (np.full(_MAX_DEFICIT + 1, 1 / per_point).cumprod() * 2**20).astype(np.intp)
    found: Integers = ladder[behind]
    return found


def winning_chances(scores: Integers, barrier: int, seat: Seat) -> Integers:
    """A seat's chance of winning, out of `CERTAIN`, for each row of scores after a round."""
    over = scores.min(axis=1, keepdims=True) <= barrier
    winners = scores == scores.max(axis=1, keepdims=True)
    claims = np.where(over, winners, strengths(scores, _ODDS_PER_POINT))
    chances: Integers = CERTAIN * claims[:, seat] // claims.sum(axis=1)
    return chances
