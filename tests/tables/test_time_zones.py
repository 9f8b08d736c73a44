"""Time zones as people type them."""

import gc
import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.clock import HOUR, utc
from trackside.engine.refusal import Refusal
from trackside.tables.model.hours import Hours, tzinfo_of
from trackside.tables.model.preferences.places import Place, Places
from trackside.tables.model.preferences.time_zones import find_zone, suggest_zones, zones
from trackside.tables.model.preferences.utc_offsets import zone_in_words
from trackside.tables.model.rows import Profile

TYPED = {
    "UTC": "utc|GMT|+0|UTC±0|Z|Etc/UTC|Greenwich Mean Time",
    "UTC+05:30": "GMT+5:30|+0530|+530|UTC+5.5|utc + 5.30|UTC+5h30|(UTC+05:30)",
    "UTC-03:30": "UTC-3:30|GMT−03:30|-3,5",
    "Etc/GMT-2": "UTC+2|ＵＴＣ＋２|+2h|GMT plus 2|Etc/GMT-2",
    "Etc/GMT+5": "gmt −05:00|-500|Etc/GMT+5",
    "America/Los_Angeles": "pacific time|Pacific Daylight Time|PST|PST8PDT|US Pacific|LA|Seattle"
    "|San Francisco|America/San_Francisco|California|Portland, OR|Pacific Time (US & Canada)",
    "America/New_York": " new york |US/Eastern|est|EST/EDT|Eastern|NYC|Washington, D.C."
    "|(GMT-05:00) Eastern Time (US & Canada)|Portland Maine|Paris (Ohio)",
    "America/Chicago": "CST|Central Time|Kansas City, MO|Austin, TX, USA|Birmingham, AL"
    "|St. Louis, MO|Saint Louis Missouri",
    "America/Toronto": "Ontario|London, Ontario|Montréal",
    "America/Mexico_City": "Ciudad de México|Mexico City, Mexico",
    "America/Cancun": "Cancún",
    "America/Sao_Paulo": "São Paulo|BRT|Horário de Brasília|Rio de Janeiro",
    "America/Port_of_Spain": "Trinidad and Tobago|Trinidad & Tobago",
    "Europe/Berlin": "Europe/Berlin|Germany|Deutschland|München|Muenchen|Munich|Köln|MEZ"
    "|Berlin time|German time|Europe/Munich|Kleinstadt, Germany|UTC+1 (Berlin)",
    "Europe/London": "United Kingdom|UK|Scotland|BST|British Summer Time|London|Birmingham",
    "Europe/Paris": "CET|CEST|Central European Summer Time|France|Marseille",
    "Europe/Madrid": "Barcelona|Zaragoza|Sevilla|Valencia, Spain|València (España)",
    "Europe/Moscow": "MSK|Москва|St Petersburg|Санкт-Петербург",
    "Europe/Kyiv": "Ukraine|Україна|Харків",
    "Africa/Cairo": "Egypt|مصر|القاهرة",
    "Asia/Kolkata": "India|भारत|IST|Indian Standard Time|Mumbai|Bombay|मुंबई|ग्वालियर|Hyderabad",
    "Asia/Karachi": "PKT|Islamabad|لاہور|Hyderabad, Pakistan",
    "Asia/Shanghai": "China|中国|Beijing|北京|北京时间|深圳市",
    "Asia/Tokyo": "JST|Japan Standard Time|日本|東京|横浜|Osaka",
    "Asia/Seoul": "KST|South Korea|대한민국|부산",
    "Asia/Bangkok": "ICT|ไทย|กรุงเทพมหานคร",
    "Asia/Tbilisi": "Georgia|საქართველო",
    "Australia/Sydney": "AEST|Australian Eastern Standard Time|Canberra",
    "Pacific/Auckland": "New Zealand|NZDT",
    "Pacific/Apia": "Samoa",
}


def zone_of(typed):
    return find_zone(typed).zone


def refusal_of(typed):
    with pytest.raises(Refusal) as raised:
        zone_of(typed)
    return str(raised.value)


@pytest.mark.parametrize("zone", TYPED)
def test_a_time_zone_as_people_type_it(zone):
    texts = TYPED[zone].split("|")
    assert {typed: zone_of(typed) for typed in texts} == dict.fromkeys(texts, zone)


def test_every_offset_in_use_is_taken_and_holds_all_year():
    seasons = datetime(2026, 1, 15), datetime(2026, 7, 15)
    in_use = {
        day.replace(tzinfo=ZoneInfo(zone)).strftime("%z") for zone in zones() for day in seasons
    }
    assert len(in_use) > 35
    for offset in in_use:
        sign, hours, minutes = offset[0], int(offset[1:3]), offset[3:]
        zone = zone_of(offset)
        assert {day.replace(tzinfo=tzinfo_of(zone)).strftime("%z") for day in seasons} == {offset}
        decimal = f"utc {sign}{hours + int(minutes) / 60:g}"
        for typed in f"GMT{sign}{hours}:{minutes}", decimal, zone_in_words(zone), zone:
            assert zone_of(typed) == zone


