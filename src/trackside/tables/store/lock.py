"""The lock that keeps a second bot off a database."""

import sqlite3
from pathlib import Path

from trackside.engine.refusal import Refusal
from trackside.support.files import beside
from trackside.tables.store.faults import LOCKED, fault_of
from trackside.tables.store.files import create_private


def take_lock(path: Path) -> sqlite3.Connection:
    """Locks the database until the result is closed, or the process dies in any way.

    It is SQLite's own lock on an empty file, which works alike on every system and between two
    bots of one process, and leaves the database itself free to be read.
    """
    file = beside(path, "-lock")
    create_private(file)
    lock = sqlite3.connect(file, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.Error as error:
        lock.close()
        if fault_of(error) is not LOCKED:
            raise
        raise Refusal(
            "second-bot",
            f"Another trackside is running on the database {path}.",
            "Stop it first, or give this one a TRACKSIDE_DB of its own.",
        ) from None
    return lock
