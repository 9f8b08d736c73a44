"""The SQL of tournaments. Each is one JSON document."""

from dataclasses import replace

from pydantic import TypeAdapter

from trackside.tables.model.tournaments.rows import Slot, Tournament
from trackside.tables.store.repository import Repository

_TOURNAMENT = TypeAdapter(Tournament)
_SLOT = TypeAdapter(Slot)


class TournamentStore(Repository):
    async def load(self, tournament_id: int) -> Tournament:
        (found,) = await self._where("id = ?", tournament_id)
        return found

    async def latest_at(self, channel_id: int) -> Tournament | None:
        """A channel's latest tournament, or else the one that a thread was opened for."""
        found = await self._where(
            "channel_id = ?1 OR id IN"
            " (SELECT json_extract(terms, '$.tournament_id') FROM tables WHERE channel_id = ?1)"
            " ORDER BY channel_id = ?1 DESC, id DESC LIMIT 1",
            channel_id,
        )
        return next(iter(found), None)

    async def _where(self, condition: str, *values: object) -> list[Tournament]:
        rows = await self._read(f"SELECT id, document FROM tournaments WHERE {condition}", *values)
        return [replace(_TOURNAMENT.validate_json(text), id=number) for number, text in rows]

    async def _ids(self, condition: str, *values: object) -> list[int]:
        rows = await self._read(f"SELECT id FROM tournaments WHERE {condition}", *values)
        return [number for (number,) in rows]

    async def unfinished(self) -> list[int]:
        return await self._ids("open OR stale")

    async def organised_by(self, guild_id: int, user_id: int) -> list[int]:
        """A user's open tournaments in a server."""
        theirs = "json_extract(document, '$.guild_id', '$.organiser_id') = json_array(?, ?)"
        return await self._ids(f"open AND {theirs}", guild_id, user_id)

    async def that_know(self, user_id: int) -> list[int]:
        """The tournaments that hold a user's id, and perhaps a few that only seem to."""
        return await self._ids("instr(document, ?)", user_id)

    async def tables(self, tournament_id: int) -> dict[Slot, int]:
        """The id of every table that has been dealt for a tournament."""
        rows = await self._read(
            "SELECT json_extract(terms, '$.slot'), id FROM tables"
            " WHERE json_extract(terms, '$.tournament_id') = ?",
            tournament_id,
        )
        return {_SLOT.validate_json(slot): table_id for slot, table_id in rows}

    async def add(self, tournament: Tournament) -> Tournament:
        async with self._database.transaction() as db:
            inserted = await db.execute_insert(
                "INSERT INTO tournaments (channel_id, document) VALUES (?, ?)",
                (tournament.channel_id, _TOURNAMENT.dump_json(tournament).decode()),
            )
        assert inserted is not None
        return replace(tournament, id=inserted[0])

    async def save(self, tournament: Tournament, stale: bool = True) -> None:
        """A `stale` tournament has more to do, even if it is over."""
        await self._write(
            "UPDATE tournaments SET open = ?, stale = ?, document = ? WHERE id = ?",
            tournament.phase.is_open,
            stale,
            _TOURNAMENT.dump_json(tournament).decode(),
            tournament.id,
        )

    async def is_stale(self, tournament_id: int) -> bool:
        return bool(await self._ids("id = ? AND stale", tournament_id))
