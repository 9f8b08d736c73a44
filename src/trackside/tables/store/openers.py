"""The tables that one user has opened in a server."""

from trackside.tables.store.repository import Repository

_THEIRS = "opened_by = ? AND guild_id = ?"


class OpenerStore(Repository):
    async def ever(self, user_id: int, guild_id: int) -> int:
        ((count,),) = await self._read(
            f"SELECT count(*) FROM tables WHERE {_THEIRS}", user_id, guild_id
        )
        return int(count)

    async def still_open(self, user_id: int, guild_id: int) -> int:
        """How many are open, less a tournament's and those that have lost their channel."""
        ((count,),) = await self._read(
            f"SELECT count(*) FROM tables WHERE {_THEIRS} AND status IN ('lobby', 'playing')"
            " AND NOT stranded AND json_extract(terms, '$.tournament_id') IS NULL",
            user_id,
            guild_id,
        )
        return int(count)

    async def unaccepted(self, user_id: int, guild_id: int, since: float) -> list[int]:
        """The user of each invitation that was not accepted, at tables changed since a time."""
        rows = await self._read(
            "SELECT json_extract(value, '$.user_id') FROM tables, json_each(terms, '$.invitations')"
            f" WHERE {_THEIRS} AND changed_at > ? AND json_extract(value, '$.state') != 'accepted'",
            user_id,
            guild_id,
            since,
        )
        return [invited for (invited,) in rows]
