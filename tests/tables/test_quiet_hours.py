"""Quiet hours as people type them."""

from itertools import product

import pytest

from trackside.engine.refusal import Refusal
from trackside.tables.model.preferences.quiet_hours import (
    MAX_QUIET_HOURS,
    quiet_in_words,
    read_quiet,
)

pytestmark = pytest.mark.quick

TYPED = {
    "22:00 to 08:00": "22-8|22:00 – 08:00|10 PM to 8 a.m.|22h-8h|2200 0800|10p-8a|22pm-8am|22pm-8"
    "|２２：００～８：００|２２ー８|22‑8|22 -- 8|22→8|22..8|22/8|٢٢-٨|22時〜8時|de 22h à 8h|22 a 8"
    "|von 22 bis 8 Uhr|between 10pm and 8am|from ten pm till eight|10pm 'til 8|22:00:00-08:00:00"
    "|10 at night to 8 in the morning|10 o'clock to 8am|2200hrs-0800hrs|`22-8`|10\u202fpm-8.",
    "13:00 to 17:00": "1-5pm|1pm-5|13-5pm|1pm-17|1 to 5 in the afternoon",
    "20:00 to 23:00": "8pm-11|8-11pm|8pm-11:00",
    "23:00 to 07:00": "11-7am|11pm-7|23-7am",
    "22:00 to 07:00": "10 p.m. until 7|10 p. m. - 7 a. m.",
    "00:00 to 07:00": "12-7am|12am-7|0-7am|0am-7am|24-7|12 at night to 7",
    "00:00 to 08:00": "midnight to 8am|Midnight-8|12 midnight until 8",
    "12:00 to 14:00": "noon to 2|midday-2pm|12 noon - 14|12-2pm",
    "22:00 to 00:00": "10 to midnight|10pm-12|22-24",
    "00:00 to 12:00": "midnight to noon|12am-12",
    "22:30 to 07:15": "22h30-7h15|10:30-7:15am|22.30—7.15|1030pm-715am",
    "20:00 to 09:00": "8pm-09:00|8pm-9am",
    "02:00 to 09:00": "2 at night to 9|2-9",
}


@pytest.mark.parametrize(
    ("typed", "meant"), [(typed, meant) for meant in TYPED for typed in TYPED[meant].split("|")]
)
def test_quiet_hours_as_people_type_them(typed, meant):
    assert quiet_in_words(read_quiet(typed)) == meant


@pytest.mark.parametrize("typed", ["Off", "none", " never "])
def test_quiet_hours_are_turned_off(typed):
    assert read_quiet(typed) is None


@pytest.mark.parametrize(
    "typed",
    ["22", "2200", "8-8", "25-8", "13pm-8", "22am-8", "0pm-3", "22:60-8", "24:30-8", "at night"],
)
def test_quiet_hours_that_cannot_be_meant_are_refused(typed):
    with pytest.raises(Refusal, match="22-8"):
        read_quiet(typed)


def on_twelve_hour_clock(minute, half):
    hour, minute = divmod(minute, 60)
    return (
        f"{hour % 12 or 12}{f':{minute}' if minute else ''}{'ap'[hour // 12] + 'm' if half else ''}"
    )


def read_or_refused(typed):
    try:
        return read_quiet(typed)
    except Refusal as refusal:
        return refusal.rule


def test_every_range_of_half_hours_in_every_notation():
    for meant in product(range(0, 1440, 30), repeat=2):
        begins, ends = meant
        length = (ends - begins) % 1440 or 1440
        first, last = ({half: on_twelve_hour_clock(at, half) for half in (0, 1)} for at in meant)

        in_full = meant if length <= MAX_QUIET_HOURS * 60 else "bad-hours"
        assert read_or_refused(quiet_in_words(meant)) == in_full
        assert read_or_refused(f"{first[1]}-{last[1]}") == in_full

        turned = 0 if length <= 720 else 720  # the end without am or pm, to the shorter reading
        assert read_quiet(f"{first[0]}-{last[1]}") == ((begins + turned) % 1440, ends)
        assert read_quiet(f"{first[1]}-{last[0]}") == (begins, (ends + turned) % 1440)


async def test_a_refusal_repeats_what_was_typed_or_how_it_was_read(server):
    async def refusal(typed):
        return await server.refused(server.slash(server.ann, "settings", quiet_hours=typed))

    assert "I cannot read `25:00-08:00` as" in await refusal("25:00-08:00")
    assert "10:00 to 08:00 would be 22 quiet hours a day" in await refusal("10-8")
    shown = (await server.slash(server.ann, "settings", quiet_hours="1-5pm")).content
    assert "13:00 to 17:00" in shown
    assert "except in `live` games" in shown
