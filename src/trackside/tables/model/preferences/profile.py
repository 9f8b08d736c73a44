"""Reading a user's settings as they type them, and booking a vacation."""

from dataclasses import replace
from datetime import UTC, datetime
from math import ceil

from trackside.engine.refusal import Refusal, quote
from trackside.engine.user_action import Phrase, UserAction
from trackside.engine.words import counted, key_of, listed
from trackside.renderer.players import COLOURS
from trackside.tables.model.facts import Vacation
from trackside.tables.model.hours import DAY, HOUR
from trackside.tables.model.rows import Profile

VACATION_DAYS = 30  # in a calendar year

_MAX_QUIET_MOVES = 3  # in a week; quiet hours that kept moving ahead would never end

_OFF = "off", "none", "no", "any"


def with_hours_noted(before: Profile, after: Profile, now: float) -> Profile:
    """The profile, with any move of its quiet hours counted. Moves within an hour count as one."""
    moved = tuple(at for at in before.quiet_moved if at > now - 7 * DAY)
    unmoved = (after.zone, after.quiet) == (before.zone, before.quiet)
    if after.quiet is None or unmoved or (moved and now < moved[-1] + HOUR):
        return after
    if len(moved) >= _MAX_QUIET_MOVES:
        why = f"Quiet hours can be moved {_MAX_QUIET_MOVES} times in a week."
        again = datetime.fromtimestamp(moved[0] + 7 * DAY, UTC)
        remedy = Phrase("Try again {}, or take a {}.", again, UserAction.VACATION)
        raise Refusal("too-often", why, remedy)
    return replace(after, quiet_moved=(*moved, now))


def read_colour(typed: str) -> str | None:
    if key_of(typed) in _OFF:
        return None
    if key_of(typed) not in COLOURS:
        remedy = f"Choose {listed((*COLOURS, 'any'), 'or')}."
        raise Refusal("no-such-colour", f"There is no colour {quote(typed)}.", remedy)
    return key_of(typed)


def vacation_left(profile: Profile, now: float) -> int:
    return VACATION_DAYS - _days_used(profile, _year(now))


def book_vacation(profile: Profile, days: int, now: float) -> Profile:
    """Books a vacation in place of any that is under way, whose unused whole days come back."""
    if not days and profile.vacation_until <= now:
        raise Refusal("no-vacation", "You are not on vacation.", "Give `days` to begin one.")
    year, unused = _year(now), max(0, int((profile.vacation_until - now) // DAY))
    used = _days_used(profile, year) + _days_used(profile, year + 1) - unused
    left, until_new_year = VACATION_DAYS - used, ceil((_new_year(year + 1) - now) / DAY)
    most = left if left < until_new_year else until_new_year + VACATION_DAYS
    if not 0 <= days <= most:
        why = f"You have {counted(left, 'day')} of vacation left, of {VACATION_DAYS} a year."
        if left >= until_new_year:
            why = (
                f"You can take {most} days from now: "
                f"{until_new_year} in this year, and next year's {VACATION_DAYS}."
            )
        elif days > until_new_year:
            why = Phrase("{} Next year's begin {}.", why, datetime(year + 1, 1, 1, tzinfo=UTC))
        raise Refusal(
            "vacation-used-up",
            why,
            Phrase("Take fewer, or ask your tables for a {}.", UserAction.PAUSE),
        )
    return replace(
        profile, vacation_until=now + days * DAY, vacation_year=year, vacation_days=used + days
    )


def vacation_of(profile: Profile, now: float) -> Vacation:
    until = profile.vacation_until if profile.vacation_until > now else None
    ahead = _days_used(profile, _year(now) + 1)
    return Vacation(until, vacation_left(profile, now), VACATION_DAYS - ahead if ahead else None)


def _days_used(profile: Profile, year: int) -> int:
    """The vacation days that begin in a year. Only the last vacation can reach into the next."""
    past_new_year = profile.vacation_until - _new_year(profile.vacation_year + 1)
    carried = min(profile.vacation_days, max(0, int(past_new_year // DAY)))
    by_year = {
        profile.vacation_year: profile.vacation_days - carried,
        profile.vacation_year + 1: carried,
    }
    return by_year.get(year, 0)


def _year(now: float) -> int:
    return datetime.fromtimestamp(now, UTC).year


def _new_year(year: int) -> float:
    return datetime(year, 1, 1, tzinfo=UTC).timestamp()
