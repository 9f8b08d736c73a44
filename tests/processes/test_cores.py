"""The bot keeps to one core, and its workers do not."""

import os
import subprocess
import sys

import psutil
import pytest

from tests.support.standin import begin, play_suggested

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux pins"),
    pytest.mark.usefixtures("forked_processes"),
]


def after_pinning(before):
    """A new process's cores and policy, once it has run some code and then pinned itself."""
    code = (
        "import ctypes, os; from unittest.mock import Mock;"
        f"from trackside.support.cores import pin_to_one_core; {before}; pin_to_one_core();"
        "print(os.sched_getscheduler(0), *os.sched_getaffinity(0))"
    )
    policy, *cores = map(int, subprocess.check_output([sys.executable, "-c", code]).split())
    return {*cores}, policy


async def test_the_bots_threads_share_one_core_and_a_worker_has_them_all(stand_in):
    bot = await stand_in.start_bot()
    process = psutil.Process(bot.pid)
    earlier = {thread.id for thread in process.threads()}  # some are numpy's, which stay idle
    await begin(stand_in.channel, stand_in.person("Ann"), computers=1, level="normal")
    await play_suggested(stand_in.channel)

    (core,) = os.sched_getaffinity(bot.pid)
    started = {thread.id for thread in process.threads()} - earlier
    kept_to = {(*os.sched_getaffinity(each), os.sched_getscheduler(each)) for each in started}
    assert kept_to == {(core, os.SCHED_BATCH)}
    (worker,) = process.children()
    assert os.sched_getaffinity(worker.pid) == os.sched_getaffinity(0)


def test_the_core_and_the_policy_that_the_host_has_chosen_stand():
    last = max(os.sched_getaffinity(0))
    chosen = f"os.sched_setaffinity(0, [{last}])"
    idle = "os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))"
    assert after_pinning(f"{chosen}; {idle}") == ({last}, os.SCHED_IDLE)


@pytest.mark.parametrize(
    "sandbox",
    [
        "os.sched_setaffinity = Mock(side_effect=PermissionError)",
        "ctypes.CDLL = lambda name: Mock(sched_getcpu=lambda: -1)",
    ],
)
def test_a_sandbox_that_forbids_pinning_leaves_the_process_as_it_was(sandbox):
    assert after_pinning(sandbox) == (os.sched_getaffinity(0), os.sched_getscheduler(0))
