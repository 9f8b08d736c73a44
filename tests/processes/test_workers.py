"""The pool of worker processes: the order of its jobs, and how its workers end."""

import asyncio
import os
import pickle
import sys
import time
from functools import partial
from subprocess import PIPE

import pytest

from tests.support.jobs import Gate, running
from tests.support.waiting import TIMEOUT_S, until
from trackside.support.workers.pool import Priority, WorkerFailure, Workers

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends signals")


@pytest.fixture
def workers():
    yield (workers := Workers(1, TIMEOUT_S))
    workers.close()


async def test_jobs_are_taken_by_priority_and_then_as_they_came(workers, tmp_path):
    gate = Gate(tmp_path)
    workers.submit(gate.hold)
    await gate.reached()
    priorities = Priority.LOW, Priority.NORMAL, Priority.HIGH, Priority.NORMAL
    jobs = [workers.submit(time.monotonic_ns, priority) for priority in priorities]
    gate.open()
    assert sorted(range(4), key=lambda n: jobs[n].result()) == [2, 1, 3, 0]


async def test_a_long_job_gives_way_only_to_more_urgent_ones(workers, tmp_path):
    gate = Gate(tmp_path)
    long = workers.submit(gate.give_way, Priority.LOW)
    (worker,) = await gate.reached()
    another = workers.submit(os.getpid, Priority.LOW)
    assert await workers.run(os.getpid, Priority.NORMAL) == worker
    with pytest.raises(WorkerFailure, match="ZeroDivisionError"):
        await workers.run(partial(divmod, 1, 0))
    assert not long.done()
    assert not another.done()

    gate.open()
    assert (long.result(), another.result()) == ("finished", worker)


async def test_a_worker_that_dies_of_an_urgent_job_fails_the_one_that_gave_way(workers, tmp_path):
    gate = Gate(tmp_path)
    long = workers.submit(gate.give_way, Priority.LOW)
    (worker,) = await gate.reached()
    assert isinstance(workers.submit(partial(os._exit, 1)).exception(), WorkerFailure)
    assert isinstance(long.exception(), WorkerFailure)
    assert await workers.run(os.getpid) != worker


async def test_an_idle_worker_ends_and_another_starts_when_needed(workers, monkeypatch):
    monkeypatch.setattr("trackside.support.workers.pool.IDLE_S", 0.05)
    first = await workers.run(os.getpid)
    await until(lambda: not running(first))
    assert await workers.run(os.getpid) != first


async def test_a_worker_does_not_outlive_a_bot_that_is_killed(tmp_path, pytestconfig):
    gate = Gate(tmp_path)
    bot = await asyncio.create_subprocess_exec(
        sys.executable,
        "-c",
        "import pickle, sys; from trackside.support.workers.pool import Workers;"
        "Workers(1).submit(pickle.load(sys.stdin.buffer)).result()",
        stdin=PIPE,
        cwd=pytestconfig.rootpath,
    )
    try:
        bot.stdin.write(pickle.dumps(gate.think))
        (worker,) = await gate.reached()
        assert running(worker)
    finally:
        bot.kill()
        await bot.wait()
    await until(lambda: not running(worker))


def test_a_worker_has_no_token_and_a_closed_pool_waits_for_no_job(tmp_path, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "made.up.token")
    workers, gate = Workers(1), Gate(tmp_path)
    try:
        assert workers.submit(partial(os.getenv, "DISCORD_TOKEN")).result() is None
        held, queued = workers.submit(gate.think), workers.submit(gate.think)
        asyncio.run(gate.reached())
    finally:
        workers.close()

    assert isinstance(held.exception(), WorkerFailure)
    assert queued.cancelled()
    assert not running(gate.arrivals[0])


def test_a_job_cannot_touch_the_workers_pipes():
    """On Windows, a library that looks at standard input would wait for the thread reading it."""
    workers = Workers(1, TIMEOUT_S)
    try:
        for stream in (0, 1):
            found = workers.submit(partial(os.fstat, stream)).result()
            assert os.path.samestat(found, os.stat(os.devnull))  # noqa: PTH116
        assert workers.submit(partial(os.read, 0, 1)).result() == b""
        assert workers.submit(partial(os.write, 1, b"stray")).result() == 5
    finally:
        workers.close()
