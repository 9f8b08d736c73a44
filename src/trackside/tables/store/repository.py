"""The base class of the store's parts, each of which holds the SQL of one subject."""

import aiosqlite

from trackside.tables.store.database import Database


class Repository:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def _read(self, query: str, *values: object) -> list[aiosqlite.Row]:
        async with self._database.reading() as db:
            return list(await db.execute_fetchall(query, values))

    async def _write(self, statement: str, *values: object) -> None:
        await self._database.write(statement, values)
