"""A worker's life: a pickled job comes in, and its pickled outcome goes out."""

import os
import pickle
import sys
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from traceback import format_tb


def serve(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray `print` is no answer
    jobs: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(jobs.put,), daemon=True).start()
    while True:
        answers.write(_outcome(jobs.get()))
        answers.flush()


def _listen(take: Callable[[bytes], None]) -> None:
    """The input ends when the parent does, however it died. So do we, even in mid-job."""
    try:
        while True:
            take(pickle.load(sys.stdin.buffer))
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
