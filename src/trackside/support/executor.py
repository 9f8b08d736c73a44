"""A thread pool whose jobs take turns, and the lanes that say how soon a job's turn comes."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from queue import PriorityQueue
from threading import Event
from time import monotonic
from typing import ParamSpec, TypeVar

from trackside.support.jobs import Job

P = ParamSpec("P")
T = TypeVar("T")

HEAD_START_S = 0.05  # several times what a picture takes
HANDICAP_S = 0.4  # for which later jobs pass one in the background, so that none waits for ever
_QUICK_THREADS = 4


class Lane(Enum):
    QUICK = auto()  # it takes a few milliseconds, so it neither draws nor plays a whole game again
    USUAL = auto()
    BACKGROUND = auto()  # nobody has just tapped for it


_lane = ContextVar("lane", default=Lane.USUAL)


async def in_thread(lane: Lane, fn: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """`asyncio.to_thread`, in a lane if the loop's executor is a `StaggeredExecutor`."""
    token = _lane.set(lane)
    try:
        return await asyncio.to_thread(fn, *args, **kwargs)
    finally:
        _lane.reset(token)


@dataclass
class _Progress:
    begun: Event = field(default_factory=Event)
    ended: Event = field(default_factory=Event)
    ahead_until: float = 0

    def begin(self) -> None:
        self.ahead_until = monotonic() + HEAD_START_S
        self.begun.set()

    def give_head_start(self) -> None:
        self.begun.wait()
        self.ended.wait(max(0, self.ahead_until - monotonic()))


class StaggeredExecutor(ThreadPoolExecutor):
    """Begins a job when the one before it has ended, or has had its head start.

    Threads share one interpreter. Pictures that are drawn side by side hand it over a thousand
    times each, and so all end later, and take more memory, than if they had queued.
    A job in the quick lane begins at once, and one in the background lets others pass for a while.
    """

    def __init__(self, max_workers: int) -> None:
        super().__init__(max_workers)
        self._quick = ThreadPoolExecutor(_QUICK_THREADS)
        self._jobs = PriorityQueue[Job]()
        self._last: _Progress | None = None

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Queues a job. Call it from one thread only, as an event loop does."""
        if (lane := _lane.get()) is Lane.QUICK:
            return self._quick.submit(fn, *args, **kwargs)
        due = monotonic() + HANDICAP_S * (lane is Lane.BACKGROUND)
        future = Future[T]()
        self._jobs.put(Job(due, partial(fn, *args, **kwargs), future))
        before, self._last = self._last, _Progress()
        super().submit(self._run_first_due, before, self._last)
        return future

    def _run_first_due(self, before: _Progress | None, own: _Progress) -> None:
        if before:
            before.give_head_start()
        job = self._jobs.get()
        own.begin()
        job.run()
        own.ended.set()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Ends the threads once the queued jobs have run. It ignores `cancel_futures`."""
        self._quick.shutdown(wait)
        super().shutdown(wait)
