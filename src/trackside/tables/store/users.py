"""What is kept about users, apart from their seats."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import aiosqlite
from pydantic import TypeAdapter

from trackside.tables.model.rows import Profile, Standing, Venue
from trackside.tables.store.repository import Repository

_PROFILE = TypeAdapter(Profile)
_STANDING = TypeAdapter(Standing)


class UserStore(Repository):
    async def profiles(self, user_ids: Sequence[int]) -> dict[int, Profile]:
        """The profiles of those of the users who have one."""
        marks = ", ".join("?" * len(user_ids))
        rows = await self._read(f"SELECT * FROM profiles WHERE user_id IN ({marks})", *user_ids)
        return {user_id: _PROFILE.validate_json(profile) for user_id, profile in rows}

    async def save_profile(self, user_id: int, profile: Profile) -> None:
        async with self._database.transaction() as db:
            written = _PROFILE.dump_json(profile).decode()
            await db.execute("INSERT OR REPLACE INTO profiles VALUES (?, ?)", (user_id, written))
            # Their deadlines may have come nearer.
            await db.execute(
                "UPDATE tables SET due_at = 0 WHERE id IN"
                " (SELECT table_id FROM seats WHERE user_id = ? AND clock IS NOT NULL)",
                (user_id,),
            )

    async def open_tables(self, user_id: int) -> list[int]:
        """The open tables at which a user sits, or which they opened and host."""
        rows = await self._read(
            "SELECT id FROM seats JOIN tables ON id = table_id"
            " WHERE user_id = ?1 AND status IN ('lobby', 'playing') UNION SELECT id FROM tables"
            " WHERE opened_by = ?1 AND status IN ('lobby', 'playing') AND host_id = ?1 ORDER BY id",
            user_id,
        )
        return [table_id for (table_id,) in rows]

    async def note(self, user_id: int, table_id: int) -> str:
        query = "SELECT text FROM notes WHERE user_id = ? AND table_id = ?"
        return next((text for (text,) in await self._read(query, user_id, table_id)), "")

    async def save_note(self, user_id: int, table_id: int, text: str) -> None:
        if text:
            await self._write(
                "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", user_id, table_id, text
            )
        else:
            statement = "DELETE FROM notes WHERE user_id = ? AND table_id = ?"
            await self._write(statement, user_id, table_id)

    async def lesson_steps(self, user_id: int) -> dict[str, int]:
        query = "SELECT game, step FROM lessons WHERE user_id = ? ORDER BY id DESC"
        return {row[0]: row[1] for row in await self._read(query, user_id)}

    async def save_lesson_step(self, user_id: int, game: str, step: int) -> None:
        statement = "INSERT OR REPLACE INTO lessons (user_id, game, step) VALUES (?, ?, ?)"
        await self._write(statement, user_id, game, step)

    async def unrated_tables(self, guild_id: int) -> list[int]:
        return await self._finished_tables(guild_id, "NOT rated")

    async def rated_tables(self, guild_id: int) -> list[int]:
        return await self._finished_tables(guild_id, "rated")

    async def _finished_tables(self, guild_id: int, condition: str) -> list[int]:
        """A server's finished tables, in the order in which they were played to their end."""
        rows = await self._read(
            f"SELECT id FROM tables WHERE guild_id = ? AND status = 'finished' AND {condition}"
            " ORDER BY (SELECT max(played_at) FROM moves WHERE table_id = tables.id), id",
            guild_id,
        )
        return [table_id for (table_id,) in rows]

    async def standings(self, guild_id: int, game: str, *user_ids: int) -> list[Standing]:
        """A server's standings in one game: everybody's, unless some users are named."""
        query = "SELECT standing FROM standings WHERE guild_id = ? AND game = ?"
        if user_ids:
            query += f" AND user_id IN ({', '.join('?' * len(user_ids))})"
        rows = await self._read(query, guild_id, game, *user_ids)
        return [_STANDING.validate_json(standing) for (standing,) in rows]

    async def save_standings(
        self, table_id: int, guild_id: int, game: str, standings: Iterable[Standing]
    ) -> None:
        """Stores the standings after a finished table, unless it has been counted already."""
        async with self._database.transaction() as db:
            counting = "UPDATE tables SET rated = 1 WHERE id = ? AND NOT rated"
            async with db.execute(counting, (table_id,)) as cursor:
                if not cursor.rowcount:
                    return
            await _put_standings(db, guild_id, game, standings)

    async def needs_recount(self, guild_id: int) -> bool:
        return bool(await self._read("SELECT 1 FROM recounts WHERE guild_id = ?", guild_id))

    async def save_recount(self, guild_id: int, by_game: Mapping[str, Iterable[Standing]]) -> None:
        async with self._database.transaction() as db:
            for game, standings in by_game.items():
                await _put_standings(db, guild_id, game, standings)
            await db.execute("DELETE FROM recounts WHERE guild_id = ?", (guild_id,))

    async def misnamed(
        self, guild_id: int, user_id: int, name: str, username: str
    ) -> list[int | None]:
        """The ids of unrated tables that have a member's old name, and None if a standing has."""
        rows = await self._read(
            "SELECT id FROM seats CROSS JOIN tables ON id = table_id"
            " WHERE user_id = ?2 AND (name != ?3 OR username != ?4)"
            "  AND guild_id = ?1 AND status != 'ended' AND NOT rated"
            " UNION SELECT NULL FROM standings"
            " WHERE guild_id = ?1 AND user_id = ?2 AND json_extract(standing, '$.name') != ?3",
            guild_id,
            user_id,
            name,
            username,
        )
        return [table_id for (table_id,) in rows]

    async def rename_standings(self, guild_id: int, user_id: int, name: str) -> None:
        await self._write(
            "UPDATE standings SET standing = json_set(standing, '$.name', ?)"
            " WHERE guild_id = ? AND user_id = ?",
            name,
            guild_id,
            user_id,
        )

    async def tables_that_know(self, user_id: int) -> list[int]:
        """The tables that hold a user's id anywhere, and perhaps a few that only seem to."""
        rows = await self._read(
            "SELECT table_id FROM seats WHERE user_id = ?1"
            " UNION SELECT table_id FROM outbox WHERE instr(letter, ?1)"
            " UNION SELECT id FROM tables"
            "  WHERE ?1 IN (host_id, opened_by)"
            "  OR instr(motions || departures || watchers || news || terms, ?1)",
            user_id,
        )
        return [table_id for (table_id,) in rows]

    async def rewrite_letters(self, table_id: int, rewrite: Callable[[str], str | None]) -> None:
        """Rewrites a table's unsent notices. One that is rewritten as None is dropped."""
        async with self._database.transaction() as db:
            query = "SELECT id, letter FROM outbox WHERE table_id = ?"
            for letter_id, letter in await db.execute_fetchall(query, (table_id,)):
                if (text := rewrite(letter)) is None:
                    await db.execute("DELETE FROM outbox WHERE id = ?", (letter_id,))
                else:
                    await db.execute("UPDATE outbox SET letter = ? WHERE id = ?", (text, letter_id))

    async def erase_post_texts(self, table_id: int) -> None:
        """Erases what a table's posts were to shrink to, as it names players."""
        await self._write("UPDATE posts SET text = NULL WHERE table_id = ?", table_id)

    async def tables_waiting_for(self, user_id: int) -> dict[int, Venue]:
        """The servers' tables at which a user is to move now, by id."""
        rows = await self._read(
            "SELECT table_id, guild_id, channel_id FROM seats JOIN tables ON id = table_id"
            " WHERE user_id = ? AND guild_id"
            " AND waiting_since IS NOT NULL AND level IS NULL AND NOT plan_due AND NOT paused",
            user_id,
        )
        return {table_id: Venue(*venue) for table_id, *venue in rows}

    async def server_venue(self, user_id: int, table_id: int) -> Venue | None:
        query = (
            "SELECT guild_id, channel_id FROM tables JOIN seats ON id = table_id"
            " WHERE id = ? AND user_id = ? AND guild_id AND NOT stranded"
        )
        return next((Venue(*row) for row in await self._read(query, table_id, user_id)), None)

    async def erase(self, user_id: int, known: bool = True) -> None:
        """Deletes what is a user's own. `known` says that something else held their id."""
        async with self._database.transaction() as db:
            changes = db.total_changes
            for table in ("profiles", "notes", "lessons", "standings", "dm_channels"):
                await db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))
            await db.execute("UPDATE role_pings SET user_id = NULL WHERE user_id = ?", (user_id,))
            await db.execute("DELETE FROM outbox WHERE private AND recipient_id = ?", (user_id,))
            changed = db.total_changes != changes
        # Of a stranger there can be only scraps, as of a lobby that they once left.
        await self._database.scrub(unhurried=not (known or changed))


async def _put_standings(
    db: aiosqlite.Connection, guild_id: int, game: str, standings: Iterable[Standing]
) -> None:
    for each in standings:
        values = guild_id, game, each.user_id, _STANDING.dump_json(each).decode()
        await db.execute_fetchall("INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?)", values)
