"""Changing a user's name at a table, and in the lines that the table has yet to post."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from trackside.renderer.players import plain
from trackside.tables.changes import lobby
from trackside.tables.model.notices import LobbyNotice, Notice, Post, WatcherPost
from trackside.tables.model.rows import Departure, SeatRow, Status
from trackside.tables.model.table import Caller, Change, Table


@dataclass(frozen=True, slots=True)
class Renaming:
    """Replaces a user's names in text, and spares anybody else who has the same name."""

    user_id: int
    old: Collection[str]
    new: str
    spared: Collection[str] = ()  # as `written_for_others` gives them

    def in_lines(self, lines: tuple[str, ...], surely_theirs: bool = False) -> tuple[str, ...]:
        def rewritten(found: re.Match[str]) -> str:
            colour = found["colour"] or ""
            if found[0] in self.spared and (colour or not surely_theirs):
                return found[0]
            return f"{colour}**{plain(self.new)}**"

        for name in self.old:
            pattern = re.compile(f"(?P<colour>.\u00a0)?{re.escape(f'**{plain(name)}**')}")
            lines = tuple(pattern.sub(rewritten, line) for line in lines)
        return lines

    def in_letter(self, letter: Notice) -> Notice:
        if not isinstance(letter, Post | WatcherPost):
            return letter
        theirs = isinstance(letter, Post) and letter.names_user == self.user_id
        return replace(letter, lines=self.in_lines(letter.lines, theirs))


def written_for_others(table: Table, user_id: int) -> set[str]:
    """The names of all others who have had a seat, as posts have them: with a colour, and bare."""
    row = table.row
    holders: list[tuple[int, SeatRow | Departure]] = [*enumerate(row.seats)]
    holders += [(gone.seat, gone) for gone in row.departures]
    others = [replace(table.cast[n], name=who.name) for n, who in holders if who.user_id != user_id]
    return {form for each in others for form in (str(each), f"**{plain(each.name)}**")}


def renaming(table: Table, caller: Caller) -> Renaming:
    old = [seat.name for seat in table.row.seats if seat.user_id == caller.user_id]
    spared = written_for_others(table, caller.user_id)
    return Renaming(caller.user_id, old, lobby.seat_for(caller).name, spared)


def rename(table: Table, caller: Caller) -> Change | None:
    if (number := table.find_seat(caller.user_id)) is None:
        return None
    now = lobby.seat_for(caller)
    seat = replace(table.row.seats[number], name=now.name, username=now.username)
    news = renaming(table, caller).in_lines(table.row.news)
    row = replace(table.with_seat(number, seat), news=news)
    return Change(row, (LobbyNotice(),) if row.status is Status.LOBBY else ())
