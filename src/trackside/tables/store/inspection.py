"""Read-only checks and counts of a database, which a bot may be using meanwhile."""

import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import aiosqlite

from trackside.support.files import beside
from trackside.tables.store import files
from trackside.tables.store.database import Database
from trackside.tables.store.faults import explained
from trackside.tables.store.schema import Schema
from trackside.tables.store.sqlite_version import check_sqlite
from trackside.tables.store.store import Store

_OPEN_TABLES = (
    "SELECT id, guild_id, channel_id FROM tables WHERE status IN ('lobby', 'playing') ORDER BY id"
)


@dataclass(frozen=True, slots=True)
class Figures:
    lobbies: int
    games: int
    moves: int
    letters_owed: int
    bytes_used: int
    bytes_free: int


@dataclass(frozen=True, slots=True)
class Inspection:
    schema: int
    latest_schema: int
    open_tables: list[tuple[int, int, int]]  # the ids of each, its server and its channel
    letters_owed: int


def figures_of(path: Path) -> Figures:
    with explained(path), files.read_only(path) as db:
        count = partial(files.number, db)
        open_tables = "SELECT count(*) FROM tables WHERE status IN ('lobby', 'playing')"
        lobbies = count(f"{open_tables} AND status = 'lobby'")
        return Figures(
            lobbies,
            count(open_tables) - lobbies,
            count("SELECT count(*) FROM moves"),
            count("SELECT count(*) FROM outbox"),
            count("PRAGMA page_count") * count("PRAGMA page_size"),
            shutil.disk_usage(beside(path, "").parent).free,
        )


def inspect_database(path: Path) -> Inspection:
    """Checks every page of a database, and refuses all that the bot would refuse."""
    check_sqlite()
    schema = Schema()
    with explained(path):
        files.check_wal_belongs(path)
        if not path.is_file() or not path.stat().st_size:
            files.check_no_folder(path)
            return Inspection(0, schema.latest, [], 0)
        with files.read_only(path) as db:
            if not (version := schema.version_of(db, path)):
                return Inspection(0, schema.latest, [], 0)
            files.check_sound(db, path)
            owed = files.number(db, "SELECT count(*) FROM outbox")
            return Inspection(version, schema.latest, db.execute(_OPEN_TABLES).fetchall(), owed)


@asynccontextmanager
async def read_only_store(path: Path) -> AsyncIterator[Store]:
    """A store that cannot write. An older schema is seen through an upgraded copy in memory."""
    with explained(path):
        async with aiosqlite.Connection(partial(_up_to_date, path), 64) as connection:
            connection.row_factory = sqlite3.Row
            yield Store(Database(connection, path))


def _up_to_date(path: Path) -> sqlite3.Connection:
    schema, found = Schema(), files.connect_read_only(path)
    if (version := schema.version_of(found, path)) == schema.latest:
        return found
    with closing(found):
        copy = sqlite3.connect(":memory:", isolation_level=None)
        found.backup(copy)
    schema.migrate(copy, version)
    return copy
