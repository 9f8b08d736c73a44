"""Making sure that no byte of what has been deleted is left in the database's files."""

import logging
import sqlite3
import time
from math import inf

import aiosqlite

from trackside.tables.store.files import BUSY_TIMEOUT_S

log = logging.getLogger(__name__)

_SLOW_S = 0.05  # seconds; anybody can ask to be forgotten, again and again
_PAUSE_FACTOR = 100  # times as long as a slow rewrite took, during which every table waited
_RETRY_S = 60  # seconds
_UNHURRIED_S = 24 * 3600


class Vacuum:
    """Rewrites the file when asked to. Use it under the database's lock, outside a transaction."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._rewrite_owed = self._wal_owed = False
        self._resting_until = 0.0
        self._unhurried_by = inf

    @property
    def owed(self) -> bool:
        return self._rewrite_owed or self._wal_owed

    def ask(self) -> None:
        self._rewrite_owed = self._wal_owed = True
        self._unhurried_by = inf

    def ask_unhurried(self) -> None:
        """Asks for a rewrite within a day, which serves all who ask until then."""
        self._wal_owed = True
        self._unhurried_by = min(self._unhurried_by, time.monotonic() + _UNHURRIED_S)

    async def finish(self) -> None:
        """Tries any vacuum that is owed one last time, without waiting out its pause."""
        self._resting_until = 0
        if self._unhurried_by < inf:
            self.ask()
        await self.work()
        self._rewrite_owed = self._wal_owed = False

    async def work(self) -> None:
        """Does what it can now. It never fails, as what came before it is committed."""
        began = time.monotonic()
        if began >= self._unhurried_by:
            self.ask()
        if not self.owed or began < self._resting_until:
            return
        try:
            if self._rewrite_owed:
                # secure_delete misses the copies that rows leave behind as pages are rebalanced.
                await self._connection.execute_fetchall("VACUUM")
                self._rewrite_owed = False
            self._wal_owed = not await self._empty_wal()
        except sqlite3.Error as error:
            log.warning("Erased data may linger in the database until a later try: %s.", error)
            self._resting_until = time.monotonic() + _RETRY_S
        if (took := time.monotonic() - began) > _SLOW_S:
            self._resting_until = max(self._resting_until, began + _PAUSE_FACTOR * took)

    async def _empty_wal(self) -> bool:
        """Whether the -wal could be emptied without waiting for a reader, such as a backup."""
        ask = self._connection.execute_fetchall
        try:
            await ask("PRAGMA busy_timeout = 0")
            ((busy, _, _),) = await ask("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            await ask(f"PRAGMA busy_timeout = {1000 * BUSY_TIMEOUT_S}")
        return not busy
