"""A practice game's post, which is also its player's hand and turn DM. Call it off the loop."""

from dataclasses import replace

from trackside.bot.views import posts
from trackside.bot.views.message import Message
from trackside.bot.views.plan import continue_buttons, why_stopped
from trackside.bot.views.reminders import title_line
from trackside.tables.model.notices import Post
from trackside.tables.model.table import Table


def post(table: Table, letter: Post, record: str | None) -> Message:
    """The post. If it opens the turn at hand, its board is the player's own, with their marks."""
    seat = table.find_seat(letter.waiting[0]) if letter.waiting else None
    if seat is None or seat not in table.row.waiting or letter.version != table.row.version:
        message = posts.post(table, letter, record)
        # Only beside other buttons, with which it is tidied away.
        return replace(message, opens=table) if message.rows and table.row.snapshot else message
    own = posts.hand_picture(table, table.private_view(seat))
    message = posts.post(table, letter, record, own)
    lines = message.text, why_stopped(table, seat), title_line(table)
    for button in continue_buttons(table, seat):
        message = message.with_button(button)
    return replace(message, text="\n".join(filter(None, lines)), opens=table)
