"""What the parts of the store have in common."""

import aiosqlite

from trackside.tables.store.database import Database


class Repository:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def _read(self, query: str, *values: object) -> list[aiosqlite.Row]:
        async with self._database.reading() as db:
            return list(await db.execute_fetchall(query, values))

    async def _write(self, statement: str, *values: object) -> None:
        async with self._database.transaction() as db:
            await db.execute(statement, values)
