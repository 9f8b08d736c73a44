"""Reading and spoiling a database from outside the bot."""

import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def contents(folder="."):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir() if file.is_file()}


def overwrite_page(path, table, content=b"\xff" * 64):
    """Writes over the start of a table's first page, and returns what was there."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        ((size,),) = db.execute("PRAGMA page_size")
        ((page,),) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,))
    with Path(path).open("rb+") as file:
        file.seek((page - 1) * size)
        before = file.read(len(content))
        file.seek((page - 1) * size)
        file.write(content)
    return before


@contextmanager
def files_limited_to(size, pid=0):
    """To a process, a full disk looks much the same."""
    if sys.platform != "linux":
        pytest.skip("needs prlimit")
    import resource

    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)
