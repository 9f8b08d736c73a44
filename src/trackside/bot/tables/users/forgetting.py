"""Taking a user out of a table, and leaving the game whole for the others."""

from collections.abc import Collection
from dataclasses import replace

from trackside.bot.store.rows import Departure, SeatRow, Status, TableRow
from trackside.bot.tables import lobby, turns, watchers
from trackside.bot.tables.letters import Letter, Post, Report
from trackside.bot.tables.seats import handover
from trackside.bot.tables.table import Caller, Change, Table
from trackside.renderer.cast import plain, tidy_name

NAMELESS = "A former player"


def names_at(table: Table, caller: Caller) -> set[str]:
    """All that the table's messages may call them."""
    had: list[SeatRow | Departure | Caller] = [*table.row.seats, *table.row.departures, caller]
    return {tidy_name(each.name) for each in had if each.user_id == caller.user_id}


def forget(table: Table, caller: Caller) -> Change:
    names = names_at(table, caller)
    change = _leave(table, caller)
    letters = (letter_without(each, caller.user_id, names) for each in change.letters)
    row = _row_without(change.row, caller.user_id, names)
    return replace(change, row=row, letters=tuple(filter(None, letters)))


def letter_without(letter: Letter, user_id: int, names: Collection[str]) -> Letter | None:
    if isinstance(letter, Post):
        return replace(
            letter,
            lines=_lines_without(letter.lines, user_id, names),
            waiting=tuple(user for user in letter.waiting if user != user_id),
            pings=tuple(user for user in letter.pings if user != user_id),
            names_user=None if letter.names_user == user_id else letter.names_user,
        )
    if getattr(letter, "user_id", None) == user_id:
        return None
    if isinstance(letter, Report):
        return replace(letter, lines=_lines_without(letter.lines, user_id, names))
    return letter


def _leave(table: Table, caller: Caller) -> Change:
    if not table.row.status.is_open or table.find_seat(caller.user_id) is None:
        return Change(table.row)
    if table.row.status is Status.LOBBY:
        return lobby.leave(table, caller)
    if not table.loads:  # no computer could take the seat
        return turns.call_off(table, "A player has left this game, which cannot be loaded.")
    return handover.resign(table, caller)


def _row_without(row: TableRow, user_id: int, names: Collection[str]) -> TableRow:
    return replace(
        watchers.without(row, user_id),
        host_id=0 if row.host_id == user_id else row.host_id,
        seats=tuple(
            replace(seat, name=NAMELESS, user_id=None, level=None, missed=0)
            if seat.user_id == user_id
            else seat
            for seat in row.seats
        ),
        departures=tuple(
            replace(gone, name=NAMELESS, user_id=None) if gone.user_id == user_id else gone
            for gone in row.departures
        ),
        motions=tuple(motion for motion in row.motions if motion.offered_to != user_id),
        news=_lines_without(row.news, user_id, names),
    )


def _lines_without(lines: tuple[str, ...], user_id: int, names: Collection[str]) -> tuple[str, ...]:
    for written in (f"<@{user_id}>", *(f"**{plain(name)}**" for name in names)):
        lines = tuple(line.replace(written, f"**{NAMELESS}**") for line in lines)
    return lines
