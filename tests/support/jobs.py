"""Jobs that wait or fail in real worker processes, and a way to run jobs without those."""

import os
import pickle
import time
from pathlib import Path

from tests.support.waiting import until
from trackside.support.workers import serve
from trackside.support.workers.pool import WorkerFailure, Workers
from trackside.tables.runtime.computers import think
from trackside.tables.runtime.review_jobs import judge


def run_jobs_in_threads(monkeypatch):
    """Starts no worker process. A job and its outcome are still pickled, as for one."""

    def run(_, job):
        done, outcome = pickle.loads(serve._outcome(pickle.dumps(job.work)))
        if not done:
            raise WorkerFailure(outcome)
        return outcome

    monkeypatch.setattr(Workers, "_run", run)


class Gate:
    """Holds jobs until it is opened, and notes the process of each."""

    def __init__(self, folder):
        self._arrivals, self._open = Path(folder, "arrivals"), Path(folder, "open")
        self._arrivals.touch()

    @property
    def arrivals(self):
        return [int(line) for line in self._arrivals.read_text().splitlines()]

    def open(self):
        self._open.touch()

    async def reached(self, count=1):
        await until(lambda: len(self.arrivals) >= count)
        return self.arrivals

    def hold(self):
        for _ in self._steps():
            time.sleep(0.01)

    def give_way(self):
        for _ in serve.give_way(self._steps()):
            time.sleep(0.01)
        return "finished"

    def _steps(self):
        with self._arrivals.open("a") as file:
            file.write(f"{os.getpid()}\n")
        while not self._open.exists():
            yield

    def think(self, *job):
        self.hold()
        return think(*job)

    def judge(self, *job):
        self.hold()
        return judge(*job)


def buggy(*job):
    """A bug whose message, and whose output, quote all that it was given."""
    print(job, flush=True)
    os.write(2, repr(job).encode())
    raise KeyError(job)


def running(pid):
    """An orphan that nobody has reaped yet does not count."""
    try:
        os.kill(pid, 0)
        stat = Path(f"/proc/{pid}/stat")
        return not (Path("/proc/self").exists() and ") Z " in stat.read_text())
    except (ProcessLookupError, FileNotFoundError):
        return False
