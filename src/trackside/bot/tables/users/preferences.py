"""Reading a user's settings as they type them, and booking a vacation."""

import re
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from math import ceil
from zoneinfo import available_timezones

from trackside.bot.store.rows import Profile as Profile
from trackside.bot.tables.timing.clock import stamp
from trackside.bot.tables.timing.hours import DAY, HOUR
from trackside.bot.tables.users.quiet_hours import LONGEST_QUIET as LONGEST_QUIET
from trackside.bot.tables.users.quiet_hours import read_quiet as read_quiet
from trackside.engine.refusal import Refusal, quote
from trackside.engine.words import Names, counted, fold, key_of, listed
from trackside.renderer.cast import COLOURS

VACATION_DAYS = 30  # in a calendar year

_MOST_QUIET_MOVES = 3  # in a week; quiet hours that kept moving ahead would never end

_REGIONS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific"
# The database has some of these too, but as fixed offsets, without the summer time that is meant.
_ABBREVIATIONS = {
    "America/New_York": "ET EST EDT Eastern",
    "America/Chicago": "CT CST CDT Central",
    "America/Denver": "MT MST MDT Mountain",
    "America/Los_Angeles": "PT PST PDT Pacific",
    "Europe/Paris": "CET CEST",
    "Europe/London": "BST UK",
    "Australia/Sydney": "AEST AEDT",
    "UTC": "UTC GMT",
}
_OFFSET = re.compile(r"(?:utc|gmt)?\s*([-+−–—])\s*([0-9]{1,2})(?::?00)?")
_OFF = "off", "none", "no", "any"


@cache
def zones() -> list[str]:
    regions = _REGIONS.split()
    return ["UTC", *sorted(z for z in available_timezones() if z.partition("/")[0] in regions)]


@cache
def _zone_names() -> Names[str]:
    cities = {zone.rpartition("/")[2].replace("_", " "): zone for zone in reversed(zones())}
    short = {word: zone for zone, words in _ABBREVIATIONS.items() for word in words.split()}
    return Names(_countries() | cities | short | {zone: zone for zone in zones()})


def _countries() -> dict[str, str]:
    """Those that have one zone, by the time zone database's own tables."""

    def table(name: str) -> list[list[str]]:
        lines = files("tzdata.zoneinfo").joinpath(name).read_text("utf-8").splitlines()
        return [line.split("\t") for line in lines if not line.startswith("#")]

    names, places = {row[0]: row[1] for row in table("iso3166.tab")}, table("zone.tab")
    zones_in = Counter(code for code, *_ in places)
    return {names[row[0]]: row[2] for row in places if zones_in[row[0]] == 1 and row[2] in zones()}


def zones_like(typed: str) -> list[str]:
    meant, key = _zone_names().find(typed), key_of(typed)
    return [
        *filter(None, [meant]),
        *(z for z in zones() if key in key_of(z) and z != meant),
    ]


def read_zone(typed: str) -> str:
    if offset := _OFFSET.fullmatch(fold(typed).strip()):
        hours = int(offset[2]) * (1 if offset[1] == "+" else -1)
        if -12 <= hours <= 14:
            return f"Etc/GMT{-hours:+d}" if hours else "UTC"  # their signs are the other way round
    elif zone := _zone_names().find(typed):
        return zone
    remedy = (
        f"{_zone_names().did_you_mean(typed)}Name a large city, such as `Berlin` or `New York`."
    )
    raise Refusal("no-such-zone", f"I know no time zone {quote(typed)}.", remedy)


def with_hours_noted(before: Profile, after: Profile, now: float) -> Profile:
    """Changes within an hour count as one, as people find their setting by trying."""
    moved = tuple(at for at in before.quiet_moved if at > now - 7 * DAY)
    unmoved = (after.zone, after.quiet) == (before.zone, before.quiet)
    if after.quiet is None or unmoved or (moved and now < moved[-1] + HOUR):
        return after
    if len(moved) >= _MOST_QUIET_MOVES:
        why = f"Quiet hours can be moved {_MOST_QUIET_MOVES} times in a week."
        remedy = f"Try again {stamp(moved[0] + 7 * DAY, 'R')}, or take a `/vacation`."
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
    """In place of any that is under way, whose whole days that are left come back."""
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
            why += f" Next year's begin {stamp(_new_year(year + 1), 'R')}."
        raise Refusal("vacation-used-up", why, "Take fewer, or ask your tables for a `/pause`.")
    return replace(
        profile, vacation_until=now + days * DAY, vacation_year=year, vacation_days=used + days
    )


def days_left_in_words(profile: Profile, now: float) -> str:
    words = f"{vacation_left(profile, now)} of this year's {VACATION_DAYS} days left"
    ahead = _days_used(profile, _year(now) + 1)
    return f"{words}, and {VACATION_DAYS - ahead} of next year's" if ahead else words


def vacation_in_words(profile: Profile, now: float) -> str:
    """As it would follow a name."""
    left = days_left_in_words(profile, now)
    if profile.vacation_until <= now:
        return f"is back from vacation, with {left}"
    return f"is on vacation until {stamp(profile.vacation_until, 'f')}, with {left}"


def _days_used(profile: Profile, year: int) -> int:
    """A day belongs to the year in which it begins. Only the last vacation can reach the next."""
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
