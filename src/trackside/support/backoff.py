"""Exponential back-off: how long to pause before trying something again."""

MAX_PAUSE_S = 300


def pause_after(failures: int, first: float, longest: float = MAX_PAUSE_S) -> float:
    """Seconds to pause after so many failures in a row. Each pause is twice the one before."""
    return float(min(first * 2 ** min(failures - 1, 64), longest))
