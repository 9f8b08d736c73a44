"""A worker's life: a pickled job comes in, and its pickled outcome goes out."""

import os
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from queue import SimpleQueue
from threading import Thread
from traceback import format_tb
from typing import BinaryIO, TypeVar

from trackside.support.memory import tune_memory

T = TypeVar("T")

PAUSED = "paused"  # in place of an outcome: the job is ready to let others by
RESUME = b""  # in place of a job: go on with the one that paused

_pipes: tuple[SimpleQueue[bytes], BinaryIO] | None = None  # in a worker


def serve(niceness: int) -> None:
    global _pipes
    if sys.platform != "win32":
        os.nice(niceness)
    requests, answers = _take_pipes()
    jobs: SimpleQueue[bytes] = SimpleQueue()
    tune_memory(reused_mb=1)  # less than a picture, as nobody waits on each frame of a GIF
    Thread(target=_listen, args=(requests, jobs.put), daemon=True).start()
    _pipes = jobs, answers
    _do_jobs(*_pipes)


def give_way(steps: Iterable[T]) -> Iterator[T]:
    """The steps of a long job. In a worker, more urgent jobs are run before each."""
    for step in steps:
        if _pipes:
            _pipes[1].write(pickle.dumps(PAUSED))
            _pipes[1].flush()
            _do_jobs(*_pipes)
        yield step


def _do_jobs(jobs: SimpleQueue[bytes], answers: BinaryIO) -> None:
    while (job := jobs.get()) != RESUME:
        answers.write(_outcome(job))
        answers.flush()


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Returns the parent's pipes, and leaves the null device as standard input and output.

    On Windows, whatever touches a pipe waits for the thread that is reading it, and a library such
    as numpy touches standard input as it loads. Nor may a job's stray output pass for an answer.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, 0)
    os.dup2(null, 1)
    os.close(null)
    return pipes


def _listen(requests: BinaryIO, take: Callable[[bytes], None]) -> None:
    """Reads jobs until the input ends with the parent, and then exits, even in mid-job."""
    try:
        while True:
            take(pickle.load(requests))
    finally:
        os._exit(0)


def _outcome(job: bytes) -> bytes:
    try:
        return pickle.dumps((True, pickle.loads(job)()))
    except Exception as error:
        # Its kind and place, but never its words, which may quote a hand.
        frames = "".join(format_tb(error.__traceback__))
        return pickle.dumps((False, f"{frames}{type(error).__name__}"))
