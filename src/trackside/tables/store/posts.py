"""The SQL of the posts that have yet to be tidied."""

from dataclasses import astuple

from trackside.tables.model.rows import SentPost, TableRow
from trackside.tables.store.columns import stored
from trackside.tables.store.database import Statement
from trackside.tables.store.repository import Repository


class PostStore(Repository):
    async def add(self, table: TableRow, post: SentPost, stays: bool = False) -> None:
        """Supersedes earlier posts of this kind. Notes this one, unless it or all posts stay."""
        earlier = "UPDATE posts SET superseded = 1 WHERE table_id = ? AND seat IS ?"
        statements: list[Statement] = [(earlier, (table.id, post.seat))]
        if not stays:
            noted = (
                "INSERT OR REPLACE INTO posts SELECT ?, ?, ?, ?, ?, ?, ?, 0"
                " WHERE NOT EXISTS (SELECT 1 FROM servers"
                "  WHERE guild_id = ? AND NOT json_extract(settings, '$.tidy'))"
            )
            emptied = (  # somebody whom its text names may have been erased meanwhile
                "UPDATE posts SET text = NULL WHERE table_id = ?1"
                " AND ?2 != (SELECT departures FROM tables WHERE id = ?1)"
            )
            statements.append((noted, (table.id, *astuple(post), table.guild_id)))
            statements.append((emptied, (table.id, *stored(table, ["departures"]))))
        await self._database.write_all(statements)

    async def left_untidy(self) -> list[tuple[int, int]]:
        """The ids of the channel and the table of each post that is superseded."""
        query = (
            "SELECT channel_id, id FROM posts CROSS JOIN tables ON id = table_id WHERE superseded"
        )
        return [(channel_id, table_id) for channel_id, table_id in await self._read(query)]

    async def spent(self, table_id: int) -> list[SentPost]:
        """The superseded posts, and the reminders of turns that are over, the newest first."""
        rows = await self._read(
            "SELECT message_id, sent_at, seat, posts.waiting_since, text, keeps_picture"
            " FROM posts LEFT JOIN seats USING (table_id, seat) WHERE table_id = ?"
            " AND (superseded OR posts.waiting_since IS NOT seats.waiting_since)"
            " ORDER BY message_id DESC",
            table_id,
        )
        return [SentPost(*row) for row in rows]

    async def remove(self, table_id: int, message_id: int) -> None:
        query = "DELETE FROM posts WHERE table_id = ? AND message_id = ?"
        await self._write(query, table_id, message_id)
