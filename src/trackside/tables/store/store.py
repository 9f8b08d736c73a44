"""Reading and writing tables and their logs. The other parts of the store are reached from here."""

import json
from collections.abc import Sequence
from dataclasses import astuple, replace
from hashlib import sha256
from pathlib import Path

import aiosqlite

from trackside.tables.model.rows import Address, LoggedMove, MoveRow, Remark, TableRow, UndoPoint
from trackside.tables.store.columns import SEAT_COLUMNS, TABLE_COLUMNS, stored, table_of
from trackside.tables.store.database import Database, execute_many
from trackside.tables.store.links import LinkStore
from trackside.tables.store.openers import OpenerStore
from trackside.tables.store.outbox import OutboxStore, add_notices
from trackside.tables.store.posts import PostStore
from trackside.tables.store.schedule import ScheduleStore
from trackside.tables.store.servers import ServerStore
from trackside.tables.store.tournaments import TournamentStore
from trackside.tables.store.users import UserStore

_PARTS_OF_A_TABLE = (
    *("seats", "moves", "remarks", "undo_points", "reviews"),
    *("notes", "outbox", "questions", "posts", "links"),
)
_NEXT_ARRIVAL = "(SELECT coalesce(max(arrival), 0) + 1 FROM tables WHERE channel_id = ?)"


