"""A limit on how often one user can ask for anything, far above what play needs."""

import time

from discord.ext.commands import CooldownMapping

from trackside.engine.refusal import Refusal

MAX_REQUESTS = 600  # a minute, commands and clicks together


class UserRateLimit:
    def __init__(self) -> None:
        self._by_user: CooldownMapping[int] = CooldownMapping.from_cooldown(MAX_REQUESTS, 60, int)

    def check(self, user_id: int) -> None:
        if self._by_user.update_rate_limit(user_id, time.monotonic()):
            why = f"You have asked me more than {MAX_REQUESTS} times in a minute."
            raise Refusal("too-fast", why, "Wait a minute, and try again.")
