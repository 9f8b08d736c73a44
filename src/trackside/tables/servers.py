"""What belongs to a server across its tables."""

from trackside.tables.model.rows import ServerSettings
from trackside.tables.store.servers import ServerStore


class Servers:
    def __init__(self, store: ServerStore) -> None:
        self._store = store

    async def settings(self, guild_id: int) -> ServerSettings:
        return await self._store.settings(guild_id)
