"""Taking a user out of a table, and leaving the game whole for the others."""

from collections.abc import Callable, Collection
from dataclasses import replace

from trackside.renderer.players import tidy_name
from trackside.tables.changes import handover, lobby, turns, watchers
from trackside.tables.changes.rename_user import Renaming, written_for_others
from trackside.tables.model.notices import Notice, Post
from trackside.tables.model.rows import Departure, SeatRow, Status, TableRow
from trackside.tables.model.table import Caller, Change, Table

NAMELESS = "A former player"


def names_at(table: Table, caller: Caller) -> set[str]:
    """All that the table's messages may call them."""
    had: list[SeatRow | Departure | Caller] = [*table.row.seats, *table.row.departures, caller]
    return {tidy_name(each.name) for each in had if each.user_id == caller.user_id}


def erase(table: Table, caller: Caller) -> Change:
    names, spared = names_at(table, caller), written_for_others(table, caller.user_id)
    change = _leave(table, caller)
    letters = (notice_without(each, caller.user_id, names, spared) for each in change.letters)
    row = _row_without(change.row, Renaming(caller.user_id, names, NAMELESS, spared))
    return replace(change, row=row, letters=tuple(filter(None, letters)))


def letter_eraser(table: Table, caller: Caller) -> Callable[[Notice], Notice | None]:
    """`letter_without`, for one user at one table."""
    names, spared = names_at(table, caller), written_for_others(table, caller.user_id)
    return lambda letter: notice_without(letter, caller.user_id, names, spared)


def notice_without(
    letter: Notice, user_id: int, names: Collection[str], spared: Collection[str] = ()
) -> Notice | None:
    if getattr(letter, "user_id", None) == user_id:
        return None
    letter = Renaming(user_id, names, NAMELESS, spared).in_letter(letter)
    if not isinstance(letter, Post):
        return letter
    return replace(
        letter,
        lines=tuple(line.replace(f"<@{user_id}>", f"**{NAMELESS}**") for line in letter.lines),
        waiting=tuple(user for user in letter.waiting if user != user_id),
        pings=tuple(user for user in letter.pings if user != user_id),
        names_user=None if letter.names_user == user_id else letter.names_user,
    )


def _leave(table: Table, caller: Caller) -> Change:
    if not table.row.status.is_open or table.find_seat(caller.user_id) is None:
        return Change(table.row)
    if table.row.status is Status.LOBBY:
        return lobby.leave(table, caller)
    if not table.loads:  # no computer could take the seat
        return turns.call_off(table, "A player has left this game, which cannot be loaded.")
    return handover.resign(table, caller)


def _row_without(row: TableRow, erasing: Renaming) -> TableRow:
    user_id = erasing.user_id
    return replace(
        watchers.without(row, user_id),
        host_id=0 if row.host_id == user_id else row.host_id,
        seats=tuple(
            replace(seat, name=NAMELESS, username="", user_id=None, level=None, missed=0, pings=())
            if seat.user_id == user_id
            else seat
            for seat in row.seats
        ),
        departures=tuple(
            replace(gone, name=NAMELESS, username="", user_id=None)
            if gone.user_id == user_id
            else gone
            for gone in row.departures
        ),
        motions=tuple(motion for motion in row.motions if motion.offered_to != user_id),
        news=erasing.in_lines(row.news),
    )
