"""The SQL of servers: their settings, their roles' pings and their lists of tables."""

from pydantic import TypeAdapter

from trackside.tables.model.rows import ListedTable, ServerSettings, TableRow
from trackside.tables.store.repository import Repository

_SETTINGS = TypeAdapter(ServerSettings)
_LISTED = (
    "SELECT id, channel_id, (SELECT played_at FROM moves WHERE table_id = tables.id"
    " ORDER BY version DESC LIMIT 1) AS moved_at FROM tables"
)


class ServerStore(Repository):
    async def settings(self, guild_id: int) -> ServerSettings:
        rows = await self._read("SELECT settings FROM servers WHERE guild_id = ?", guild_id)
        return next((_SETTINGS.validate_json(found) for (found,) in rows), ServerSettings())

    async def save(self, guild_id: int, settings: ServerSettings) -> None:
        """Stores the settings. Nothing is kept of a server that has the defaults."""
        async with self._database.transaction() as db:
            await db.execute("DELETE FROM servers WHERE guild_id = ?", (guild_id,))
            if settings != ServerSettings():
                written = _SETTINGS.dump_json(settings).decode()
                await db.execute("INSERT INTO servers VALUES (?, ?)", (guild_id, written))
            if not settings.tidy:
                await db.execute(
                    "DELETE FROM posts WHERE (SELECT guild_id FROM tables WHERE id = table_id) = ?",
                    (guild_id,),
                )

    async def open_tables(self, guild_id: int) -> list[ListedTable]:
        rows = await self._read(
            f"{_LISTED} WHERE guild_id = ? AND status IN ('lobby', 'playing') AND NOT stranded"
            " ORDER BY status = 'playing',"
            "  CASE status WHEN 'lobby' THEN -id ELSE coalesce(moved_at, opened_at) END, id",
            guild_id,
        )
        return [ListedTable(*row) for row in rows]

    async def finished_tables(self, guild_id: int, user_id: int) -> list[ListedTable]:
        rows = await self._read(
            f"{_LISTED} WHERE guild_id = ?1 AND status = 'finished'"
            " AND (id IN (SELECT table_id FROM seats WHERE user_id = ?2) OR EXISTS"
            "  (SELECT 1 FROM json_each(departures) WHERE json_extract(value, '$.user_id') = ?2))"
            " ORDER BY moved_at DESC, id DESC",
            guild_id,
            user_id,
        )
        return [ListedTable(*row) for row in rows]

    async def claim_ping(
        self, row: TableRow, nonce: str, now: float, since: float, host_since: float
    ) -> bool:
        """Notes a ping, unless the server has had one after `since` or the host `host_since`."""
        async with self._database.transaction() as db:
            await db.execute("DELETE FROM role_pings WHERE pinged_at <= ?", (host_since,))
            await db.execute(
                "INSERT OR IGNORE INTO role_pings SELECT ?1, ?2, ?3, ?4 WHERE NOT EXISTS (SELECT 1"
                " FROM role_pings WHERE guild_id = ?2 AND (user_id = ?3 OR pinged_at > ?5))",
                (nonce, row.guild_id, row.host_id, now, since),
            )
            query = "SELECT 1 FROM role_pings WHERE nonce = ?"
            return bool(await db.execute_fetchall(query, (nonce,)))
