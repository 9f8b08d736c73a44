"""A rate limit for our own requests, which could otherwise come by the thousand."""

from math import inf


class RateLimit:
    """Lets a burst through at once, and then one for each gap."""

    def __init__(self, gap: float, burst: int = 1) -> None:
        self._gap = gap
        self._credit = gap * (burst - 1)
        self._opens_at = -inf

    def wait(self, now: float) -> float:
        """Seconds until the next may pass."""
        return max(0, self._opens_at - now)

    def book(self, now: float) -> float:
        """Takes the next place, and says how long to wait for it."""
        wait = self.wait(now)
        self._opens_at = max(self._opens_at, now - self._credit) + self._gap
        return wait
