"""A worker's life: a pickled job comes in, and its pickled outcome goes out."""

import os
import pickle
import sys
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from traceback import format_tb
from typing import BinaryIO


def serve(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    requests, answers = _take_pipes()
    jobs: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(requests, jobs.put), daemon=True).start()
    while True:
        answers.write(_outcome(jobs.get()))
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


if __name__ == "__main__":
    serve(int(sys.argv[1]))
