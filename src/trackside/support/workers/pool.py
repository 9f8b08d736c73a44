"""Jobs run in worker processes, which start when they are needed and end when they are idle.

The standard library's pool of processes will not do: it has no priorities, cannot stop one job,
and fails them all when one worker dies.
"""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from enum import IntEnum
from heapq import heappop, heappush
from math import ceil, inf
from pathlib import Path
from threading import Condition, Thread, current_thread
from typing import Any, TypeVar

from trackside.support.jobs import Job
from trackside.support.workers.child import Child
from trackside.support.workers.serve import PAUSED, RESUME, serve

T = TypeVar("T")

IDLE_S = 60  # after which a worker ends, and its memory is free
_FOLLOW_UP_S = 0.05  # that a long job stays paused, as one computer's move leads to the next
_QUOTA = Path("/sys/fs/cgroup/cpu.max")


class WorkerFailure(Exception):
    """A job raised, or its worker died or overran. The words are safe to log."""


class Priority(IntEnum):
    """Which job is taken first. A long one lets higher ones by whenever it calls `give_way`."""

    HIGH = 0
    NORMAL = 1
    LOW = 2


def usable_cores() -> int:
    """How many cores this process may run on, and its container may keep busy."""
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    with suppress(OSError, ValueError):
        allowed, period = map(int, _QUOTA.read_text().split())
        return min(cores, ceil(allowed / period))
    return cores


class Workers:
    """A queue of jobs, and up to `size` threads that each hand them to one process."""

    def __init__(self, size: int, patience: float | None = None, niceness: int = 0) -> None:
        self.patience = patience  # seconds for a job, or from one `give_way` to the next
        self._size = size
        self._niceness = niceness
        self._changed = Condition()  # guards all that follows
        self._queue: list[Job] = []
        self._threads: dict[Thread, Child | None] = {}
        self._waiting = 0  # threads with nothing to do
        self._closed = False

    def submit(self, job: Callable[[], T], priority: Priority = Priority.HIGH) -> Future[T]:
        """Queues a job. It is pickled: a `partial` of a module's function will do."""
        future = Future[T]()
        with self._changed:
            if self._closed:
                raise RuntimeError("The workers have been stopped.")
            heappush(self._queue, Job(priority, job, future))
            if len(self._queue) > self._waiting and len(self._threads) < self._size:
                self._threads[thread := Thread(target=self._serve, daemon=True)] = None
                thread.start()
            self._changed.notify_all()
        return future

    async def run(self, job: Callable[[], T], priority: Priority = Priority.HIGH) -> T:
        return await asyncio.wrap_future(self.submit(job, priority))

    def close(self) -> None:
        """Returns once every worker is gone. It waits for no job."""
        with self._changed:
            self._closed, threads = True, dict(self._threads)
            while self._queue:
                self._queue.pop().future.cancel()
            self._changed.notify_all()
        for thread, worker in threads.items():
            if worker:
                worker.kill()
            thread.join()

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._waiting += 1
                self._changed.wait_for(lambda: self._queue or self._closed, IDLE_S)
                self._waiting -= 1
                if (job := self._next_above(inf)) is None:
                    # Under the lock, so that `close` finds the worker either listed or gone.
                    if worker := self._threads.pop(current_thread()):
                        worker.kill()
                        worker.close()
                    return
            job.run(self._run)

    def _next_above(self, priority: float, timeout: float = 0) -> Job | None:
        with self._changed:
            found = self._changed.wait_for(
                lambda: self._queue and self._queue[0].rank < priority, timeout
            )
            return heappop(self._queue) if found else None

    def _run(self, job: Job) -> object:
        # Pickled again in sending, so the worker reads it to its end even if it makes no sense.
        request, worker = pickle.dumps(job.work), self._worker()
        while (answer := self._ask(worker, request)) == PAUSED:
            timeout = 0.0
            while worker.alive and (urgent := self._next_above(job.rank, timeout)):
                urgent.run(self._run)
                timeout = _FOLLOW_UP_S
            request = RESUME
        done, outcome = answer
        if not done:
            raise WorkerFailure(f"The job raised:\n{outcome}")
        return outcome

    def _ask(self, worker: Child, request: bytes) -> Any:
        try:
            with worker.within(self.patience):
                worker.input.write(pickle.dumps(request))
                worker.input.flush()
                return pickle.load(worker.output)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):  # a closed pipe's is Value
            ending = worker.close()
            cause = f"took over {self.patience} s" if worker.overran else ending
            raise WorkerFailure(f"The worker {cause}.") from None

    def _worker(self) -> Child:
        """This thread's process, started afresh if it has died."""
        with self._changed:
            if self._closed:
                raise WorkerFailure("The workers have been stopped.")
            worker = self._threads[current_thread()]
            if worker and not worker.alive:
                worker.close()
            if not (worker and worker.alive):
                worker = self._threads[current_thread()] = self._start()
            return worker

    def _start(self) -> Child:
        code = f"from {serve.__module__} import serve; serve({self._niceness})"
        command = [sys.executable, "-P", "-c", code]
        # The same code as ours, and one core each: numpy would start a thread for every core.
        settings = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        try:
            # Quiet, as even a warning may quote a hand.
            return Child(command, settings, quiet=True, niceness=self._niceness)
        except OSError as error:
            raise WorkerFailure(f"No worker could be started: {error.strerror}.") from None
