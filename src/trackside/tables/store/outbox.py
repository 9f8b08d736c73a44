"""The SQL of the outbox: the notices that are owed, and how far each has got."""

import secrets
from collections.abc import Sequence

from trackside.tables.model.rows import Address, OutboxRow, Parked
from trackside.tables.store.database import Statement
from trackside.tables.store.repository import Repository


class OutboxStore(Repository):
    async def addresses_owed(self) -> list[Address]:
        rows = await self._read("SELECT DISTINCT private, recipient_id FROM outbox")
        return [Address(bool(private), recipient) for private, recipient in rows]

    async def next_letter(self, address: Address) -> OutboxRow | None:
        rows = await self._read(
            "SELECT outbox.id, table_id, letter, nonce, guild_id, lines_sent"
            " FROM outbox JOIN tables ON tables.id = table_id"
            " WHERE private = ? AND recipient_id = ? ORDER BY outbox.id LIMIT 1",
            *address,
        )
        return next((OutboxRow(row[0], row[1], address, *row[2:]) for row in rows), None)

    async def letters_owed(self, table_id: int, address: Address) -> list[str]:
        query = "SELECT letter FROM outbox WHERE private = ? AND recipient_id = ? AND table_id = ?"
        return [letter for (letter,) in await self._read(query, *address, table_id)]

    async def remove_letter(self, letter_id: int) -> None:
        await self._write("DELETE FROM outbox WHERE id = ?", letter_id)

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


def adding_notices(table_id: int, letters: Sequence[tuple[Address, str]]) -> list[Statement]:
    """What adds notices to the outbox, in the transaction of the change that causes them."""
    sql = "INSERT INTO outbox (table_id, private, recipient_id, letter, nonce)"
    sql += " VALUES (?, ?, ?, ?, ?)"
    return [(sql, (table_id, *to, letter, secrets.token_hex(12))) for to, letter in letters]
