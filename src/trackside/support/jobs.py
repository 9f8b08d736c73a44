"""A piece of work that waits in a queue, and the future of its result."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import count
from typing import Any


@dataclass(order=True)
class Job:
    """Jobs sort by `rank`, and then in the order in which they were made."""

    rank: float
    work: Callable[[], Any] = field(compare=False)
    future: Future[Any] = field(compare=False, default_factory=Future)
    number: int = field(default_factory=count().__next__)

    def run(self, runner: Callable[["Job"], Any] = lambda job: job.work()) -> None:
        """Gives the future what `runner` returns or raises, unless it has been cancelled."""
        if self.future.set_running_or_notify_cancel():
            try:
                self.future.set_result(runner(self))
            except BaseException as error:
                self.future.set_exception(error)
                del self.work, self.future  # the traceback holds the job, which would make a cycle
