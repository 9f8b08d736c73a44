"""Which moves of a game a person made, where seats change hands and computers stand in."""

from trackside.bot.store.rows import LoggedMove, Remark, TableRow
from trackside.bot.tables.story import Log
from trackside.engine.game import Seat

_CHANGES_OF_PLAYER = "timeout", "away", "back", "resign", "left", "replace"


def seat_held(row: TableRow, user_id: int) -> Seat | None:
    """The seat that the user has, or had. Nobody holds two in one game."""
    now = (n for n, seat in enumerate(row.seats) if seat.user_id == user_id)
    earlier = (gone.seat for gone in row.departures if gone.user_id == user_id)
    return next(iter([*now, *earlier]), None)


def own_moves(row: TableRow, log: Log, user_id: int) -> frozenset[int] | None:
    """The places of the user's moves in the record; or None, if they made all of their seat's."""
    seat, own, others = seat_held(row, user_id), set[int](), False
    kept = timed_out = stood_in = False  # inferred, for moves that do not say whose they are
    place = 0
    for entry in log:
        if isinstance(entry, Remark):
            if entry.seat == seat and entry.kind in _CHANGES_OF_PLAYER:
                kept, timed_out, stood_in = entry.kind == "away", entry.kind == "timeout", False
            timed_out &= entry.kind != "undo"
            continue
        if entry.seat != seat:
            timed_out &= not stood_in  # a computer stands in until somebody else moves
        elif (
            entry.own is False
            or ((kept or timed_out) and not entry.own)
            or _holder(row, entry) != user_id
        ):
            stood_in, others = True, others or not entry.undone
        elif not entry.undone:
            own.add(place)
        place += not entry.undone
    return frozenset(own) if others else None


def _holder(row: TableRow, move: LoggedMove) -> int | None:
    later = (gone for gone in row.departures if gone.version >= move.version)
    return next((gone for gone in later if gone.seat == move.seat), row.seats[move.seat]).user_id
