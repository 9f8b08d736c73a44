"""Keeps the bot's threads on one core, and lets the processes that it starts have them all."""

import ctypes
import os
import sys
from contextlib import suppress

_allowed: set[int] = set()  # the cores that this process had before it was pinned


def pin_to_one_core() -> None:
    """On Linux, pins this thread and those that it will start. Call it before any of them.

    They share one interpreter, so a second core adds little, and costs more than that in handing
    the interpreter over. It stays on the core that the kernel has found best for it so far.
    """
    if sys.platform == "linux":
        with suppress(OSError, ValueError):  # a sandbox may forbid it, which only costs speed
            _allowed.update(os.sched_getaffinity(0))
            os.sched_setaffinity(0, [ctypes.CDLL(None).sched_getcpu()])
            if os.sched_getscheduler(0) == os.SCHED_OTHER:  # unless the host has chosen another
                # Else a thread that wakes takes the core, only to find the interpreter in use.
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def unpin(pid: int) -> None:
    """Gives a process that has just been started the cores that this one had at first."""
    if sys.platform == "linux" and _allowed:
        with suppress(OSError):  # it has ended already, or the cores are no longer ours
            os.sched_setaffinity(pid, _allowed)
