"""A user's settings and vacation as messages."""

from collections.abc import Sequence
from datetime import datetime

from trackside.bot.views.message import Message
from trackside.bot.views.times import days_left, stamp
from trackside.engine.words import listed
from trackside.tables.model.hours import tzinfo_of
from trackside.tables.model.preferences.profile import vacation_of
from trackside.tables.model.preferences.quiet_hours import quiet_in_words
from trackside.tables.model.preferences.utc_offsets import zone_in_words
from trackside.tables.model.rows import Profile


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
        f"**Reminders:** {'one, when time is getting short' if profile.reminders else 'none'}",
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
