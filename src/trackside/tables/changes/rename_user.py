"""Following a user's change of name. Facts look names up, so only text is rewritten."""

from dataclasses import replace

from trackside.tables.changes import lobby, stored_text
from trackside.tables.model.notices import LobbyNotice
from trackside.tables.model.rows import Status
from trackside.tables.model.table import Caller, Change, Table


def old_names(table: Table, caller: Caller) -> set[str]:
    """The name of the caller's seat, unless another seat has it too."""
    own = {seat.name for seat in table.row.seats if seat.user_id == caller.user_id}
    return own - {seat.name for seat in table.row.seats if seat.user_id != caller.user_id}


def rename(table: Table, caller: Caller) -> Change | None:
    if (number := table.find_seat(caller.user_id)) is None:
        return None
    now = lobby.seat_for(caller)
    seat = replace(table.row.seats[number], name=now.name, username=now.username)
    news = stored_text.replaced(table.row.news, old_names(table, caller), now.name)
    row = replace(table.with_seat(number, seat), news=news)
    return Change(row, (LobbyNotice(),) if row.status is Status.LOBBY else ())
