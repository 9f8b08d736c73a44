"""A game's history in words and packed views, for the log, the replay and the live board.

A game is played again once. After that a step costs the same however long the game is, and a later
move adds to the history without a replay.
"""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, proxy

from cachetools import TTLCache
from isal import isal_zlib

from trackside.engine.game import Event
from trackside.engine.refusal import Refusal
from trackside.tables.model.codec import PublicJson, public_json, read_public
from trackside.tables.model.history import Log, Scene, scenes
from trackside.tables.model.rows import LoggedMove, Remark
from trackside.tables.model.table import Table
from trackside.tables.service import Tables
from trackside.wording.log import order_of_play, told

T = TypeVar("T")

_MAX_SCENES = 6000  # kept in all, at some 2 KB each: forty usual games
_KEPT_S = 30 * 60


@dataclass(frozen=True, slots=True)
class ToldScene:
    """A `Scene` that is small enough to keep."""

    move: int
    round: int
    version: int
    departures: int
    lines: tuple[str, ...]  # what led to it
    opening: int | None  # how many of those go up to its first event, if it has one
    view: bytes = field(repr=False)


@dataclass(frozen=True)
class History:
    table: Table
    log: Log
    scenes: Sequence[ToldScene]  # none, if this release cannot play the game again
    _derived: dict[Hashable, Any] = field(default_factory=dict, compare=False, repr=False)

    def scene(self, place: int) -> Scene:
        """The scene with its view. Its lines are in `lines_of`."""
        kept, table = self.scenes[place], self.table
        view = read_public(table.match.rules, PublicJson(isal_zlib.decompress(kept.view).decode()))
        presenter = table.presenter_after(kept.departures)
        return Scene(kept.move, kept.round, (), view, presenter, kept.version, kept.departures)

    def lines_of(self, place: int) -> list[str]:
        return [order_of_play(self.table)] * (place == 0) + [*self.scenes[place].lines]

    def split_at(self, version: int) -> tuple[list[str], list[str]]:
        """The lines up to the move that made a version, and those after it."""
        lines, before = [line for scene in self.scenes for line in scene.lines], 0
        for scene in self.scenes if version else ():
            if scene.version >= version and scene.opening is not None:
                before += scene.opening
                break
            before += len(scene.lines)
        return lines[:before], lines[before:]

    def derived(self, key: Hashable, make: Callable[[], T]) -> T:
        """Something that is made from the whole history, and is kept with it."""
        if key not in self._derived:
            self._derived[key] = make()
        found: T = self._derived[key]
        return found


class Histories:
    """The histories that have been asked for lately."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._kept = TTLCache[int, History](_MAX_SCENES, _KEPT_S, getsizeof=_size_of)
        self._one_at_a_time = asyncio.Lock()  # so that replays leave threads for all else
        self._expiry: asyncio.TimerHandle | None = None

    async def of(self, table: Table) -> History:
        if history := await self._current(table):
            return history
        async with self._one_at_a_time:
            if history := await self._current(table):
                return history
            log, known = await self._tables.log(table), self._kept.get(table.row.id)
            history = await asyncio.to_thread(history_of, table, log, known)
            self._kept[table.row.id] = history
            if self._expiry:
                self._expiry.cancel()
            # A write drops what has expired. This does so when none follows.
            self._expiry = asyncio.get_running_loop().call_later(_KEPT_S + 1, self._kept.expire)
            return history

    async def _current(self, table: Table) -> History | None:
        known = self._kept.get(table.row.id)
        if known is None or _state_of(known.table) != _state_of(table):
            return None
        remarks = known.derived("remarks", lambda: sum(isinstance(e, Remark) for e in known.log))
        return replace(known, table=table) if remarks == await self._tables.remarks(table) else None


_shared: WeakKeyDictionary[Tables, Histories] = WeakKeyDictionary()


def histories_of(tables: Tables) -> Histories:
    """The one that all front ends of these tables share."""
    if tables not in _shared:
        _shared[tables] = Histories(proxy(tables))
    return _shared[tables]


def _size_of(history: History) -> int:
    return min(_MAX_SCENES, 20 + len(history.scenes))


def _names_at(table: Table) -> tuple[object, ...]:
    return table.cast, table.row.departures, table.row.terms


def _state_of(table: Table) -> tuple[object, ...]:
    return table.row.version, table.row.snapshot, _names_at(table)


def history_of(table: Table, log: Log, known: History | None = None) -> History:
    """The history up to the table's version. It may replay the game: call it off the loop."""
    log = [entry for entry in log if entry.version <= table.row.version]
    try:
        if known and _only_adds(known, table, log):
            added = scenes(table, log[len(known.log) :], known.table.state)[1:]
            added = [replace(each, move=each.move + known.scenes[-1].move) for each in added]
        else:
            known, added = History(table, (), ()), scenes(table, log)
    except Refusal:
        return History(table, log, ())
    return History(table, log, [*known.scenes, *(_told(table, scene) for scene in added)])


def _told(table: Table, scene: Scene) -> ToldScene:
    lines, opening = list[str](), None
    for entry in scene.lines:
        lines += told(table, [(entry, scene.presenter)])
        if opening is None and isinstance(entry, Event):
            opening = len(lines)
    view = isal_zlib.compress(public_json(table.match.rules, scene.view).encode())
    where = scene.move, scene.round, scene.version, scene.departures
    return ToldScene(*where, tuple(lines), opening, view)


def _only_adds(known: History, table: Table, log: Log) -> bool:
    """Whether nothing but moves has come since: no remark, no undoing and no new name."""
    count = len(known.log)
    return (
        bool(known.scenes)
        and log[:count] == known.log
        and all(isinstance(entry, LoggedMove) and not entry.undone for entry in log[count:])
        and not (log[count:] and count and isinstance(log[count - 1], Remark))  # they share a scene
        and _names_at(table) == _names_at(known.table)
    )
