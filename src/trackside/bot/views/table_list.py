"""`/tables` as a message. It reads no game's state."""

from discord import ButtonStyle

from trackside.bot.views.controls import MAX_BUTTONS, Button, Click
from trackside.bot.views.message import MAX_MESSAGE_LENGTH, SMALL_PRINT, Message
from trackside.bot.views.times import stamp
from trackside.engine.words import listed
from trackside.renderer.players import plain
from trackside.tables.model.pace import PACES
from trackside.tables.model.rows import Status
from trackside.tables.model.table import Table
from trackside.wording.links import link_to

MAX_TABLES = 8  # on a page
_PAGE_LENGTH = MAX_MESSAGE_LENGTH - 400  # which leaves room for headings and footnotes


class Page:
    def __init__(self, user_id: int, first: int) -> None:
        self._user_id = user_id
        self._first = first
        self._lobbies: list[str] = []
        self._games: list[str] = []
        self._joins: list[Button] = []

    def add(self, table: Table, moved_at: float | None) -> bool:
        """Adds a table, unless the page is full."""
        row, number = table.row, len(self._lobbies) + 1
        if not row.status.is_open:  # it has just ended
            return True
        lobby, others = row.status is Status.LOBBY, self._lobbies + self._games
        state = _seats(table) if lobby else _waiting(table, moved_at)
        text = f"{f'`{number}` ' * lobby}**{table.title}**\n{state}\n-# {link_to(row.venue)}"
        if len(others) == MAX_TABLES or (others and len("".join([*others, text])) > _PAGE_LENGTH):
            return False
        (self._lobbies if lobby else self._games).append(text)
        if lobby and _may_join(table, self._user_id):
            self._joins.append(Button(f"Join {number}", Click("sit", row.id), ButtonStyle.primary))
        return True

    def message(self, next_place: int | None) -> Message:
        lines = []
        if self._lobbies:
            lines += ["## Open lobbies", *self._lobbies, *[SMALL_PRINT] * bool(self._joins)]
        if self._games:
            lines += ["## Running games", *self._games]
        turning = [Button("First page", Click("tables", text="0"))] if self._first else []
        if next_place is not None:
            turning.append(Button("More tables", Click("tables", text=str(next_place))))
            nothing = "I have found none so far. **More tables** looks further."
        else:
            nothing = f"There is no {'other ' * bool(self._first)}table for you. `/new` opens one."
        rows = self._joins[:MAX_BUTTONS], self._joins[MAX_BUTTONS:], turning
        return Message("\n".join(lines) or nothing, rows=[row for row in rows if row])


def _size(table: Table) -> int:
    most = table.loaded_map.info.max_players if table.loaded_map else len(table.row.seats)
    return table.row.terms.seats or most


def _may_join(table: Table, user_id: int) -> bool:
    row = table.row
    return user_id not in row.users and len(row.seats) < _size(table) and not row.terms.private


def _seats(table: Table) -> str:
    row = table.row
    who = f": {', '.join(map(plain, table.names))}" if row.seats else ""
    terms = PACES[row.pace].about.partition(",")[0], "by invitation" * row.terms.private
    return " · ".join(filter(None, (f"{len(row.seats)} of {_size(table)} seats{who}", *terms)))


def _waiting(table: Table, moved_at: float | None) -> str:
    row, now = table.row, table.times.now
    if row.paused:
        return "⏸️ Paused"
    seats = [row.seats[number] for number in row.waiting]
    # A clock leaves out quiet hours; but it also runs before the first move, and while others move.
    since = min([moved_at or now, *(now - seat.clock.used for seat in seats if seat.clock)])
    return f"Waiting for {listed(plain(seat.name) for seat in seats)} since {stamp(since, 'R')}"
