"""Following a user's change of name. Facts look a seat's name up, so they need no rewriting."""

from dataclasses import replace

from trackside.tables.changes import lobby
from trackside.tables.model.notices import LobbyNotice
from trackside.tables.model.rows import Status
from trackside.tables.model.table import Caller, Change, Table


def rename(table: Table, caller: Caller) -> Change | None:
    if (number := table.find_seat(caller.user_id)) is None:
        return None
    now = lobby.seat_for(caller)
    seat = replace(table.row.seats[number], name=now.name, username=now.username)
    row = table.with_seat(number, seat)
    return Change(row, (LobbyNotice(),) if row.status is Status.LOBBY else ())
