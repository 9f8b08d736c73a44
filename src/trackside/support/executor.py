"""A thread pool whose jobs run one at a time, unless one of them takes long."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Event
from time import monotonic
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

HEAD_START_S = 0.05  # several times what a picture takes


@dataclass
class _Progress:
    begun: Event = field(default_factory=Event)
    ended: Event = field(default_factory=Event)
    ahead_until: float = 0

    def begin(self) -> None:
        self.ahead_until = monotonic() + HEAD_START_S
        self.begun.set()

    def end(self) -> None:
        self.begun.set()
        self.ended.set()

    def give_head_start(self) -> None:
        self.begun.wait()
        self.ended.wait(max(0, self.ahead_until - monotonic()))


class StaggeredExecutor(ThreadPoolExecutor):
    """Begins a job when the one before it has ended, or has had its head start.

    Threads share one interpreter. Pictures that are drawn side by side hand it over a thousand
    times each, and so all end later, and take more memory, than if they had queued.
    """

    _last: _Progress | None = None

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Queues a job. Call it from one thread only, as an event loop does."""
        before, own = self._last, _Progress()

        def run() -> T:
            if before:
                before.give_head_start()
            own.begin()
            return fn(*args, **kwargs)

        future = super().submit(run)
        future.add_done_callback(lambda _: own.end())  # also if it is cancelled
        self._last = own
        return future
