"""The SQL of servers' settings."""

from pydantic import TypeAdapter

from trackside.tables.model.rows import ServerSettings
from trackside.tables.store.repository import Repository

_SETTINGS = TypeAdapter(ServerSettings)


class ServerStore(Repository):
    async def settings(self, guild_id: int) -> ServerSettings:
        rows = await self._read("SELECT settings FROM servers WHERE guild_id = ?", guild_id)
        return next((_SETTINGS.validate_json(found) for (found,) in rows), ServerSettings())

    async def save(self, guild_id: int, settings: ServerSettings) -> None:
        written = _SETTINGS.dump_json(settings).decode()
        await self._write("INSERT OR REPLACE INTO servers VALUES (?, ?)", guild_id, written)
