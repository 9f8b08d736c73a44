"""Who follows a game by DM."""

from dataclasses import replace

from trackside.engine.refusal import Refusal
from trackside.engine.user_action import Phrase, UserAction
from trackside.tables.changes.posts import encoded, scores
from trackside.tables.model import facts
from trackside.tables.model.notices import WatcherPost
from trackside.tables.model.rows import Status, TableRow, Watcher
from trackside.tables.model.table import Change, Table

MAX_WATCHERS = 25  # each costs two of the bot's 50 requests a second, at every turn


def watch(table: Table, user_id: int, each_turn: bool) -> Change:
    table.check_open()
    others = without(table.row, user_id).watchers
    if len(others) >= MAX_WATCHERS:
        why = f"This game has {MAX_WATCHERS} watchers, which is the most."
        raise Refusal(
            "too-many-watchers",
            why,
            Phrase("Follow it here, or with {} and {}.", UserAction.BOARD, UserAction.LOG),
        )
    row = replace(table.row, watchers=(*others, Watcher(user_id, each_turn)))
    if others != table.row.watchers or row.status is Status.LOBBY:
        return Change(row)
    view, lines = table.public_view(), (facts.Watching(), scores(table))
    return Change(row, (WatcherPost(user_id, lines, encoded(table, view)),))


def unwatch(table: Table, user_id: int) -> Change:
    return Change(without(table.row, user_id))


def without(row: TableRow, user_id: int) -> TableRow:
    return replace(row, watchers=tuple(each for each in row.watchers if each.user_id != user_id))
