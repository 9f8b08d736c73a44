"""Failures of the disk or the database file, worded for the bot's host and for a player."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from trackside.engine.refusal import Refusal
from trackside.support.failures import Unavailable

_TELL_THE_HOST = "Nothing has changed. Tell whoever runs the bot, and then try again."


@dataclass(frozen=True, slots=True)
class Fault:
    rule: str
    state: str  # of the database, for the host
    cure: str
    why: str  # for a player, who is told no path
    remedy: str = _TELL_THE_HOST

    def for_host(self, path: Path, detail: object) -> Refusal:
        return Refusal(self.rule, f"The database {path} {self.state}: {detail}.", self.cure)

    def for_player(self) -> Unavailable:
        return Unavailable(self.rule, self.why, self.remedy)


FULL = Fault(
    "disk-full",
    "has no room to grow",
    "Free some space on its disk. Do not delete its -wal file, which holds the latest moves.",
    "I cannot save anything, because my disk is full.",
)
FAILING = Fault(
    "disk-failed",
    "cannot be read or written",
    "Check its disk for free space, quotas, limits on a file's size, and errors.",
    "I cannot read or save games, because my disk is full or failing.",
)
LOCKED = Fault(
    "database-locked",
    "is held by another program",
    "Close that program, such as a database browser with unsaved changes.",
    "Another program is holding my database.",
    "Nothing has changed. Try again in a minute, and if it lasts, tell whoever runs the bot.",
)
DAMAGED = Fault(
    "bad-database",
    "is damaged",
    "Stop the bot, and put a backup in its place with `trackside restore FILE`.",
    "Part of my database is damaged.",
    "Nothing has changed. Tell whoever runs the bot, who can restore a backup.",
)
FORBIDDEN = Fault(
    "bad-database",
    "is closed to this user",
    "Run trackside as the user who owns it and its folder, on a disk that is not read-only, "
    "or set TRACKSIDE_DB to another place.",
    "I am not allowed to save anything.",
)
UNUSABLE = Fault(
    "bad-database",
    "cannot be opened",
    "Set TRACKSIDE_DB to a trackside database, or to a new file in a writable folder.",
    "I cannot open my database.",
)
_BY_ERRNO: dict[int | None, Fault] = {
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EACCES: FORBIDDEN,
    errno.EROFS: FORBIDDEN,
}
_BY_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: FAILING,
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_READONLY: FORBIDDEN,
    sqlite3.SQLITE_CANTOPEN: UNUSABLE,
}


def fault_of(error: Exception) -> Fault | None:
    """The machine's fault behind an error; None for a bug, such as a broken constraint."""
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno)
    if str(error).startswith("Could not decode to UTF-8"):  # Python's own, so it has no code
        return DAMAGED
    return _BY_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def detail_of(error: Exception) -> str:
    """An error's words, less the damaged text that they may quote."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return str(error).partition(" with text ")[0]


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns any failure of the file into a refusal for the host."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise (fault_of(error) or UNUSABLE).for_host(path, detail_of(error)) from None
