"""Jobs run in worker processes, which start when they are first needed.

The queue is the standard library's pool of threads, each of which waits on one process. Its pool
of processes will not do: it cannot stop one job, and fails them all when one worker dies.
"""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from math import ceil
from pathlib import Path
from threading import Lock
from typing import TypeVar

from trackside.support.workers.child import Child

T = TypeVar("T")

_QUOTA = Path("/sys/fs/cgroup/cpu.max")


class WorkerFailure(Exception):
    """A job raised, or its worker died or overran. The words are safe to log."""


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
    def __init__(self, size: int, patience: float | None = None, niceness: int = 0) -> None:
        self.patience = patience  # seconds for a job, not counting its time in the queue
        self._niceness = niceness
        self._threads = ThreadPoolExecutor(size, "worker")
        self._lock = Lock()
        self._idle: list[Child] = []
        self._busy: set[Child] = set()
        self._closed = False

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Queues a job. It is pickled: a `partial` of a module's function will do."""
        return self._threads.submit(self._run, job)

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self.submit(job))

    def close(self) -> None:
        """Returns once every worker is gone. It waits for no job."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._closed = True
            for worker in (*self._idle, *self._busy):
                worker.kill()
        self._threads.shutdown()
        while self._idle:
            self._idle.pop().close()

    def _run(self, job: Callable[[], T]) -> T:
        # Twice, so that the worker can read a job to its end even if it cannot make sense of it.
        request = pickle.dumps(pickle.dumps(job))
        worker = self._take()
        try:
            with worker.within(self.patience):
                worker.input.write(request)
                worker.input.flush()
                done, outcome = pickle.load(worker.output)
        except (OSError, EOFError, pickle.UnpicklingError):
            ending = worker.close()
            cause = f"took over {self.patience} s" if worker.overran else ending
            raise WorkerFailure(f"The worker {cause}.") from None
        finally:
            with self._lock:
                self._busy.remove(worker)
                self._idle.append(worker)
        if not done:
            raise WorkerFailure(f"The job raised:\n{outcome}")
        result: T = outcome
        return result

    def _take(self) -> Child:
        with self._lock:
            if self._closed:
                raise WorkerFailure("The workers have been stopped.")
            while self._idle and not self._idle[-1].alive:
                self._idle.pop().close()
            worker = self._idle.pop() if self._idle else self._start()
            self._busy.add(worker)
            return worker

    def _start(self) -> Child:
        command = [
            sys.executable,
            "-P",
            "-m",
            "trackside.support.workers.serve",
            str(self._niceness),
        ]
        # The same code as ours, and one core each: numpy would start a thread for every core.
        settings = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        try:
            # Quiet, as even a warning may quote a hand.
            return Child(command, settings, quiet=True, niceness=self._niceness)
        except OSError as error:
            raise WorkerFailure(f"No worker could be started: {error.strerror}.") from None
