"""Which table is at a venue, and whether a venue has room for another."""

import asyncio
from dataclasses import replace
from weakref import WeakValueDictionary

from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.tables.model.rows import Venue
from trackside.tables.model.table import Caller, Table
from trackside.tables.runtime.transactions import Transactions
from trackside.tables.store.store import Store

MAX_OPEN_TABLES = 1000  # in one server
MAX_OPEN_BY_ONE = 50  # of those

_SEE_LATEST = Phrase("{} shows this channel's latest.", UserAction.BOARD)
_IN_A_DM = Phrase(
    "{} opens one. A server's game takes typed commands only in its channel, but {} has its {} "
    "button, which works here too.",
    UserAction.NEW,
    UserAction.GAMES,
    UserAction.DRAFT,
)


class Venues:
    def __init__(self, store: Store, tables: Transactions) -> None:
        self._store = store
        self._tables = tables
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._opener_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def table_id(self, caller: Caller) -> int:
        """The id of the latest table where the caller is. A button of an earlier one is refused."""
        if (table_id := await self._store.table_id_in(caller.channel_id)) is None:
            raise _no_game(caller)
        _check_button(caller, table_id)
        return table_id

    async def find(self, caller: Caller) -> Table:
        """The latest table where the caller is."""
        if (row := await self._store.table_in(caller.channel_id)) is None:
            raise _no_game(caller)
        _check_button(caller, row.id)
        return await self._tables.table_of(row)

    async def find_any(self, caller: Caller) -> Table:
        """The table that a button belongs to, whatever has been played here since."""
        if caller.table_id is None:
            return await self.find(caller)
        row = await self._store.table(caller.table_id)
        if row is None or row.channel_id != caller.channel_id:
            raise Refusal("no-game", "That button belongs to no game of this channel.", _SEE_LATEST)
        return await self._tables.table_of(row)

    async def find_begun(self, caller: Caller) -> Table:
        """Like `find_any`; but for a lobby, the game before it, if there was one."""
        table = await self.find_any(caller)
        if not table.row.snapshot and (earlier := await self._store.game_before(table.row)):
            return await self._tables.load(earlier)
        return table

    async def find_past(self, caller: Caller) -> Table:
        """The table that a button belongs to, if its game is over."""
        table = await self.find_any(replace(caller, table_id=caller.table_id or 0))
        table.check_over()
        return table

    async def is_busy(self, venue: Venue) -> bool:
        row = await self._store.table_in(venue.channel_id)
        return row is not None and row.status.is_open

    async def channels_in(self, guild_id: int) -> list[int]:
        """A server's channels that have an open table, the one that is due first at the top."""
        return await self._store.channels_in(guild_id)

    async def check_room(self, guild_id: int) -> None:
        if await self._store.open_in(guild_id) >= MAX_OPEN_TABLES:
            why = f"This server has {MAX_OPEN_TABLES:,} open games, which is the most."
            raise Refusal("too-many-games", why, Phrase("Finish or {} one first.", UserAction.END))

    async def check_own_room(self, caller: Caller) -> None:
        """Refuses somebody who has opened too many of a server's open tables."""
        theirs = await self._store.openers.still_open(caller.user_id, caller.guild_id)
        if theirs >= MAX_OPEN_BY_ONE:
            why = (
                f"You have opened {MAX_OPEN_BY_ONE} of this server's open games, which is the most."
            )
            remedy = "Finish or {} one first, or have somebody else open this one."
            raise Refusal("too-many-of-yours", why, Phrase(remedy, UserAction.END))

    async def check_free(self, venue: Venue) -> None:
        if await self.is_busy(venue):
            why = Phrase("This channel has a game already; {} shows it.", UserAction.BOARD)
            remedy = "Use {} with `thread`, or another channel, or have its host {} it."
            raise Refusal("channel-busy", why, Phrase(remedy, UserAction.NEW, UserAction.END))
        if not venue.is_dm:
            await self.check_room(venue.guild_id)

    def opener_lock(self, user_id: int) -> asyncio.Lock:
        """Held while a user's tables are counted and added to. Take it before any other lock."""
        return self._opener_locks.setdefault(user_id, asyncio.Lock())

    def lock(self, venue: Venue) -> asyncio.Lock:
        """Held while a table comes to a venue. Take it before any table's lock."""
        return self._locks.setdefault(venue.channel_id, asyncio.Lock())


def _no_game(caller: Caller) -> Refusal:
    if caller.venue.is_dm:
        return Refusal("no-game", "You have no practice game here.", _IN_A_DM)
    remedy = Phrase("Open one with {}. If the game is in a thread, go there first.", UserAction.NEW)
    return Refusal("no-game", "There is no game in this channel.", remedy)


def _check_button(caller: Caller, latest_id: int) -> None:
    if caller.table_id not in (None, latest_id):
        raise Refusal("old-game", "That button belongs to an earlier game.", _SEE_LATEST)
