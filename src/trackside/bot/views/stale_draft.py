"""The answer to a click on a draft whose turn is over: what happened, and how to go on."""

from trackside.bot.views.controls import Click
from trackside.bot.views.draft import draft_screen
from trackside.bot.views.message import Message
from trackside.bot.views.posts import play_button
from trackside.engine.game import Seat
from trackside.engine.words import listed
from trackside.tables.model.authors import Turnover, turnover_after
from trackside.tables.model.history import Log
from trackside.tables.model.table import Table

_CAUSES: dict[Turnover, str] = {
    "played": "You have played that turn already",
    "stood-in": "A computer has played that turn for you",
    "undo": "{who} took back a move after you opened this draft",
    "other": "The game has moved on since you opened this draft",
}


def stale_draft_screen(table: Table, seat: Seat, log: Log, seen_version: int) -> Message:
    """A fresh draft if it is the seat's turn. It may draw: call it off the event loop."""
    cause, by = turnover_after(log, seat, seen_version)
    who = "You" if by == seat else table.name_of(by)
    why = f"⚠️ {_CAUSES[cause].format(who=who)}, so this click changed nothing."
    play = Click("play", table.row.id)
    if seat in table.row.waiting:
        return draft_screen(
            table, seat, play, [f"{why}\n**It is your turn.** Here is a fresh draft."]
        )
    others = listed(str(table.cast[other]) for other in table.row.waiting)
    remedy = f"The game waits for {others}. When your turn comes, **Play** opens a fresh draft."
    return Message(f"{why}\n{remedy}", rows=[[play_button(table)]], opens=table)
