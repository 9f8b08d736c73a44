"""Which moves of a game a person made, where seats change hands and computers stand in."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from trackside.engine.game import Seat
from trackside.tables.model.history import Log
from trackside.tables.model.rows import LoggedMove, Remark, TableRow
from trackside.tables.model.table import Table

Turnover = Literal["played", "stood-in", "undo", "other"]

_CHANGES_OF_PLAYER = "timeout", "away", "back", "resign", "left", "replace"


def seat_held(table: Table, user_id: int) -> Seat | None:
    """The seat that the user has, or had. Nobody holds two in one game."""
    earlier = (gone.seat for gone in table.row.departures if gone.user_id == user_id)
    return next(earlier, table.find_seat(user_id))


def own_moves(table: Table, log: Log, user_id: int) -> frozenset[int] | None:
    """The places of the user's moves in the record; or None, if they made all of their seat's."""
    seat = seat_held(table, user_id)
    record = (e for e in _attributed(log, seat) if isinstance(e, LoggedMove) and not e.undone)
    of_seat = {place: move for place, move in enumerate(record) if move.seat == seat}
    own = frozenset(
        place for place, move in of_seat.items() if move.own and _holder(table.row, move) == user_id
    )
    return own if len(own) < len(of_seat) else None


def planned_moves(log: Log) -> frozenset[int]:
    """The places in the record of the moves that plans made."""
    record = (entry for entry in log if isinstance(entry, LoggedMove) and not entry.undone)
    return frozenset(place for place, move in enumerate(record) if move.planned)


def turnover_after(log: Log, seat: Seat, version: int) -> tuple[Turnover, Seat | None]:
    """What made a seat's draft of that version stale, and which seat caused it."""
    for entry in _attributed(log, seat):
        if entry.version <= version:
            continue
        if isinstance(entry, Remark) and entry.kind == "undo":
            return "undo", entry.seat
        if isinstance(entry, LoggedMove) and entry.seat == seat and not entry.undone:
            return "played" if entry.own else "stood-in", seat
    return "other", None


def _attributed(log: Log, seat: Seat | None) -> Iterator[LoggedMove | Remark]:
    """The log, with `own` inferred for those of a seat's moves that are from before schema 4."""
    kept = timed_out = stood_in = False
    for entry in log:
        if isinstance(entry, Remark):
            if entry.seat == seat and entry.kind in _CHANGES_OF_PLAYER:
                kept, timed_out, stood_in = entry.kind == "away", entry.kind == "timeout", False
            timed_out &= entry.kind != "undo"
        elif entry.seat != seat:
            timed_out &= not stood_in  # a computer stands in until somebody else moves
        elif entry.own is None:
            stood_in = kept or timed_out
            entry = replace(entry, own=not stood_in)
        yield entry


def _holder(row: TableRow, move: LoggedMove) -> int | None:
    later = (gone for gone in row.departures if gone.version >= move.version)
    return next((gone for gone in later if gone.seat == move.seat), row.seats[move.seat]).user_id
