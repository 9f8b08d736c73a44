"""What belongs to a server across its tables."""

import asyncio
from collections.abc import Callable

from trackside.tables.model.hours import HOUR, MINUTE
from trackside.tables.model.rows import ListedTable, ServerSettings, TableRow
from trackside.tables.store.servers import ServerStore

# Between two pings of a server's role, and between two for one host's lobbies.
PING_GAP_S = 15 * MINUTE
HOST_PING_GAP_S = 6 * HOUR


class Servers:
    def __init__(self, store: ServerStore) -> None:
        self._store = store
        self._changing = asyncio.Lock()

    async def settings(self, guild_id: int) -> ServerSettings:
        return await self._store.settings(guild_id)

    async def change(
        self, guild_id: int, changed: Callable[[ServerSettings], ServerSettings]
    ) -> ServerSettings:
        """Stores what `changed` makes of the settings. A `Refusal` changes nothing."""
        async with self._changing:
            settings = changed(await self.settings(guild_id))
            await self._store.save(guild_id, settings)
        return settings

    async def open_tables(self, guild_id: int) -> list[ListedTable]:
        """The lobbies, the newest first; then the games, the longest without a move first."""
        return await self._store.open_tables(guild_id)

    async def finished_tables(self, guild_id: int, user_id: int) -> list[ListedTable]:
        """The finished games in which a user had a seat, the latest first."""
        return await self._store.finished_tables(guild_id, user_id)

    async def claim_ping(self, row: TableRow, nonce: str, now: float) -> bool:
        """Whether the role may be pinged for a lobby. A second try with its nonce also may."""
        since = now - PING_GAP_S, now - HOST_PING_GAP_S
        return await self._store.claim_ping(row, nonce, now, *since)
