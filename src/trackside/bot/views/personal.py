"""A user's settings, vacation and list of games as messages."""

from collections.abc import Callable, Sequence
from datetime import datetime
from math import ceil

from trackside.bot.views.controls import Button, Click
from trackside.bot.views.message import Message
from trackside.bot.views.reminders import table_link
from trackside.bot.views.times import days_left, stamp
from trackside.engine.words import listed
from trackside.tables.model.hours import tzinfo_of
from trackside.tables.model.preferences.profile import vacation_of
from trackside.tables.model.preferences.quiet_hours import quiet_in_words
from trackside.tables.model.preferences.utc_offsets import zone_in_words
from trackside.tables.model.rows import Profile, Status
from trackside.tables.model.table import Table
from trackside.tables.model.turn_clocks import deadline

_GAMES_A_PAGE = 6


def settings(profile: Profile, now: float, namesakes: Sequence[str] = ()) -> Message:
    there = datetime.fromtimestamp(now, tzinfo_of(profile.zone))
    others = listed((f"`{name}`" for name in namesakes), "or")
    lines = (
        "## Your settings",
        f"**Time zone:** `{zone_in_words(profile.zone)}`, where it is {there:%H:%M} now"
        + (f"\n-# If you meant {others}, type that." if others else ""),
        f"**Quiet hours:** {quiet_in_words(profile.quiet)}. "
        "No reminders come, and your clocks stand, except in `live` games."
        if profile.quiet
        else "**Quiet hours:** none",
        f"**Turn notices:** a ping in the channel{', and a DM' if profile.notices else ''}",
        f"**Colour:** {profile.colour or 'any'}",
        "-# They hold in every server. To change one, give `/settings` that option.",
    )
    return Message("\n".join(lines))


def vacation(profile: Profile, now: float) -> Message:
    left = f"You have {days_left(vacation_of(profile, now))}."
    if profile.vacation_until <= now:
        return Message(f"You are not on vacation. {left}\n-# `/vacation days:` begins one.")
    return Message(
        f"🏖️ Your clocks stand until {stamp(profile.vacation_until, 'f')}, "
        f"except in `live` games. {left}\n"
        "-# Your tables can see this. You can still play, and `/vacation days:0` ends it. "
        "A day that has begun is used up."
    )


def games(
    tables: Sequence[Table], user_id: int, page: int, reaches: Callable[[int], bool]
) -> Message:
    if not tables:
        return Message("You have no seat in any open game. `/new` opens one.")
    pages = ceil(len(tables) / _GAMES_A_PAGE)
    page %= pages
    shown = tables[page * _GAMES_A_PAGE : (page + 1) * _GAMES_A_PAGE]
    lines = [f"{_state(table, user_id, reaches)}\n{table_link(table)}" for table in shown]
    more = Button(f"More games ({page + 1}/{pages})", Click("games", text=str(page + 1)))
    buttons = [more] if pages > 1 else []
    if any(table.row.stranded for table in tables):
        buttons.append(Button("Games without a channel", Click("stranded")))
    return Message("\n".join(["## Your games", *lines]), rows=[buttons] if buttons else [])


def _state(table: Table, user_id: int, reaches: Callable[[int], bool]) -> str:
    row, mine = table.row, table.find_seat(user_id) or 0
    if not reaches(row.guild_id):
        return "🚪 I cannot reach its server; it waits until I am back there"
    if row.status is Status.LOBBY:
        return "🕐 Not yet begun"
    if row.stranded:
        return "🚧 Its channel was deleted; `/resume` in another of that server carries it on"
    if table.is_kept(mine):
        return "🤖 A computer keeps your seat; `/resume` there takes it back"
    if row.paused:
        return "⏸️ Paused"
    seat = mine if mine in row.waiting else row.waiting[0]
    due = deadline(row, row.seats[seat], table.times)
    until = f", time runs out {stamp(due, 'R')}" if due else ""
    return f"🔔 **Your turn**{until}" if seat == mine else f"Waiting for {table.cast[seat]}{until}"
