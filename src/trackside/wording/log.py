"""A game's log in words."""

from collections.abc import Iterable
from dataclasses import replace

from trackside.engine.game import Event
from trackside.renderer.players import Player
from trackside.tables.model import history
from trackside.tables.model.facts import Holder
from trackside.tables.model.rows import LoggedMove, Remark, RemarkKind
from trackside.tables.model.table import Table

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


def player(table: Table, who: Holder) -> Player:
    return table.players_after(who.departures)[who.seat]


def order_of_play(table: Table) -> str:
    return f"Order of play: {', '.join(map(str, table.players_after(0)))}"


def undone_move(table: Table, by: Holder, events: Iterable[Event]) -> str:
    """A move in one line, without the cards that taking it back returns to a hand."""
    names = tuple(each.name for each in table.players_after(by.departures))
    return replace(table.match, names=names).tell_undone(list(events))


def told(table: Table, entries: Iterable[history.Told]) -> list[str]:
    told = (
        presenter.tell(entry) if isinstance(entry, Event) else entry_in_words(table, entry)
        for entry, presenter in entries
    )
    return [each for each in told if each]


def entry_in_words(table: Table, entry: history.UndoneMove | LoggedMove | Remark) -> str:
    match entry:
        case history.UndoneMove(by, events):
            return f"~~{undone_move(table, by, events)}~~ (taken back)"
        case LoggedMove():
            who = player(table, history.mover_of(table, entry))
            return (
                f"~~{who} moved.~~ (taken back)"
                if entry.undone
                else f"{who} played `{entry.move}`."
            )
        case Remark(kind, seat, version, departures, undoes):
            if seat is None:
                return _REMARKS[kind].format(who=table.name_of(None))
            who, heir = (table.players_after(departures + later)[seat] for later in (0, 1))
            more = ", and all that followed" * (version - (undoes or version) > 1)
            return _REMARKS[kind].format(who=who, heir=heir, more=more)
