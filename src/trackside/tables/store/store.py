"""Reading and writing tables and their logs. The other parts of the store are reached from here."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from trackside.tables.model.rows import Address, LoggedMove, MoveRow, Remark, TableRow, UndoPoint
from trackside.tables.store.columns import table_of
from trackside.tables.store.database import Database
from trackside.tables.store.links import LinkStore
from trackside.tables.store.openers import OpenerStore
from trackside.tables.store.outbox import OutboxStore
from trackside.tables.store.posts import PostStore
from trackside.tables.store.saving import insert_table, saving
from trackside.tables.store.schedule import ScheduleStore
from trackside.tables.store.servers import ServerStore
from trackside.tables.store.tournaments import TournamentStore
from trackside.tables.store.users import UserStore

_PARTS_OF_A_TABLE = (
    *("seats", "moves", "remarks", "undo_points", "reviews"),
    *("notes", "outbox", "questions", "posts", "links"),
)
_NEWEST = "ORDER BY arrival DESC, id DESC LIMIT 1"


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
        newest = f"(SELECT id FROM tables WHERE {column} = ? {_NEWEST})"
        with_map = "SELECT tables.*, source FROM tables JOIN maps ON digest = map_digest"
        found, seats = await self._database.read_all(
            (f"{with_map} WHERE id = {newest}", [value]),
            (f"SELECT * FROM seats WHERE table_id = {newest} ORDER BY seat", [value]),
        )
        return table_of(found[0], seats) if found else None

    async def table_id_in(self, channel_id: int) -> int | None:
        """The id of the channel's open table, or else of its last."""
        query = f"SELECT id FROM tables WHERE channel_id = ? {_NEWEST}"
        return next((table_id for (table_id,) in await self._read(query, channel_id)), None)

    async def has_rematch(self, table: TableRow) -> bool:
        query = "SELECT 1 FROM tables WHERE channel_id = ? AND rematch_of = ?"
        return bool(await self._read(query, table.channel_id, table.id))

    async def game_before(self, table: TableRow) -> int | None:
        """The id of the last game that was begun in a table's channel before that table came."""
        rows = await self._read(
            "SELECT id FROM tables WHERE channel_id = ? AND snapshot IS NOT NULL"
            f" AND (arrival, id) < (SELECT arrival, id FROM tables WHERE id = ?) {_NEWEST}",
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
        if table.id:
            await self._database.write_all([*saving(table, move, letters, now, remarks)])
            return table
        async with self._database.transaction() as db:
            table = replace(table, id=await insert_table(db, table, now))
            for statement in saving(table, move, letters, now, remarks):
                await db.execute_fetchall(*statement)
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
        values = table.id, since, table.version
        of_remarks = "kind, seat, version, departures, undoes"
        moves, found = await self._database.read_all(
            (f"SELECT version, seat, move, own, planned FROM moves {until}", values),
            (f"SELECT {of_remarks} FROM remarks {until} ORDER BY id", values),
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
