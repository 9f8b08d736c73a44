"""Loading a table and storing a change to it, one change at a time to each table."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from json import JSONDecodeError
from weakref import WeakValueDictionary

from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.games.catalog import Catalog
from trackside.games.game import GameMap
from trackside.support.executor import Lane, in_thread
from trackside.support.failures import log_failure
from trackside.tables.changes.announcements import announcements, may_be_announced
from trackside.tables.changes.votes import open_questions
from trackside.tables.model import turn_clocks
from trackside.tables.model.hours import Times
from trackside.tables.model.notices import NOTICES, QuestionsClosed, address_of
from trackside.tables.model.pace import PACES
from trackside.tables.model.rows import TableRow
from trackside.tables.model.table import Change, Committed, Table
from trackside.tables.store.store import Store

log = logging.getLogger(__name__)


class Transactions:
    def __init__(
        self,
        store: Store,
        catalog: Catalog,
        times: Callable[[], Times],
        committed: Callable[[Committed], None],
    ) -> None:
        self._store = store
        self._catalog = catalog
        self._times = times
        self._committed = committed
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, table_id: int) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def load(self, table_id: int, newcomers: Sequence[int] = ()) -> Table:
        row = await self._store.table(table_id)
        if row is None:  # as after a backup is restored
            remedy = Phrase("{} lists yours.", UserAction.GAMES)
            raise Refusal("no-game", "That belongs to no game that I know.", remedy)
        return await self.table_of(row, newcomers)

    async def table_of(self, row: TableRow, newcomers: Sequence[int] = ()) -> Table:
        """The row with its map, its readers' profiles, and its clocks counted up to now."""
        profiles = await self._store.people.profiles([*row.readers, *newcomers])
        if not PACES[row.pace].allows_rest:
            for user_id in profiles.keys() & {*row.users, *newcomers}:
                profiles[user_id] = replace(profiles[user_id], quiet=None, vacation_until=0)
        if row.terms.tournament_id:  # one player's vacation would hold up every other
            profiles = {user: replace(each, vacation_until=0) for user, each in profiles.items()}
        times = replace(self._times(), profiles=profiles)
        return Table(turn_clocks.counted(row, times), await self._map_of(row), times)

    async def change(
        self, table_id: int, decide: Callable[[Table], Change], newcomers: Sequence[int] = ()
    ) -> Committed:
        """Stores what `decide` makes of a table. A `Refusal` changes nothing.

        The profiles of `newcomers` are loaded too, as the change may seat them and deal.
        """
        async with self.lock(table_id):
            table = await self.load(table_id, newcomers)
            return await self._commit(await in_thread(Lane.QUICK, decide, table), table)

    async def change_stored(self, table_id: int, decide: Callable[[Table], Change | None]) -> None:
        """Like `change`, where `decide` may find nothing to do, or the table be gone."""
        async with self.lock(table_id):
            if (row := await self._store.table(table_id)) is None:
                return
            table = await self.table_of(row)
            if change := await in_thread(Lane.QUICK, decide, table):
                await self._commit(change, table)

    async def create(self, change: Change, game_map: GameMap) -> Committed:
        return await self._commit(change, Table(change.row, game_map, self._times()))

    async def _commit(self, change: Change, before: Table) -> Committed:
        row, notices = turn_clocks.scheduled(change.row, before.times), change.letters
        if lapsed := open_questions(before.row) - open_questions(row):
            notices = *notices, QuestionsClosed(tuple(sorted(lapsed)))
        if may_be_announced(before.row, row):
            notices += announcements(row, await self._store.servers.settings(row.guild_id))
        owed = [(address_of(each, row), NOTICES.dump_json(each).decode()) for each in notices]
        row = await self._store.save(row, change.move, owed, before.times.now, change.remarks)
        committed = Committed(
            row,
            notices,
            change.move,
            change.told,
            change.remarks,
            table=before.having(row),
            before=before,
        )
        self._committed(committed)
        return committed

    async def _map_of(self, row: TableRow) -> GameMap | None:
        if on_offer := self._catalog.offered(row.map_source):
            return on_offer
        try:
            return await asyncio.to_thread(self._catalog.from_source, row.map_source)
        except (Refusal, JSONDecodeError):
            return None
        except Exception as error:
            log_failure(log, f"The map of table {row.id} cannot be loaded.", error)
            return None
