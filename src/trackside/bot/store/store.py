"""Reading and writing tables, their logs and the outbox."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import astuple, replace
from hashlib import sha256
from pathlib import Path

import aiosqlite

from trackside.bot.store.database import Database
from trackside.bot.store.rows import Address, MoveRow, OutboxRow, SeatRow, Status, TableRow


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database

    @classmethod
    async def open(cls, path: Path) -> "Store":
        return cls(await Database.open(path))

    async def close(self) -> None:
        await self._database.close()

    async def table(self, table_id: int) -> TableRow | None:
        return await self._newest_table("id", table_id)

    async def table_in(self, channel_id: int) -> TableRow | None:
        """The channel's open table, or else its last."""
        return await self._newest_table("channel_id", channel_id)

    async def _newest_table(self, column: str, value: int) -> TableRow | None:
        async with self._database.reading() as db:
            found = await db.execute_fetchall(
                "SELECT tables.*, source FROM tables JOIN maps ON digest = map_digest"
                f" WHERE {column} = ? ORDER BY id DESC LIMIT 1",
                (value,),
            )
            if (row := next(iter(found), None)) is None:
                return None
            seats = await db.execute_fetchall(
                "SELECT name, user_id, level, waiting_since, pinged, dms_closed FROM seats"
                " WHERE table_id = ? ORDER BY seat",
                (row["id"],),
            )
        return TableRow(
            row["guild_id"],
            row["channel_id"],
            row["host_id"],
            row["source"],
            json.loads(row["options"]),
            tuple(SeatRow(s[0], s[1], s[2], s[3], bool(s[4]), bool(s[5])) for s in seats),
            Status(row["status"]),
            row["version"],
            row["rules_version"],
            row["snapshot"],
            tuple(json.loads(row["news"])),
            row["lobby_message_id"],
            row["id"],
        )

    async def save(
        self,
        table: TableRow,
        move: MoveRow | None,
        letters: Sequence[tuple[Address, str]],
        now: float,
    ) -> TableRow:
        """The snapshot, the move in the log and the messages owed: all of them, or none."""
        async with self._database.transaction() as db:
            if not table.id:
                table = replace(table, id=await _insert(db, table, now))
            await db.execute(
                "UPDATE tables SET host_id = ?, status = ?, version = ?, rules_version = ?,"
                " snapshot = ?, news = ?, changed_at = ? WHERE id = ?",
                (
                    table.host_id,
                    table.status,
                    table.version,
                    table.rules_version,
                    table.snapshot,
                    json.dumps(table.news),
                    now,
                    table.id,
                ),
            )
            await db.execute("DELETE FROM seats WHERE table_id = ?", (table.id,))
            await db.executemany(
                "INSERT INTO seats (table_id, seat, name, user_id, level, waiting_since, pinged,"
                " dms_closed) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [(table.id, number, *astuple(seat)) for number, seat in enumerate(table.seats)],
            )
            if move:
                await db.execute(
                    "INSERT INTO moves (table_id, version, seat, move, played_at)"
                    " VALUES (?, ?, ?, ?, ?)",
                    (table.id, table.version, move.seat, move.move, now),
                )
            await db.executemany(
                "INSERT INTO outbox (table_id, private, recipient_id, letter, nonce)"
                " VALUES (?, ?, ?, ?, ?)",
                [(table.id, *to, letter, secrets.token_hex(12)) for to, letter in letters],
            )
        return table

    async def moves(self, table_id: int) -> list[str]:
        query = "SELECT move FROM moves WHERE table_id = ? ORDER BY version"
        return [move for (move,) in await self._read(query, table_id)]

    async def tables_awaiting_computers(self) -> list[int]:
        query = (
            "SELECT DISTINCT table_id FROM seats"
            " WHERE level IS NOT NULL AND waiting_since IS NOT NULL"
        )
        return [table_id for (table_id,) in await self._read(query)]

    async def set_lobby_message(self, table_id: int, message_id: int) -> None:
        await self._write(
            "UPDATE tables SET lobby_message_id = ? WHERE id = ?", message_id, table_id
        )

    async def review(self, table_id: int, part: str) -> str | None:
        query = "SELECT content FROM reviews WHERE table_id = ? AND part = ?"
        return next((content for (content,) in await self._read(query, table_id, part)), None)

    async def save_review(self, table_id: int, part: str, content: str) -> None:
        await self._write("INSERT INTO reviews VALUES (?, ?, ?)", table_id, part, content)

    async def addresses_owed(self) -> list[Address]:
        rows = await self._read("SELECT DISTINCT private, recipient_id FROM outbox")
        return [Address(bool(private), recipient) for private, recipient in rows]

    async def next_letter(self, address: Address) -> OutboxRow | None:
        rows = await self._read(
            "SELECT id, table_id, letter, nonce FROM outbox"
            " WHERE private = ? AND recipient_id = ? ORDER BY id LIMIT 1",
            *address,
        )
        return next((OutboxRow(row[0], row[1], address, row[2], row[3]) for row in rows), None)

    async def remove_letter(self, letter_id: int) -> None:
        await self._write("DELETE FROM outbox WHERE id = ?", letter_id)

    async def dm_channel(self, user_id: int) -> int | None:
        rows = await self._read("SELECT channel_id FROM dm_channels WHERE user_id = ?", user_id)
        return next((channel_id for (channel_id,) in rows), None)

    async def set_dm_channel(self, user_id: int, channel_id: int) -> None:
        await self._write("INSERT OR REPLACE INTO dm_channels VALUES (?, ?)", user_id, channel_id)

    async def _read(self, query: str, *values: object) -> list[aiosqlite.Row]:
        async with self._database.reading() as db:
            return list(await db.execute_fetchall(query, values))

    async def _write(self, statement: str, *values: object) -> None:
        async with self._database.transaction() as db:
            await db.execute(statement, values)


async def _insert(db: aiosqlite.Connection, table: TableRow, now: float) -> int:
    digest = sha256(table.map_source.encode()).hexdigest()
    await db.execute("INSERT OR IGNORE INTO maps VALUES (?, ?)", (digest, table.map_source))
    ((table_id,),) = await db.execute_fetchall(
        "INSERT INTO tables (guild_id, channel_id, host_id, map_digest, options, status, version,"
        " news, opened_at, changed_at) VALUES (?, ?, ?, ?, ?, ?, 0, '[]', ?, ?) RETURNING id",
        (
            table.guild_id,
            table.channel_id,
            table.host_id,
            digest,
            json.dumps(table.options),
            table.status,
            now,
            now,
        ),
    )
    return int(table_id)
