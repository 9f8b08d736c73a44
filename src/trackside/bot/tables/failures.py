"""Logging a bug without what it was working on."""

import logging
from traceback import format_tb

from trackside.bot.workers.pool import WorkerFailure

# These speak of disks and connections. Any other error may quote a hand or a seed, as the
# `KeyError` for a city does.
_SAFE_TO_QUOTE = ("sqlite3", "discord")


def log_failure(log: logging.Logger, what: str, error: BaseException) -> None:
    """Like `log.exception`: the error's kind and place, but its words only if they are safe."""
    kind = type(error)
    library = kind.__module__.partition(".")[0]
    safe = isinstance(error, OSError | WorkerFailure) or library in _SAFE_TO_QUOTE
    frames = "".join(format_tb(error.__traceback__))
    log.error("%s\n%s%s%s", what, frames, kind.__name__, f": {error}" if safe else "")
