"""When tables are due, and when the bot was down."""

from trackside.tables.store.repository import Repository


class ScheduleStore(Repository):
    async def first_due(self) -> tuple[float, int] | None:
        """The time and the id of the table that is due first."""
        rows = await self._read(
            "SELECT due_at, id FROM tables WHERE due_at IS NOT NULL ORDER BY due_at LIMIT 1"
        )
        return next(((due_at, table_id) for due_at, table_id in rows), None)

    async def postpone(self, table_id: int, until: float) -> None:
        await self._write("UPDATE tables SET due_at = ? WHERE id = ?", until, table_id)

    async def outages(self) -> list[tuple[float, float | None]]:
        rows = await self._read("SELECT began, ended FROM outages ORDER BY began")
        return [(began, ended) for began, ended in rows]

    async def note_up(self, now: float, down_since: float | None, forget_before: float) -> None:
        """Notes that the bot is up, so that its next outage is counted from now."""
        async with self._database.transaction() as db:
            if down_since is not None:
                await db.execute("INSERT INTO outages VALUES (?, ?)", (down_since, now))
            await db.execute(
                "DELETE FROM outages WHERE ended IS NULL OR ended < ?", (forget_before,)
            )
            await db.execute("INSERT INTO outages (began) VALUES (?)", (now,))
