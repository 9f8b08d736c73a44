"""What the scores mean for winning the game."""

import numpy as np

from trackside.engine.game import Seat
from trackside.engine.trans_america.computers.grid import Numbers

CERTAIN = 10_000
_ODDS_PER_POINT = 1.35  # how much likelier a point makes a win, with rounds still to play
_HOPELESS = 30  # points behind


def strengths(scores: Numbers, per_point: float) -> Numbers:
    """Whole numbers in proportion to `per_point` to the power of each score, along each row."""
    behind = np.minimum(scores.max(axis=-1, keepdims=True) - scores, _HOPELESS)
    ladder = (np.full(_HOPELESS + 1, 1 / per_point).cumprod() * 2**20).astype(np.intp)
    found: Numbers = ladder[behind]
    return found


def winning_chances(scores: Numbers, barrier: int, seat: Seat) -> Numbers:
    """For each row of scores after a round, out of `CERTAIN`."""
    over = scores.min(axis=1, keepdims=True) <= barrier
    winners = scores == scores.max(axis=1, keepdims=True)
    claims = np.where(over, winners, strengths(scores, _ODDS_PER_POINT))
    chances: Numbers = CERTAIN * claims[:, seat] // claims.sum(axis=1)
    return chances