class Store(OutboxStore):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self.people = UserStore(database)
        self.alarms = ScheduleStore(database)
        self.posts = PostStore(database)
        self.tournaments = TournamentStore(database)
        self.links = LinkStore(database)
        self.openers = OpenerStore(database)
        self.servers = ServerStore(database)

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
                f" WHERE {column} = ? ORDER BY arrival DESC, id DESC LIMIT 1",
                (value,),
            )
            if (row := next(iter(found), None)) is None:
                return None
            query = "SELECT * FROM seats WHERE table_id = ? ORDER BY seat"
            seats = await db.execute_fetchall(query, (row["id"],))
        return table_of(row, seats)

    async def table_id_in(self, channel_id: int) -> int | None:
        """The id of the channel's open table, or else of its last."""
        query = "SELECT id FROM tables WHERE channel_id = ? ORDER BY arrival DESC, id DESC LIMIT 1"
        return next((table_id for (table_id,) in await self._read(query, channel_id)), None)

    async def has_rematch(self, table: TableRow) -> bool:
        query = "SELECT 1 FROM tables WHERE channel_id = ? AND rematch_of = ?"
        return bool(await self._read(query, table.channel_id, table.id))

    async def game_before(self, table: TableRow) -> int | None:
        """The id of the last game that was begun in a table's channel before that table came."""
        rows = await self._read(
            "SELECT id FROM tables WHERE channel_id = ? AND snapshot IS NOT NULL"
            " AND (arrival, id) < (SELECT arrival, id FROM tables WHERE id = ?)"
            " ORDER BY arrival DESC, id DESC LIMIT 1",
            table.channel_id,
            table.id,
        )
        return next((table_id for (table_id,) in rows), None)

    async def open_in(self, guild_id: int) -> int:
        """How many lobbies and running games a server has."""
        query = "SELECT count(*) FROM tables WHERE guild_id = ? AND status IN ('lobby', 'playing')"
        ((count,),) = await self._read(f"{query} AND NOT stranded", guild_id)
        return int(count)

    async def channels_in(self, guild_id: int) -> list[int]:
        """A server's channels with an open game, the one that is due first at the top."""
        rows = await self._read(
            "SELECT channel_id FROM tables WHERE guild_id = ? AND status IN ('lobby', 'playing')"
            " AND NOT stranded ORDER BY due_at NULLS LAST",
            guild_id,
        )
        return [channel_id for (channel_id,) in rows]

    async def save(
        self,
        table: TableRow,
        move: MoveRow | None,
        letters: Sequence[tuple[Address, str]],
        now: float,
        remarks: Sequence[Remark] = (),
    ) -> TableRow:
        """Stores the row, the lines of the log and the notices owed: all of them, or none."""
        async with self._database.transaction() as db:
            if not table.id:
                table = replace(table, id=await _insert(db, table, now))
            await _update(db, table, now)
            if move:
                await _log_move(db, table, move, now)
            for remark in remarks:
                await _log_remark(db, table, remark)
            if not table.status.is_open:
                await db.execute("DELETE FROM undo_points WHERE table_id = ?", (table.id,))
            if table.stranded:  # its posts went with its channel
                await db.execute("DELETE FROM posts WHERE table_id = ?", (table.id,))
            await add_notices(db, table.id, letters)
        return table

    async def moves(self, table_id: int) -> list[str]:
        """A game's moves in order, without those that were taken back."""
        query = "SELECT move FROM moves WHERE table_id = ? AND NOT undone ORDER BY version"
        return [move for (move,) in await self._read(query, table_id)]

    async def remarks(self, table: TableRow) -> int:
        query = "SELECT count(*) FROM remarks WHERE table_id = ? AND version <= ?"
        ((count,),) = await self._read(query, table.id, table.version)
        return int(count)

    async def log(self, table: TableRow, since: int = 0) -> list[LoggedMove | Remark]:
        """The moves and remarks that led to the table as it was read, in order."""
        until = "WHERE table_id = ? AND version BETWEEN ? AND ?"
        async with self._database.reading() as db:
            values = table.id, since, table.version
            moves = await db.execute_fetchall(
                f"SELECT version, seat, move, own, planned FROM moves {until}", values
            )
            found = await db.execute_fetchall(
                f"SELECT kind, seat, version, departures, undoes FROM remarks {until} ORDER BY id",
                values,
            )
        remarks = [Remark(*remark) for remark in found]
        undone = {v for each in remarks if each.undoes for v in range(each.undoes, each.version)}
        lines = [
            LoggedMove(
                version,
                seat,
                move,
                version in undone,
                None if own is None else bool(own),
                bool(planned),
            )
            for version, seat, move, own, planned in moves
        ]
        return sorted([*lines, *remarks], key=lambda line: line.version)

    async def undo_points(self, table_id: int) -> dict[int, UndoPoint]:
        query = "SELECT * FROM undo_points WHERE table_id = ?"
        return {row["seat"]: UndoPoint(*row[2:]) for row in await self._read(query, table_id)}

    async def undo_point(self, table_id: int, seat: int) -> UndoPoint | None:
        query = "SELECT * FROM undo_points WHERE table_id = ? AND seat = ?"
        return next((UndoPoint(*row[2:]) for row in await self._read(query, table_id, seat)), None)

    async def tables_awaiting_computers(self) -> list[int]:
        """The ids of the tables at which a computer or a plan is to move."""
        query = (
            "SELECT table_id FROM seats WHERE level IS NOT NULL AND waiting_since IS NOT NULL"
            " UNION SELECT table_id FROM seats WHERE plan_due"
        )
        return [table_id for (table_id,) in await self._read(query)]

    async def set_lobby_message(self, table_id: int, message_id: int) -> None:
        await self._write(
            "UPDATE tables SET lobby_message_id = ? WHERE id = ?", message_id, table_id
        )

    async def question_post(self, table_id: int, subject: str) -> int | None:
        """The id of the message that has a question's buttons."""
        query = "SELECT message_id FROM questions WHERE table_id = ? AND subject = ?"
        return next((found for (found,) in await self._read(query, table_id, subject)), None)

    async def set_question_post(self, table_id: int, subject: str, message_id: int | None) -> None:
        if message_id is None:
            query = "DELETE FROM questions WHERE table_id = ? AND subject = ?"
            await self._write(query, table_id, subject)
        else:
            query = "INSERT OR REPLACE INTO questions VALUES (?, ?, ?)"
            await self._write(query, table_id, subject, message_id)

    async def delete_table(self, table_id: int) -> None:
        """Deletes a table, with its log and all that it owes."""
        async with self._database.transaction() as db:
            for table in _PARTS_OF_A_TABLE:
                await db.execute(f"DELETE FROM {table} WHERE table_id = ?", (table_id,))
            await db.execute("DELETE FROM tables WHERE id = ?", (table_id,))

    async def review(self, table_id: int, part: str) -> str | None:
        query = "SELECT content FROM reviews WHERE table_id = ? AND part = ?"
        return next((content for (content,) in await self._read(query, table_id, part)), None)

    async def save_review(self, table_id: int, part: str, content: str) -> None:
        """Stores a part of a review, unless its table has been erased meanwhile."""
        query = "INSERT INTO reviews SELECT id, ?, ? FROM tables WHERE id = ?"
        await self._write(query, part, content, table_id)

    async def dm_channel(self, user_id: int) -> int | None:
        rows = await self._read("SELECT channel_id FROM dm_channels WHERE user_id = ?", user_id)
        return next((channel_id for (channel_id,) in rows), None)

    async def set_dm_channel(self, user_id: int, channel_id: int, if_owed: bool = False) -> None:
        """With `if_owed`, only if the user is still owed a DM, and so has not been forgotten."""
        await self._write(
            "INSERT OR REPLACE INTO dm_channels SELECT ?1, ?2 WHERE NOT ?3"
            " OR EXISTS (SELECT 1 FROM outbox WHERE private = 1 AND recipient_id = ?1)",
            user_id,
            channel_id,
            if_owed,
        )


