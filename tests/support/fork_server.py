"""Starts `trackside` as a fork of a process that has done its imports and drawn its boards.

A fork is a process of its own, with its own signals, locks and exit code. It is spared the two or
three seconds that a new interpreter takes to reach its first board.
"""

import asyncio
import multiprocessing
import os
import sys
from contextlib import contextmanager
from multiprocessing import forkserver
from unittest.mock import patch

from tests.support.standin.process import TRACKSIDE, Process
from tests.support.waiting import until


@contextmanager
def running():
    """Keeps the server that makes the forks."""
    forkserver.set_forkserver_preload(["tests.support.forked"])
    # Before Python 3.12.8, the server is not told our `sys.path`.
    with patch.dict(os.environ, PYTHONPATH=os.pathsep.join(sys.path)):
        forkserver.ensure_running()
    try:
        yield
    finally:
        forkserver._forkserver._stop()  # waits for it, so that `time` counts the forks


async def start(*arguments, command=TRACKSIDE, cwd=None, env=None, real_pictures=False):
    """As `Process.start`, for `python -m trackside` or `python -c PROGRAM`."""
    program = "import trackside.__main__" if command == TRACKSIDE else command[2]
    output, child_output = multiprocessing.Pipe(duplex=False)
    fork = multiprocessing.get_context("forkserver").Process(
        target=_run, args=(program, arguments, cwd, env, child_output, real_pictures)
    )
    with output, child_output:
        fork.start()
        pipe = os.fdopen(os.dup(output.fileno()), "rb")
    stdout = asyncio.StreamReader()
    protocol = asyncio.StreamReaderProtocol(stdout)
    await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, pipe)
    return Process(_Fork(fork, stdout))


def _run(*arguments):
    from tests.support.forked import run  # only the server is to draw the boards

    run(*arguments)


class _Fork:
    """What `Process` uses of an asyncio subprocess."""

    def __init__(self, fork, stdout):
        self.pid, self.stdout, self._fork = fork.pid, stdout, fork

    @property
    def returncode(self):
        return self._fork.exitcode

    async def wait(self):
        await until(lambda: self.returncode is not None)
        return self.returncode
