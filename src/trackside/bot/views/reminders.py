"""The text of reminders, and of the deadlines under a board."""

from collections.abc import Iterable

from trackside.bot.views.times import stamp, vacation_status
from trackside.engine.game import Seat
from trackside.tables.model.notices import Reminder
from trackside.tables.model.pace import OVERDUE_DAYS, PACES
from trackside.tables.model.preferences.profile import vacation_of
from trackside.tables.model.table import Table
from trackside.tables.model.turn_clocks import deadline
from trackside.wording.links import link_to


def table_link(table: Table) -> str:
    """A line with a link to the table, which Discord shows as its server and channel."""
    return f"{title_line(table)} in {link_to(table.row.venue)}"


def title_line(table: Table) -> str:
    return f"-# {table.title}" + ", a practice game" * table.row.venue.is_dm


def clock_lines(table: Table, waiting: Iterable[Seat]) -> list[str]:
    """For each seat that is to move: its deadline, and any vacation that holds it off."""
    lines, times, seats = [], table.times, list(waiting)
    for number in seats:
        seat, who = table.row.seats[number], table.cast[number]
        profile = times.profile(seat.user_id)
        if seat.present and profile.vacation_until > times.now:
            lines.append(f"-# 🏖️ {who} {vacation_status(vacation_of(profile, times.now))}.")
        if due := deadline(table.row, seat, times):
            whose = f" for {who}" if len(seats) > 1 else ""
            runs_from = max(times.now, profile.vacation_until)
            stands = times.hours(seat.user_id).counted(runs_from, due) < due - runs_from - 1
            when = f"{stamp(due, 'R')}, on {stamp(due, 'f')}"
            lines.append(
                f"-# ⏱️ Time runs out{whose} {when}.{' Quiet hours do not count.' * stands}"
            )
    return lines


def reminder_text(table: Table, letter: Reminder) -> str:
    seat, pace = table.find_seat(letter.user_id) or 0, PACES[table.row.pace]
    task = table.match.presenter.task(table.public_view())
    opening = "⏰ The game is waiting for you" if letter.number else "🔔 Your turn"
    lines = [f"{opening}: {task}." if letter.private else f"<@{letter.user_id}> {opening}: {task}."]
    lines += clock_lines(table, [seat])
    if pace.limit is None and letter.number:
        lines.append(
            f"-# This is my only reminder. After {OVERDUE_DAYS} days, any player can pass the "
            "seat on with `/replace`."
        )
    if letter.private:
        lines.append(table_link(table))
    return "\n".join(lines)
