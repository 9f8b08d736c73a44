"""Things that go wrong between the bot and Discord's HTTP API.

A fault names a method and a path after `/api/v10`, where `*` is anything. It strikes the next
`times` requests that match, or with `times=None`, all of them until it is mended.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from tests.support.standin.limits import ApiError


class CutOff(Exception):
    """The connection is to be reset, with no reply."""


@dataclass(eq=False)
class Fault:
    method: str
    path: str
    effect: Callable[[], Awaitable[None]]
    after: bool  # the call has taken effect
    times: int | None
    struck: int = 0
    mended: asyncio.Event = field(default_factory=asyncio.Event)

    def mend(self):
        self.mended.set()

    def matches(self, method, path, after):
        spent = self.mended.is_set() or self.struck == self.times
        here = fnmatchcase(method, self.method) and fnmatchcase(path, self.path)
        return here and after == self.after and not spent


class Faults:
    def __init__(self):
        self._faults = []

    def on(self, method, path, effect, after=False, times=1):
        """Awaits `effect()` on the way in, or on the way out."""
        self._faults.append(Fault(method, path, effect, after, times))
        return self._faults[-1]

    def fail(self, method, path, status, code=0, after=False, times=1):
        return self.on(method, path, _raising(lambda: ApiError(status, code)), after, times)

    def rate_limit(self, method, path, retry_after=0.1, times=1, scope="route"):
        why = "You are being rate limited."
        effect = _raising(lambda: ApiError(429, 0, why, retry_after, scope))
        return self.on(method, path, effect, times=times)

    def reset(self, method, path, times=1):
        return self.on(method, path, _raising(CutOff), times=times)

    def lose_reply(self, method, path, times=1):
        return self.on(method, path, _raising(CutOff), True, times)

    def hold(self, method, path, after=False, times=1):
        """Keeps the request, or else its reply, until the fault is mended."""
        fault = self.on(method, path, lambda: fault.mended.wait(), after, times)
        return fault

    def mend(self):
        for fault in self._faults:
            fault.mend()
        self._faults.clear()

    async def strike(self, method, path, after):
        for fault in [each for each in self._faults if each.matches(method, path, after)][:1]:
            fault.struck += 1
            await fault.effect()


def _raising(make_error):
    async def effect():
        raise make_error()

    return effect
