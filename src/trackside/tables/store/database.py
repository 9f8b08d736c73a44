"""Opening the file, bringing its schema up to date, and taking turns on its one connection."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import ExitStack, asynccontextmanager, closing
from math import inf
from pathlib import Path
from typing import TypeVar

import aiosqlite

from trackside.engine.refusal import Refusal
from trackside.tables.store import files
from trackside.tables.store.backups import back_up_before
from trackside.tables.store.faults import Fault, detail_of, explained, fault_of
from trackside.tables.store.lock import take_lock
from trackside.tables.store.schema import MIGRATIONS, Schema
from trackside.tables.store.sqlite_version import check_sqlite
from trackside.tables.store.vacuum import Vacuum

T = TypeVar("T")
Statement = tuple[str, Sequence[object]]  # SQL, and its values

log = logging.getLogger(__name__)

# A confirmed move must outlive a power cut. That takes FULL, and on macOS fullfsync too.
_SETTINGS = """
    PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA cell_size_check = ON;
"""
_MAX_CHECKED_BYTES = 32 * 2**20  # bytes; reading all of a larger file would slow the start
_LOG_GAP_S = 60  # seconds before the same fault is logged again


class Database:
    """The SQLite connection. A fault of the machine's is logged, and raised as `Unavailable`."""

    def __init__(self, connection: aiosqlite.Connection, path: Path = Path()) -> None:
        self._connection = connection
        self._path = path
        self._lock = asyncio.Lock()
        self._held = ExitStack()
        self._logged: dict[Fault, float] = {}
        self._vacuum = Vacuum(connection)

    @classmethod
    async def open(cls, path: Path, migrations: Path = MIGRATIONS) -> "Database":
        check_sqlite()
        with explained(path), ExitStack() as held:
            files.check_no_folder(path)
            held.enter_context(closing(take_lock(path)))
            await asyncio.to_thread(_prepare, path, Schema(migrations))
            connection = await aiosqlite.connect(
                path, isolation_level=None, timeout=files.BUSY_TIMEOUT_S
            )
            try:
                connection.row_factory = sqlite3.Row
                await connection.executescript(_SETTINGS)
            except BaseException:
                await connection.close()
                raise
            database = cls(connection, path)
            database._held = held.pop_all()
        return database

    async def close(self) -> None:
        with self._held:
            try:
                async with self._lock:
                    await self._vacuum.finish()
            finally:
                await self._connection.close()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[aiosqlite.Connection]:
        # On a shared connection, a read in the middle of a transaction would see half of it.
        async with self._lock:
            try:
                yield self._connection
            except sqlite3.Error as error:
                if (fault := fault_of(error)) is None:
                    raise
                if time.monotonic() - self._logged.get(fault, -inf) > _LOG_GAP_S:
                    self._logged[fault] = time.monotonic()
                    log.error("%s", fault.for_host(self._path, detail_of(error)))
                raise fault.for_player() from None

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self.reading() as connection:
            try:
                await connection.execute("BEGIN IMMEDIATE")
                yield connection
                await connection.commit()
            except BaseException:
                await connection.rollback()
                raise
            await self._vacuum.work()

    async def write(self, statement: str, values: Sequence[object]) -> None:
        """Runs one statement, which is a transaction by itself."""
        async with self.reading() as connection:
            await connection.execute_fetchall(statement, values)
            await self._vacuum.work()

    async def write_all(self, statements: Iterable[Statement]) -> None:
        """Runs statements as one transaction, in a single call to the connection's thread."""

        def write(db: sqlite3.Connection) -> None:
            with db:
                db.execute("BEGIN IMMEDIATE")
                for statement in statements:
                    db.execute(*statement)

        async with self.reading():
            await self._on_its_thread(write)
            await self._vacuum.work()

    async def read_all(self, *queries: Statement) -> list[list[sqlite3.Row]]:
        """Each query's rows, with no write between them, in a single call likewise."""
        async with self.reading():
            return await self._on_its_thread(
                lambda db: [db.execute(*q).fetchall() for q in queries]
            )

    async def _on_its_thread(self, work: Callable[[sqlite3.Connection], T]) -> T:
        # aiosqlite has no public way. A call for each statement would hold the lock far longer.
        connection = self._connection
        done: T = await connection._execute(work, connection._conn)  # type: ignore[no-untyped-call]
        return done

    async def scrub(self, unhurried: bool = False) -> bool:
        """Wipes every trace of what has been deleted: rewrites the file, and empties its -wal.

        False if that has to wait, as for a backup to finish. A later write, or closing, does it.
        If `unhurried`, the rewriting waits for up to a day.
        """
        async with self._lock:
            (self._vacuum.ask_unhurried if unhurried else self._vacuum.ask)()
            await self._vacuum.work()
        return not self._vacuum.owed


def _prepare(path: Path, schema: Schema) -> None:
    """Nothing is written to a file until it is known to be ours and sound, and has a backup."""
    files.check_wal_belongs(path)
    files.create_private(path)
    with files.read_only(path) as found:
        version = schema.version_of(found, path)
        if path.stat().st_size <= _MAX_CHECKED_BYTES:
            files.check_sound(found, path, quickly=True)
    if version == schema.latest:
        return
    if version:
        try:
            backup = back_up_before(path, schema.latest)
        except Refusal as refusal:
            why = f"The database has not been upgraded, for want of a backup. {refusal.why}"
            raise Refusal(refusal.rule, why, refusal.remedy) from None
        log.info("Upgrading the database to schema %d. Its backup is %s.", schema.latest, backup)
    with closing(
        sqlite3.connect(path, timeout=files.BUSY_TIMEOUT_S, isolation_level=None)
    ) as connection:
        connection.executescript(_SETTINGS)
        schema.migrate(connection, version)
