"""Which year each day of a vacation is charged to."""

from collections import Counter
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.clock import DAY, HOUR, utc
from trackside.engine.refusal import Refusal
from trackside.tables.model.preferences.profile import Profile, book_vacation, vacation_left

pytestmark = pytest.mark.quick

NEW_YEARS_EVE = utc(2026, 12, 31, 12)


def test_whole_days_come_back_when_unused():
    now = utc(2026, 12, 1)
    back = book_vacation(book_vacation(Profile(), 20, now), 0, now + 4.5 * DAY)
    assert vacation_left(back, now + 5 * DAY) == 25
    with pytest.raises(Refusal, match="25 days"):
        book_vacation(back, 26, now + 5 * DAY)


def test_a_vacation_that_an_older_release_charged_to_one_year_is_split():
    stored = Profile(vacation_until=NEW_YEARS_EVE + 30 * DAY, vacation_year=2026, vacation_days=30)
    assert [vacation_left(stored, utc(year, 12, 31)) for year in (2026, 2027, 2028)] == [29, 1, 30]


def test_next_years_days_do_not_pay_for_this_years():
    spent = Profile(vacation_until=utc(2026, 8, 1), vacation_year=2026, vacation_days=30)
    with pytest.raises(Refusal, match=r"0 days of vacation left.* Next year's begin"):
        book_vacation(spent, 5, NEW_YEARS_EVE)
    assert vacation_left(book_vacation(spent, 5, utc(2027, 1, 1)), utc(2027, 1, 1)) == 25


def year_of(moment):
    return datetime.fromtimestamp(moment, UTC).year


@given(st.lists(st.tuples(st.integers(0, 80), st.integers(0, 62)), min_size=1, max_size=8))
def test_any_bookings_agree_with_a_list_of_the_days_taken(bookings):
    now, profile, taken = utc(2026, 11, 20), Profile(), []
    for quarter_days, days in bookings:
        now += quarter_days * 6 * HOUR
        wanted = [day for day in taken if day < now] + [now + n * DAY for n in range(days)]
        over = max(Counter(map(year_of, wanted)).values(), default=0) > 30
        if over or (not days and profile.vacation_until <= now):
            with pytest.raises(Refusal):
                book_vacation(profile, days, now)
        else:
            profile, taken = book_vacation(profile, days, now), wanted
        for at in (now, now + 365 * DAY):
            assert vacation_left(profile, at) == 30 - list(map(year_of, taken)).count(year_of(at))


async def test_a_vacation_over_new_year_shows_both_years(server):
    async def vacation(**days):
        return (await server.slash(server.ann, "vacation", **days)).content

    server.clock.time = NEW_YEARS_EVE
    await server.begin(server.ann, computers=1, pace="daily")
    for days in (32, 2**53 - 1):
        refusal = await server.refused(server.slash(server.ann, "vacation", days=days))
        assert "31 days from now: 1 in this year" in refusal
    shown = await vacation(days=30)
    assert "except in `live` games" in shown
    for text in (shown, server.last_post.content):
        assert "29 of this year's 30 days left, and 1 of next year's." in text

    await server.wait(4.5 * DAY)
    assert "You have 1 of this year's 30 days left." in await vacation()
    assert "You have 26 of this year's 30 days left." in await vacation(days=0)
