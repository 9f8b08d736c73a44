"""How far each letter has got, and the channels that have games."""

from trackside.bot.store.rows import Address, Parked
from trackside.bot.store.shelf import Shelf


class OutboxStore(Shelf):
    async def park(self, letter_id: int, now: float) -> None:
        await self._write(
            "UPDATE outbox SET parked_at = coalesce(parked_at, ?1), tried_at = ?1 WHERE id = ?2",
            now,
            letter_id,
        )

    async def parked(self) -> list[Parked]:
        rows = await self._read(
            "SELECT private, recipient_id, guild_id, parked_at, tried_at"
            " FROM outbox CROSS JOIN tables ON tables.id = table_id WHERE parked_at IS NOT NULL"
        )
        return [Parked(Address(bool(row[0]), row[1]), row[2], row[3], row[4]) for row in rows]

    async def note_lines_sent(self, letter_id: int, lines: int) -> None:
        await self._write("UPDATE outbox SET lines_sent = ? WHERE id = ?", lines, letter_id)

    async def channels_in(self, guild_id: int) -> list[int]:
        """Those with an open game, the one that is due first at the top."""
        rows = await self._read(
            "SELECT channel_id FROM tables WHERE guild_id = ? AND status IN ('lobby', 'playing')"
            " AND NOT stranded ORDER BY due_at NULLS LAST",
            guild_id,
        )
        return [channel_id for (channel_id,) in rows]
