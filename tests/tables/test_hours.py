"""When clocks run, and settings as people type them."""

from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.clock import DAY, HOUR, MINUTE, utc
from trackside.engine.refusal import Refusal
from trackside.tables.model.hours import Hours
from trackside.tables.model.pace import PACES
from trackside.tables.model.preferences.quiet_hours import read_quiet
from trackside.tables.model.preferences.time_zones import find_zone
from trackside.tables.model.rows import Profile

NIGHT = 22 * 60, 8 * 60


@pytest.mark.parametrize(
    ("zone", "noon", "day_lasts"),
    [
        ("America/New_York", utc(2026, 3, 7, 17), 23),
        ("America/New_York", utc(2026, 10, 31, 16), 25),
        ("Australia/Sydney", utc(2026, 4, 4, 1), 25),
        ("Asia/Kolkata", utc(2026, 3, 7, 6, 30), 24),
    ],
)
def test_quiet_hours_follow_the_wall_clock_through_a_change_of_time(zone, noon, day_lasts):
    hours = Hours(Profile(zone, NIGHT))
    assert hours.after(noon, 14 * HOUR) == noon + day_lasts * HOUR
    assert hours.counted(noon, noon + day_lasts * HOUR) == 14 * HOUR


def test_an_outage_a_vacation_and_a_night_that_overlap_count_once():
    start = utc(2026, 6, 1, 12)
    profile = Profile(quiet=NIGHT, vacation_until=start + 11 * HOUR)
    hours = Hours(profile, [(start + 19 * HOUR, start + 22 * HOUR)])
    assert hours.after(start, HOUR) == start + 23 * HOUR


@given(
    zone=st.sampled_from(["Europe/Berlin", "America/Santiago", "Australia/Lord_Howe"]),
    begins=st.integers(0, 47).map(lambda half: 30 * half),
    length=st.integers(1, 32).map(lambda half: 30 * half),
    start=st.integers(int(utc(2026, 3, 27)), int(utc(2026, 4, 6))),
    seconds=st.integers(0, 3 * DAY),
)
def test_no_alarm_falls_in_quiet_hours_and_each_comes_after_its_time(
    zone, begins, length, start, seconds
):
    hours = Hours(Profile(zone, (begins, (begins + length) % 1440)))
    alarm = hours.after(start, seconds)
    there = datetime.fromtimestamp(alarm, ZoneInfo(zone))
    assert (there.hour * 60 + there.minute - begins) % 1440 >= length
    assert hours.counted(start, alarm) == seconds


@pytest.mark.parametrize("pace", PACES.values(), ids=PACES)
def test_reminders_grow_rarer_and_come_before_the_deadline(pace):
    gaps = [later - earlier for earlier, later in pairwise((0, *pace.reminders))]
    assert gaps == sorted(set(gaps))
    assert gaps[0] >= 5 * MINUTE
    assert pace.limit is None or pace.reminders[-1] < pace.limit


@given(st.text("0123456789:-+–. apmhutcg/ÅBerlin٣", max_size=14) | st.text(max_size=20))
def test_any_text_gives_a_setting_that_works_or_a_refusal(typed):
    for field, read in (("zone", lambda text: find_zone(text).zone), ("quiet", read_quiet)):
        try:
            profile = Profile(**{"quiet": NIGHT, field: read(typed)})
        except Refusal:
            continue
        assert Hours(profile).after(utc(2026, 1, 1), DAY) <= utc(2026, 1, 5)
