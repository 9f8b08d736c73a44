"""The threads that draw take turns, and a long job holds up nobody for long."""

import asyncio
import gc
import weakref
from threading import Event

import pytest

from tests.support.waiting import TIMEOUT_S
from trackside.support import executor
from trackside.support.executor import Lane, StaggeredExecutor, in_thread

pytestmark = pytest.mark.quick


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(executor, "HEAD_START_S", TIMEOUT_S)
    with StaggeredExecutor(3) as threads:
        yield threads


def test_short_jobs_run_one_at_a_time_and_in_order(pool):
    log = []

    def job(number):
        log.append(number)
        Event().wait(0.001)
        log.append(number)

    for future in [pool.submit(job, number) for number in range(20)]:
        future.result()

    assert log == sorted(2 * [*range(20)])


def test_a_long_job_is_overtaken(pool, monkeypatch):
    monkeypatch.setattr(executor, "HEAD_START_S", 0.01)
    later_ran = Event()
    long = pool.submit(later_ran.wait, TIMEOUT_S)
    pool.submit(later_ran.set)

    assert long.result()


def test_a_job_that_has_had_its_head_start_holds_up_nobody(pool, monkeypatch):
    began, later_ran = Event(), Event()
    monkeypatch.setattr(executor, "HEAD_START_S", 0)
    long = pool.submit(lambda: began.set() or later_ran.wait(TIMEOUT_S / 2))
    began.wait()
    monkeypatch.setattr(executor, "HEAD_START_S", TIMEOUT_S)
    pool.submit(later_ran.set)

    assert long.result()


def test_a_job_that_fails_or_is_cancelled_holds_up_no_other(pool):
    go = Event()
    waiting = [pool.submit(go.wait, TIMEOUT_S) for _ in range(3)]
    cancelled, failing, last = pool.submit(int), pool.submit(int, "x"), pool.submit(int, "7")
    assert cancelled.cancel()
    go.set()

    assert last.result(TIMEOUT_S / 2) == 7
    assert isinstance(failing.exception(), ValueError)
    assert all(each.result() for each in waiting)


def test_a_job_that_fails_leaves_nothing_for_the_collector():
    def fail(argument):
        raise ValueError

    kept = weakref.ref(argument := Event())
    gc.disable()
    try:
        with StaggeredExecutor(1) as threads:
            assert isinstance(threads.submit(fail, argument).exception(), ValueError)
        del argument
        assert kept() is None
    finally:
        gc.enable()


def in_lanes(*jobs):
    """The order in which jobs run that are queued behind one, which the last of them lets go."""
    log, begun, go = [], Event(), Event()

    async def main():
        asyncio.get_running_loop().set_default_executor(StaggeredExecutor(3))
        first = asyncio.create_task(asyncio.to_thread(lambda: begun.set() or go.wait(TIMEOUT_S)))
        await in_thread(Lane.QUICK, begun.wait, TIMEOUT_S)
        queued = [asyncio.create_task(in_thread(lane, log.append, name)) for name, lane in jobs]
        await asyncio.create_task(in_thread(Lane.QUICK, lambda: log.append("quick") or go.set()))
        await asyncio.gather(first, *queued)

    asyncio.run(main())
    return log


@pytest.mark.parametrize(
    ("handicap", "order"),
    [(TIMEOUT_S, ["quick", "answer", "post"]), (0, ["quick", "post", "answer"])],
)
def test_a_quick_job_waits_for_none_and_an_answer_passes_a_post_for_a_while(
    monkeypatch, handicap, order
):
    monkeypatch.setattr(executor, "HEAD_START_S", TIMEOUT_S)
    monkeypatch.setattr(executor, "HANDICAP_S", handicap)

    assert in_lanes(("post", Lane.BACKGROUND), ("answer", Lane.USUAL)) == order
