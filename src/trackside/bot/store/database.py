"""Opening the file, bringing its schema up to date, and taking turns on its one connection."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from trackside.engine.refusal import Refusal

MIGRATIONS = Path(__file__).with_name("migrations")
_APPLICATION_ID = 0x54524B53  # "TRKS"


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._turn = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path, migrations: Path = MIGRATIONS) -> "Database":
        try:
            _create_private(path)
            connection = await aiosqlite.connect(path, isolation_level=None)
            try:
                await _prepare(connection, path, _scripts(migrations))
            except BaseException:
                await connection.close()
                raise
        except (OSError, sqlite3.Error) as error:
            raise Refusal(
                "bad-database",
                f"The database {path} cannot be opened: {error}.",
                "Set TRACKSIDE_DB to a trackside database, or to a new file in a writable folder.",
            ) from None
        return cls(connection)

    async def close(self) -> None:
        await self._connection.close()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[aiosqlite.Connection]:
        # On a shared connection, a read in the middle of a transaction would see half of it.
        async with self._turn:
            yield self._connection

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._turn:
            try:
                await self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise


def _create_private(path: Path) -> None:
    """It holds every hand, so other users of the machine may not read it."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    # Asked here, because aiosqlite's thread outlives a failed connect, and then prints a traceback.
    if not (path.is_file() and os.access(path, os.R_OK | os.W_OK)):
        raise OSError("it is not a file that this user may read and write")


def _scripts(folder: Path) -> dict[int, str]:
    paths = sorted(folder.glob("[0-9][0-9][0-9]_*.sql"))
    return {int(path.name[:3]): path.read_text(encoding="utf-8") for path in paths}


async def _prepare(connection: aiosqlite.Connection, path: Path, scripts: dict[int, str]) -> None:
    async def number(query: str) -> int:
        ((value,),) = await connection.execute_fetchall(query)
        return int(value)

    version = await number("PRAGMA user_version")
    used = await number("SELECT count(*) FROM sqlite_master")
    if used and await number("PRAGMA application_id") != _APPLICATION_ID:
        raise sqlite3.DatabaseError("it belongs to another program")
    if version > max(scripts):
        why = f"The database {path} was written by a newer release of trackside."
        raise Refusal("bad-database", why, "Upgrade trackside. The file has not been changed.")
    connection.row_factory = sqlite3.Row
    # FULL, because a move that has been confirmed must outlive a power cut.
    await connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
    )
    for step, script in scripts.items():
        if step > version:
            await connection.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {_APPLICATION_ID};"
                f"PRAGMA user_version = {step}; COMMIT;"
            )
