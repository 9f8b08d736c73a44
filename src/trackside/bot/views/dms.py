"""The notices that go by DM, as messages. Most draw: call them off the event loop."""

from collections.abc import Sequence
from dataclasses import replace

from trackside.bot.views import posts
from trackside.bot.views.controls import Button, Click
from trackside.bot.views.history import missed_lines
from trackside.bot.views.message import Message
from trackside.bot.views.news import news
from trackside.bot.views.plan import continue_buttons, why_stopped
from trackside.bot.views.reminders import reminder_text, table_link
from trackside.tables.model.codec import read_private
from trackside.tables.model.facts import PlanStopped
from trackside.tables.model.history import Told
from trackside.tables.model.notices import HandNotice, PrivateNotice, Reminder, WatcherPost
from trackside.tables.model.table import Table


def turn(table: Table, letter: Reminder, missed: Sequence[Told]) -> Message:
    """A turn that has come: what the player has missed, the board, and the buttons to take it."""
    seat, view, table_id = table.find_seat(letter.user_id) or 0, table.public_view(), table.row.id
    lines = (
        reminder_text(table, letter),  # first, as a phone's notification shows only the start
        why_stopped(table, seat),
        *missed_lines(table, missed),
        f"-# {table.match.presenter.standing(view)}",
    )
    buttons = [
        posts.play_button(table),
        *continue_buttons(table, seat),
        posts.hand_button(table),
        posts.log_button(table),
        Button("Board in words", Click("words", table_id, text="0")),
    ]
    return Message("\n".join(filter(None, lines)), posts.drawn(table, view), [buttons], opens=table)


def result(table: Table, missed: Sequence[Told]) -> Message:
    view = table.public_view()
    lines = (
        f"🏁 **Your game is over.** {' '.join(posts.status_lines(table))}",
        table_link(table),
        *missed_lines(table, missed),
        f"-# {table.match.presenter.standing(view)}",
    )
    rows = [posts.past_game_buttons(table)]
    return Message("\n".join(lines), posts.drawn(table, view), rows, opens=table)


def hand_notice(table: Table, letter: HandNotice) -> Message:
    message = posts.hand(table, read_private(table.match.rules, letter.view))
    title = table.title if table.row.terms.name else table.map.game.title
    where = f"-# {title} in <#{table.row.channel_id}>"
    return replace(message, text=f"{message.text}\n{where}")


def private_notice(table: Table, letter: PrivateNotice) -> Message:
    text = "\n".join([*news(table, [letter.text]), table_link(table)])
    if not isinstance(letter.text, PlanStopped):
        return Message(text)
    onward = continue_buttons(table, table.find_seat(letter.user_id) or 0)
    return Message(text, rows=[[posts.play_button(table), *onward]], opens=table)


def watcher_post(table: Table, letter: WatcherPost) -> Message:
    view = posts.view_in(table, letter)
    lines = *news(table, letter.lines, view), table_link(table)
    stop = Button("Stop watching", Click("unwatch", table.row.id))
    rows = [[stop]] if table.row.status.is_open else []
    return Message("\n".join(lines), posts.drawn(table, view), rows)