async def _insert(db: aiosqlite.Connection, table: TableRow, now: float) -> int:
    digest = sha256(table.map_source.encode()).hexdigest()
    await db.execute("INSERT OR IGNORE INTO maps VALUES (?, ?)", (digest, table.map_source))
    inserted = await db.execute_insert(
        "INSERT INTO tables (guild_id, channel_id, host_id, map_digest, options, status, version,"
        " news, opened_at, changed_at, arrival)"
        f" VALUES (?, ?, ?, ?, ?, ?, 0, '[]', ?, ?, {_NEXT_ARRIVAL})",
        (
            table.guild_id,
            table.channel_id,
            table.host_id,
            digest,
            json.dumps(table.options),
            table.status,
            now,
            now,
            table.channel_id,
        ),
    )
    assert inserted is not None
    return int(inserted[0])


async def _update(db: aiosqlite.Connection, table: TableRow, now: float) -> None:
    await db.execute(
        f"UPDATE tables SET {' = ?, '.join(TABLE_COLUMNS)} = ?, changed_at = ?, channel_id = ?,"
        f" arrival = CASE channel_id WHEN ? THEN arrival ELSE {_NEXT_ARRIVAL} END WHERE id = ?",
        (*stored(table, TABLE_COLUMNS), now, *[table.channel_id] * 3, table.id),
    )
    if table.snapshot is None:  # a game that has begun keeps its number of seats
        await db.execute("DELETE FROM seats WHERE table_id = ?", (table.id,))
    await execute_many(
        db,
        f"INSERT OR REPLACE INTO seats (table_id, seat, {', '.join(SEAT_COLUMNS)})"
        f" VALUES (?, ?{', ?' * len(SEAT_COLUMNS)})",
        [(table.id, n, *stored(seat, SEAT_COLUMNS)) for n, seat in enumerate(table.seats)],
    )


async def _log_move(db: aiosqlite.Connection, table: TableRow, move: MoveRow, now: float) -> None:
    await db.execute(
        "INSERT INTO moves (table_id, version, seat, move, played_at, own, planned)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        (table.id, table.version, move.seat, move.move, now, move.before is not None, move.planned),
    )
    if move.before is not None:
        await db.execute(
            "INSERT OR REPLACE INTO undo_points VALUES (?, ?, ?, ?, ?, ?, ?)",
            (table.id, move.seat, *astuple(move.before)),
        )


async def _log_remark(db: aiosqlite.Connection, table: TableRow, remark: Remark) -> None:
    await db.execute(
        "INSERT INTO remarks (table_id, kind, seat, version, departures, undoes)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (table.id, *astuple(remark)),
    )
    if remark.undoes is not None:
        since = table.id, remark.undoes
        await db.execute("UPDATE moves SET undone = 1 WHERE table_id = ? AND version >= ?", since)
        await db.execute("DELETE FROM undo_points WHERE table_id = ? AND version >= ?", since)
