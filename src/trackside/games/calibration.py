"""How far each game's review trusts its estimates. `benchmarks/review.py` measures these."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Calibration:
    """Turns the strongest computer's estimate of a move's loss into what a review shows."""

    threshold: float  # a smaller estimate is not shown
    scale: float  # the mean real gain for each point of a larger one


UNCALIBRATED = Calibration(threshold=0, scale=1)
TRANS_AMERICA = Calibration(threshold=1, scale=0.66)
TRAMWAYS = Calibration(threshold=2, scale=0.58)
