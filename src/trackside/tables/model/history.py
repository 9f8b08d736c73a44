"""A game so far, played again from its log. Only events and public views come out of it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from threading import Lock

from cachetools import LRUCache, cached

from trackside.engine.game import Event, PublicView, Seat, State, play_text
from trackside.engine.refusal import Refusal
from trackside.renderer.presenter import AnyPresenter
from trackside.tables.model.codec import encode
from trackside.tables.model.facts import Holder
from trackside.tables.model.rows import LoggedMove, Remark, UndoPoint
from trackside.tables.model.table import Table, decode_state

Log = Sequence[LoggedMove | Remark]


@dataclass(frozen=True, slots=True)
class UndoneMove:
    by: Holder
    events: tuple[Event, ...]


Entry = Event | Remark | UndoneMove | LoggedMove  # a `LoggedMove` could not be played again


@dataclass(frozen=True, slots=True)
class Scene:
    move: int  # how many have been played
    round: int
    lines: tuple[Entry, ...]  # what led to it from the scene before
    view: PublicView
    presenter: AnyPresenter  # with the names of that time
    version: int = 0  # the table's
    departures: int = 0  # how many there had been


Told = tuple[Entry, AnyPresenter]

# Each of the latest moves is played again for every player who has missed it.
_play_cached = cached(
    LRUCache(64),
    lambda rules, state, *move: (rules, encode(rules.state_type, state), *move),
    Lock(),
)(play_text)


def scenes(table: Table, log: Log, opening: State | None = None) -> list[Scene]:
    """The scene before the log begins, and one after each move. A round's end has its own."""
    rules, game = table.match.rules, table.map.game
    presenter_at = cache(table.presenter_after)
    before_undone: dict[int | None, State | None] = {}  # by the version that the move made
    play = play_text if opening is None else _play_cached  # a whole game would flush the cache
    if opening is None:
        opening = rules.start_recorded(rules.chance(table.state))
    state: State | None = opening  # None after an undone move that cannot be played again
    found: list[Scene] = []
    lines: list[Entry] = []
    count = version = 0

    def show(view: PublicView, gone: int) -> None:
        now, presenter = game.round_of(view), presenter_at(gone)
        found.append(Scene(count, now, tuple(lines), view, presenter, version, gone))
        lines.clear()

    show(view := rules.public_view(opening), 0)
    for entry in log:
        version = entry.version
        if isinstance(entry, Remark):
            lines.append(entry)
            state = before_undone.get(entry.undoes, state)
        elif entry.undone or state is None:
            before_undone[entry.version] = state
            line, state = _undone(table, entry, state)
            lines.append(line)
        else:
            step = play(rules, state, entry.seat, entry.move)
            state, count, gone = step.state, count + 1, mover_of(table, entry).departures
            view = rules.public_view(state)
            for event in step.events:
                lines.append(event)
                if event.scene is not None and event.scene != view:
                    show(event.scene, gone)
            show(view, gone)
    if lines:
        show(view, len(table.row.departures))
    return found


def last_turn(table: Table, log: Log, seat: Seat | None) -> int:
    """The version made by the last move that the seat's person was there for, or else 0."""
    until = 0 if seat is None else table.row.seats[seat].last_decision
    moves = (m for m in log if isinstance(m, LoggedMove) and not m.undone and m.version <= until)
    return max((m.version for m in moves if m.seat == seat and m.own is not False), default=0)


def _after(found: Sequence[Scene], version: int) -> list[Told]:
    """The entries after the move that made a version, its sequels included."""
    after, passed = list[Told](), not version
    for scene in found:
        for entry in scene.lines:
            if passed:
                after.append((entry, scene.presenter))
            passed |= scene.version >= version and isinstance(entry, Event)
    return after


def since_last_turn(table: Table, log: Log, seat: Seat) -> list[Told]:
    """What followed the seat's last turn; nothing, if the game cannot be played again."""
    with suppress(Refusal):
        return _after(scenes(table, log), last_turn(table, log, seat))
    return []


def since_point(table: Table, log: Log, point: UndoPoint) -> list[Told]:
    """What followed the move at an undo point, with which `log` begins; or nothing, likewise."""
    with suppress(Refusal):
        opening = decode_state(table.match.rules.state_type, point.snapshot)
        return _after(scenes(table, log, opening), point.version)
    return []


def mover_of(table: Table, move: LoggedMove) -> Holder:
    return Holder(move.seat, sum(gone.version < move.version for gone in table.row.departures))


def _undone(table: Table, move: LoggedMove, state: State | None) -> tuple[Entry, State | None]:
    """The entry for a move that was taken back, and the state that it led to, if that is known."""
    if state is not None:
        with suppress(Refusal):  # it led to a deal or a shuffle that was taken back with it
            step = play_text(table.match.rules, state, move.seat, move.move)
            return UndoneMove(mover_of(table, move), step.events), step.state
    return move, None
