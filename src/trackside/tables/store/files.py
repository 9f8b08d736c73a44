"""Creating a database file, and checking one without changing it."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from trackside.engine.refusal import Refusal
from trackside.support.files import beside
from trackside.tables.store.faults import DAMAGED

APPLICATION_ID = 0x54524B53  # "TRKS"
BUSY_TIMEOUT_S = 2  # seconds to wait for another program's lock, while every table waits too

_MODE_IN_HEADER = slice(18, 19)
_NOT_WAL_MODE = b"\x01"


def check_no_folder(path: Path) -> None:
    if path.is_dir():
        raise OSError("it is a folder")


def create_private(path: Path) -> None:
    """Creates a database file that only its owner can read, as it will hold every hand."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    # Asked here, because aiosqlite's thread outlives a failed connect, and then prints a traceback.
    _check_allowed(path, os.R_OK | os.W_OK)


def _check_allowed(path: Path, use: int) -> None:
    if not path.is_file():
        raise OSError(f"{path.name} is not a file")
    if not os.access(path, use):
        raise OSError(errno.EACCES, f"permission for {path.name} is denied")


def connect_read_only(path: Path) -> sqlite3.Connection:
    _check_allowed(path, os.R_OK)
    # Read-only, it would leave an empty -wal behind. Writable, it would fold in one that is there.
    mode = "ro" if beside(path, "-wal").exists() else "rw"
    address = f"{path.absolute().as_uri()}?mode={mode}"
    connection = sqlite3.connect(address, timeout=BUSY_TIMEOUT_S, isolation_level=None, uri=True)
    # The last connection to close writes the -wal into the file, and this may be the last.
    connection.executescript("PRAGMA query_only = ON; PRAGMA fullfsync = ON;")
    return connection


@contextmanager
def read_only(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection that sees one moment of the database, whatever a bot goes on to write."""
    with closing(connect_read_only(path)) as connection:
        connection.execute("BEGIN")
        number(connection, "SELECT count(*) FROM sqlite_master")
        yield connection


def number(connection: sqlite3.Connection, query: str) -> int:
    ((value,),) = connection.execute(query).fetchall()
    return int(value)


def schema_of(connection: sqlite3.Connection) -> int:
    """The schema version of a file that is ours, or 0 for an empty one."""
    used = number(connection, "SELECT count(*) FROM sqlite_master")
    if used and number(connection, "PRAGMA application_id") != APPLICATION_ID:
        raise sqlite3.DatabaseError("it belongs to another program")
    return number(connection, "PRAGMA user_version")


def check_sound(connection: sqlite3.Connection, path: Path, quickly: bool = False) -> None:
    ((verdict,),) = connection.execute(f"PRAGMA {'quick' if quickly else 'integrity'}_check(1)")
    if verdict != "ok":
        raise DAMAGED.for_host(path, verdict.splitlines()[-1])


def check_wal_belongs(path: Path) -> None:
    """Refuses another database's -wal, which SQLite would write over a backup copied here.

    A backup is never in WAL mode, and a live database always is. Call this before connecting:
    closing a file drops the locks that this process has on it.
    """
    wal = beside(path, "-wal")
    if not (wal.exists() and wal.stat().st_size):
        return
    header = b""
    if path.exists():
        with path.open("rb") as file:
            header = file.read(100)
    if not header or header[_MODE_IN_HEADER] == _NOT_WAL_MODE:
        raise Refusal(
            "stale-wal",
            f"{wal} is left from another database than the one that is now at {path}.",
            "Move it and the -shm file away, or use `trackside restore FILE`, which does so.",
        )
