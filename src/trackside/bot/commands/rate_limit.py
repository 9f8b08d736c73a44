"""A limit on how often one user can ask for anything, far above what play needs."""

import time
from collections import Counter

from trackside.engine.refusal import Refusal

MAX_REQUESTS = 600  # a minute, commands and clicks together
_WINDOW = 60


class UserRateLimit:
    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()
        self._ends_at = 0.0

    def check(self, user_id: int) -> None:
        now = time.monotonic()
        if now >= self._ends_at:
            self._counts, self._ends_at = Counter(), now + _WINDOW
        self._counts[user_id] += 1
        if self._counts[user_id] > MAX_REQUESTS:
            why = f"You have asked me more than {MAX_REQUESTS} times in a minute."
            raise Refusal("too-fast", why, "Wait a minute, and try again.")
