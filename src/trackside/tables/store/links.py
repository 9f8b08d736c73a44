"""The SQL of the links to the live board."""

from trackside.tables.store.repository import Repository


class LinkStore(Repository):
    async def secret(self) -> str | None:
        return next(
            (found for (found,) in await self._read("SELECT secret FROM link_secret")), None
        )

    async def add_secret(self, secret: str) -> None:
        """Stores the secret, unless there is one."""
        await self._write("INSERT OR IGNORE INTO link_secret VALUES (1, ?)", secret)

    async def nonce(self, table_id: int, user_id: int) -> str | None:
        query = "SELECT nonce FROM links WHERE table_id = ? AND user_id = ?"
        return next((nonce for (nonce,) in await self._read(query, table_id, user_id)), None)

    async def users_by_nonce(self, table_id: int) -> dict[str, int]:
        rows = await self._read("SELECT nonce, user_id FROM links WHERE table_id = ?", table_id)
        return {row[0]: row[1] for row in rows}

    async def add(self, table_id: int, user_id: int, nonce: str, if_seated: bool) -> None:
        """Stores a user's nonce, unless they have one, or the table or the seat has gone."""
        await self._write(
            "INSERT OR IGNORE INTO links SELECT id, ?2, ?3 FROM tables WHERE id = ?1"
            " AND (NOT ?4 OR ?2 IN (SELECT user_id FROM seats WHERE table_id = ?1))",
            table_id,
            user_id,
            nonce,
            if_seated,
        )

    async def remove(self, table_id: int, user_id: int) -> None:
        await self._write("DELETE FROM links WHERE table_id = ? AND user_id = ?", table_id, user_id)

    async def remove_all(self, user_id: int) -> list[int]:
        """Deletes a user's nonces, and returns the ids of their tables."""
        async with self._database.transaction() as db:
            query = "SELECT table_id FROM links WHERE user_id = ?"
            rows = await db.execute_fetchall(query, (user_id,))
            await db.execute("DELETE FROM links WHERE user_id = ?", (user_id,))
        return [table_id for (table_id,) in rows]
