"""A game so far, told again from its log. Only events and public views come out of it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from trackside.engine.game import play_text
from trackside.engine.refusal import Refusal
from trackside.renderer.players import Players, players_of
from trackside.renderer.presenter import AnyPresenter
from trackside.tables.model.rows import LoggedMove, Remark, RemarkKind
from trackside.tables.model.table import Table

Log = Sequence[LoggedMove | Remark]

_REMARKS: dict[RemarkKind, str] = {
    "timeout": "⏰ {who} ran out of time, so a computer played the turn.",
    "away": "🤖 A computer kept the seat of {who}.",
    "back": "👋 {who} came back.",
    "resign": "🏳️ {who} resigned, and {heir} took the seat.",
    "left": "🚪 {who} left the server, and {heir} took the seat.",
    "replace": "🔁 {heir} took over from {who}.",
    "pause": "⏸️ {who} paused the game.",
    "resume": "▶️ {who} resumed the game.",
    "stranded": "🚧 The game's channel was deleted, which paused it.",
    "undo": "↩️ {who} took back their last move{more}.",
}


@dataclass(frozen=True, slots=True)
class Scene:
    move: int  # how many have been played
    round: int
    lines: tuple[str, ...]  # what led to it from the scene before
    view: Any  # a public one
    presenter: AnyPresenter  # with the names of that time


def scenes(table: Table, log: Log) -> list[Scene]:
    """The opening, and one after each move. A round's end has its own."""
    rules, game = table.match.rules, table.map.game
    presenter_at = cache(lambda gone: game.presenter(rules, _cast(table, gone)))
    before_undone: dict[int | None, Any] = {}  # by the version that the move made
    state = rules.start_recorded(rules.chance(table.state))
    told: list[Scene] = []
    lines = [f"Order of play: {', '.join(map(str, _cast(table, 0)))}"]
    count = 0

    def show(view: Any, gone: int) -> None:
        told.append(Scene(count, game.round_of(view), tuple(lines), view, presenter_at(gone)))
        lines.clear()

    show(rules.public_view(state), 0)
    for entry in log:
        if isinstance(entry, Remark):
            lines.append(_as_written(table, entry))
            state = before_undone.get(entry.undoes, state)
            continue
        if entry.undone:
            before_undone[entry.version] = state
            line, state = _undone(table, entry, state)
            lines.append(line)
            continue
        step = play_text(rules, state, entry.seat, entry.move)
        state, count, gone = step.state, count + 1, _gone_before(table, entry)
        view = rules.public_view(state)
        for event in step.events:
            lines += filter(None, [presenter_at(gone).tell(event)])
            if event.scene is not None and event.scene != view:
                show(event.scene, gone)
        show(view, gone)
    if lines:
        show(rules.public_view(state), len(table.row.departures))
    return told


def lines(table: Table, log: Log) -> list[str]:
    """In words; or as it was written, if the rules of this release cannot play it again."""
    table.check_begun()
    try:
        return [line for scene in scenes(table, log) for line in scene.lines]
    except Refusal:
        return [_as_written(table, entry) for entry in log]


def _undone(table: Table, move: LoggedMove, state: Any) -> tuple[str, Any]:
    """The line for a move that was taken back, and the state after it, or None if unknown."""
    if state is not None:
        with suppress(Refusal):  # it led to a deal or a shuffle that was taken back with it
            step = play_text(table.match.rules, state, move.seat, move.move)
            names = tuple(player.name for player in _cast(table, _gone_before(table, move)))
            return _struck(replace(table.match, names=names).tell_undone(step.events)), step.state
    return _as_written(table, move), None


def _as_written(table: Table, entry: LoggedMove | Remark) -> str:
    if isinstance(entry, LoggedMove):
        who = _cast(table, _gone_before(table, entry))[entry.seat]
        return _struck(f"{who} moved.") if entry.undone else f"{who} played `{entry.move}`."
    if entry.seat is None:
        return _REMARKS[entry.kind].format(who=table.name_of(None))
    who, heir = (_cast(table, entry.departures + later)[entry.seat] for later in (0, 1))
    more = ", and all that followed" * (entry.version - (entry.undoes or entry.version) > 1)
    return _REMARKS[entry.kind].format(who=who, heir=heir, more=more)


def _struck(line: str) -> str:
    return f"~~{line}~~ (taken back)"


def _gone_before(table: Table, move: LoggedMove) -> int:
    return sum(gone.version < move.version for gone in table.row.departures)


def _cast(table: Table, gone: int) -> Players:
    """As it was after that many departures."""
    names, usernames = list(table.names), list(table.usernames)
    for departure in reversed(table.row.departures[gone:]):
        names[departure.seat], usernames[departure.seat] = departure.name, departure.username
    return players_of(tuple(names), table.colours, tuple(usernames))
