"""Failures that are not a user's mistake, and logging them without any secret."""

import logging
from traceback import format_tb

from trackside.engine.refusal import Refusal
from trackside.support.workers.pool import WorkerFailure

# These speak of disks and connections. Any other error may quote a hand or a seed, as the
# `KeyError` for a city does.
_SAFE_TO_QUOTE = ("sqlite3", "discord")


class Unavailable(Refusal):
    """The database failed, and not the request: it is worth making again later."""


def log_failure(log: logging.Logger, what: str, error: BaseException) -> None:
    """Like `log.exception`: the error's kind and place, but its words only if they are safe."""
    kind = type(error)
    library = kind.__module__.partition(".")[0]
    safe = isinstance(error, OSError | WorkerFailure) or library in _SAFE_TO_QUOTE
    frames = "".join(format_tb(error.__traceback__))
    log.error("%s\n%s%s%s", what, frames, kind.__name__, f": {error}" if safe else "")
