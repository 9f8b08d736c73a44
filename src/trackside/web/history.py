"""A game's scenes for the log and the slider. A later move adds to them without a replay."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from trackside.engine.refusal import Refusal
from trackside.tables.model.history import Log, Scene, scenes
from trackside.tables.model.rows import LoggedMove, Remark
from trackside.tables.model.table import Table
from trackside.web.text import Line, lines
from trackside.wording.log import scene_lines


@dataclass(frozen=True)
class History:
    table: Table
    log: Log
    scenes: Sequence[Scene]  # none, if this release cannot play the game again
    told: Sequence[list[Line]]  # what led to each scene

    def entries(self, first: int = 0) -> list[dict[str, object]]:
        """The log from that scene on."""
        return [{"scene": n, "lines": self.told[n]} for n in range(max(0, first), len(self.told))]


def history_of(table: Table, log: Log, known: History | None = None) -> History:
    """The history up to the table's version. It may replay the game: call it off the loop."""
    log = [entry for entry in log if entry.version <= table.row.version]
    try:
        if known and _only_adds(known, table, log):
            added = scenes(table, log[len(known.log) :], known.table.state)[1:]
            added = [replace(each, move=each.move + known.scenes[-1].move) for each in added]
        else:
            known, added = History(table, (), (), ()), scenes(table, log)
    except Refusal:
        return History(table, log, (), ())
    numbered = enumerate(added, len(known.scenes))
    told = (lines(*scene_lines(table, scene, first=not n)) for n, scene in numbered)
    return History(table, log, [*known.scenes, *added], [*known.told, *told])


def _only_adds(known: History, table: Table, log: Log) -> bool:
    """Whether nothing but moves has come since: no remark, no undoing and no new name."""
    count = len(known.log)
    return (
        bool(known.scenes)
        and log[:count] == known.log
        and all(isinstance(entry, LoggedMove) and not entry.undone for entry in log[count:])
        and not (log[count:] and count and isinstance(log[count - 1], Remark))  # they share a scene
        and (table.cast, table.row.departures) == (known.table.cast, known.table.row.departures)
    )
