"""Taking a user out of a table, and leaving the game whole for the others."""

from collections.abc import Collection
from dataclasses import replace

from trackside.renderer.players import tidy_name
from trackside.tables.changes import admission, handover, lobby, stored_text, turns, watchers
from trackside.tables.model.facts import EndedUnloadable, Line, Person, with_person
from trackside.tables.model.notices import Notice, Post, WatcherPost
from trackside.tables.model.rows import NAMELESS, Departure, SeatRow, Status, TableRow
from trackside.tables.model.table import Caller, Change, Table


def names_at(table: Table, caller: Caller) -> set[str]:
    """All that the table's messages may call the user."""
    had: list[SeatRow | Departure | Caller] = [*table.row.seats, *table.row.departures, caller]
    return {tidy_name(each.name) for each in had if each.user_id == caller.user_id}


def erase(table: Table, caller: Caller) -> Change:
    names, change = names_at(table, caller), _leave(table, caller)
    notices = (notice_without(each, caller.user_id, names) for each in change.letters)
    row = _row_without(change.row, caller.user_id, names)
    return replace(change, row=row, letters=tuple(filter(None, notices)))


def notice_without(letter: Notice, user_id: int, names: Collection[str]) -> Notice | None:
    """The notice with no trace of a user; None if it was meant for them."""
    if getattr(letter, "user_id", None) == user_id:
        return None
    if isinstance(letter, Post | WatcherPost):
        letter = replace(letter, lines=_lines_without(letter.lines, user_id, names))
    if not isinstance(letter, Post):
        return letter
    return replace(
        letter,
        waiting=tuple(user for user in letter.waiting if user != user_id),
        pings=tuple(user for user in letter.pings if user != user_id),
        names_user=None if letter.names_user == user_id else letter.names_user,
    )


def _lines_without(
    lines: tuple[Line, ...], user_id: int, names: Collection[str]
) -> tuple[Line, ...]:
    erased = with_person(lines, user_id, Person(None, NAMELESS))
    return stored_text.replaced(erased, names, NAMELESS, user_id)


def _leave(table: Table, caller: Caller) -> Change:
    if table.row.status.is_open and caller.user_id == table.row.seatless_host:
        return handover.remove_host(table)
    if table.row.status is Status.LOBBY and caller.user_id in _shown_in_lobby(table.row):
        return lobby.remove(table, caller.user_id)
    if not table.row.status.is_open or table.find_seat(caller.user_id) is None:
        return Change(table.row)
    if not table.loads:  # no computer could take the seat
        return turns.call_off(table, EndedUnloadable())
    return handover.resign(table, caller)


def _shown_in_lobby(row: TableRow) -> list[int | None]:
    return [*row.users, row.terms.named_by, *(each.user_id for each in row.terms.invitations)]


def _row_without(row: TableRow, user_id: int, names: Collection[str]) -> TableRow:
    return replace(
        watchers.without(row, user_id),
        host_id=0 if row.host_id == user_id else row.host_id,
        opened_by=0 if row.opened_by == user_id else row.opened_by,
        terms=admission.without(row.terms, user_id),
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
        news=_lines_without(row.news, user_id, names),
    )