@pytest.mark.parametrize("typed", ["UTC+15", "GMT-13", "+5:15", "UTC+1:30", "-5:30"])
def test_an_offset_that_no_place_keeps_is_refused(typed):
    assert f"No place keeps the time `{typed}`" in refusal_of(typed)


def test_quiet_hours_follow_an_offset_with_minutes():
    hours = Hours(Profile(zone_of("UTC-3:30"), (22 * 60, 8 * 60)))
    assert hours.after(utc(2026, 7, 1, 2), HOUR) == utc(2026, 7, 1, 12, 30)


def test_every_zone_in_the_file_exists_and_large_places_are_found_by_their_labels():
    places = list(Places())
    assert {zone for place in places for zone in place.zones} <= set(zones())
    large = [place for place in places if place.people >= 500_000 and len(place.zones) == 1]
    assert len(large) > 1200
    for place in random.Random(1).sample(large, 60):
        found, meant = (tzinfo_of(zone) for zone in (zone_of(place.label), *place.zones))
        for day in datetime(2027, 1, 15), datetime(2027, 7, 15):
            assert found.utcoffset(day) == meant.utcoffset(day), place.label


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("USA", "America/New_York|America/Chicago|America/Phoenix|Pacific/Honolulu"),
        ("Россия", "Europe/Moscow|Europe/Kaliningrad|Asia/Kamchatka"),
        ("Brasil", "America/Sao_Paulo|America/Manaus"),
        ("Australia", "Australia/Sydney|Australia/Brisbane|Australia/Perth"),
        ("Spain", "Europe/Madrid|Atlantic/Canary"),
        ("Paris, Texas", "America/Chicago|America/Denver"),
        ("Valencia", "Valencia, Spain|Valencia, Venezuela"),
        ("Washington", "Washington, District of Columbia|Washington, United States"),
    ],
)
def test_a_name_with_several_times_lists_them_as_they_can_be_typed(typed, offered):
    listed = refusal_of(typed).split(". ")[1].split("`")[1::2]
    assert set(offered.split("|")) <= set(listed)
    assert len(set(map(zone_of, listed))) == len(listed)


def test_lesser_namesakes_are_named_only_if_they_keep_another_time():
    assert find_zone("Hyderabad").namesakes == ("Hyderabad, Pakistan",)
    assert set(find_zone("IST").namesakes) == {"Asia/Jerusalem", "Europe/Dublin"}
    assert find_zone("Tokyo").namesakes == ()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Berlni", "Berlin"),
        ("Pheonix", "Phoenix"),
        ("Deutschlnd", "Germany"),
        ("pacfic time", "Pacific Time"),
        ("Easten", "Eastern Time"),
        ("Europe/Berln", "Europe/Berlin"),
    ],
)
def test_a_near_miss_gets_a_hint(typed, meant):
    assert f"Did you mean {meant}?" in refusal_of(typed)


@pytest.mark.parametrize(
    "typed", ["Narnia", "home", "local", "my time", "Europe", "Portland, ME", "Berlin, Sydney", "."]
)
def test_anything_else_is_refused_without_a_guess(typed):
    assert refusal_of(typed).startswith(f"I know no time zone `{typed}`. Name a large city")


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("san fr", "America/Los_Angeles"),
        ("deutsch", "Europe/Berlin"),
        ("münch", "Europe/Berlin"),
        ("東京", "Asia/Tokyo"),
        ("pacific t", "America/Los_Angeles"),
        ("Europe/Lis", "Europe/Lisbon"),
        ("gmt+5:30", "UTC+05:30"),
        ("-8", "UTC-08"),
    ],
)
def test_the_start_of_a_name_suggests_its_zone(typed, first):
    assert next(iter(suggest_zones(typed))) == first


def test_no_place_stays_in_memory():
    zone_of("Mumbai"), suggest_zones("mum"), refusal_of("Mumbia city")
    gc.collect()
    assert not [each for each in gc.get_objects() if type(each) in (Place, Places)]


async def test_settings_suggest_take_and_show_a_zone(server):
    async def suggested(typed):
        found = await server.ann.autocomplete(server.channel, "settings", "timezone", typed)
        return [choice["name"] for choice in found]

    async def shown(typed):
        return (await server.slash(server.ann, "settings", timezone=typed)).content

    assert len(await suggested("")) == 25
    assert "Australia/Perth · Australia" in await suggested("australia")
    valencia = (await suggested("valencia"))[1]
    assert valencia == "Europe/Madrid · Valencia, Spain"
    assert "`Europe/Madrid`, where it is 13:00 now" in await shown(valencia)
    assert "`UTC+05:45`, where it is 17:45 now" in await shown("GMT+5:45")
    assert "`UTC-08`, where it is 04:00 now" in await shown("-8")
    assert "If you meant `Hyderabad, Pakistan`, type that." in await shown("Hyderabad")
    refusal = await server.refused(server.slash(server.ann, "settings", timezone="Canada"))
    assert "Canada has several times." in refusal
