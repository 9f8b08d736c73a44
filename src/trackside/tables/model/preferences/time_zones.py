"""Reading a time zone as people type it: an offset, a zone, a city or a country."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain
from zoneinfo import available_timezones

from trackside.engine.draft import MAX_SUGGESTIONS
from trackside.engine.refusal import Refusal, quote
from trackside.engine.words import Names, fold, key_of, listed
from trackside.tables.model.preferences.places import Place, Places
from trackside.tables.model.preferences.utc_offsets import read_offset, zone_in_words

_REGIONS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific"
_FILLER = re.compile(
    r"\b(?:the|time|zone|timezone|standard|daylight|savings?|summer|winter|city(?: of)?"
    r"|(?:(?:federal|people.?s) )?republic of)\b|(?:時間|时间|시간|市|시)$"
)
_OFFSET = re.compile(r"(?:utc|gmt) ?[-+] ?[\d:]+")
_GAP = re.compile(r"[\s,/(]+")
_BRACKETED = re.compile(r"\(.*?\)")
_CLEAR_LEAD = 2  # times the people of any namesake with another time
_MIN_PEOPLE_FOR_HINT = 500_000
_MIN_LETTERS_FOR_HINT = 5  # any shorter word is one letter from some city
_MAX_NAMESAKES = 4


@dataclass(frozen=True, slots=True)
class Reading:
    zone: str
    namesakes: tuple[str, ...] = ()  # what else the text can mean, as it would be typed


@cache
def zones() -> list[str]:
    regions = _REGIONS.split()
    return ["UTC", *sorted(z for z in available_timezones() if z.partition("/")[0] in regions)]


def find_zone(typed: str) -> Reading:
    """The one plain meaning of the text. It reads a file, so call it in a thread."""
    if zone := _exact_zone(typed):
        return Reading(zone)
    places = Places()
    key, found = _look_up(places, typed)
    if not found:
        remedy = (
            f"{_hint(places, typed)}Name a large city, a country, or an offset such as `UTC+2`."
        )
        raise Refusal("no-such-zone", f"I know no time zone {quote(typed)}.", remedy)
    best = found[0]
    if len(best.zones) > 1:
        remedy = f"Name a large city near you, or choose {_either(best.zones)}."
        raise Refusal("several-zones", f"{best.label} has several times.", remedy)
    others = _with_other_times(found)
    if rivals := [each for each in others if _CLEAR_LEAD * each.weight(key) > best.weight(key)]:
        remedy = f"Type {_either([_typeable(each) for each in (best, *rivals)])}."
        raise Refusal("several-zones", f"{quote(typed)} can mean several places.", remedy)
    likely = [each for each in others if key in each.keys or key not in best.keys]
    return Reading(best.zones[0], tuple(map(_typeable, likely[:_MAX_NAMESAKES])))


def suggest_zones(typed: str) -> dict[str, str]:
    """Zones for the start of a text, the likeliest first, each with the place that it is for."""
    with suppress(Refusal):
        if offset := read_offset(typed):
            return {zone_in_words(offset): "all year, with no summer time"}
    places, key = Places(), key_of(typed)
    by_main_name = (
        place for place in places.beginning(key) if any(k.startswith(key) for k in place.keys)
    )
    suggested: dict[str, str] = {}
    for place in chain(_look_up(places, typed)[1], by_main_name, places.beginning(key)):
        for zone in place.zones:
            suggested.setdefault(zone_in_words(zone), "" if place.label == zone else place.label)
        if len(suggested) >= MAX_SUGGESTIONS:
            break
    return suggested | {z: "" for z in zones() if z not in suggested and key in key_of(z)}


def _exact_zone(typed: str) -> str | None:
    if posix := re.fullmatch(r"etc/gmt([-+])(\d\d?)", fold(typed).strip()):
        return read_offset(f"UTC{'-' if posix[1] == '+' else '+'}{posix[2]}")
    key = key_of(typed)
    return read_offset(typed) or next((zone for zone in zones() if key_of(zone) == key), None)


def _look_up(places: Places, typed: str) -> tuple[str, list[Place]]:
    """The name that the text gives, and the places of that name."""
    text = fold(typed).strip()
    bare = _OFFSET.sub("", text)  # beside a name it only describes it: `(GMT-05:00) Eastern Time`
    for each in dict.fromkeys((text, _BRACKETED.sub("", bare), bare)):
        for key, found in _readings(places, each.strip(" ()")):
            if found:
                return key, found
    return "", []


def _readings(places: Places, text: str) -> Iterator[tuple[str, list[Place]]]:
    """Each name that the text may give with its places, the most literal first."""
    plain = _FILLER.sub("", text).strip()
    for key in dict.fromkeys(map(key_of, (text, plain))):
        yield key, places.named(key)

    region, _, city = text.partition("/")  # `Europe/Munich`, which the database does not have
    if region.title() in _REGIONS.split():
        key = key_of(city)
        yield key, [each for each in places.named(key) if each.zones[0].startswith(region.title())]

    regions = []
    for each in dict.fromkeys((text, plain)):
        for gap in _GAP.finditer(each):  # `Portland, OR`, `Valencia Spain` or `EST/EDT`
            key, rest = key_of(each[: gap.start()]), key_of(each[gap.end() :].partition(",")[0])
            named, around = places.named(key), places.named(rest)
            yield key, [place for place in named if _lies_in(place, rest, around)]
            if named or gap[0].strip():
                regions.append((rest, [place for place in around if place.kind == "region"]))
    yield from regions  # for a town that is too small for the file


def _lies_in(place: Place, key: str, around: list[Place]) -> bool:
    """Whether the key is the code or a name of its region, or of something that keeps its time."""
    return key.upper() in place.area.split("-") or any(
        f"{place.area}-".startswith(f"{each.area}-")
        if each.kind == "region" and place.kind != "time"
        else place.offsets in each.offsets.split(",")
        for each in around
    )


def _with_other_times(found: list[Place]) -> list[Place]:
    """The likeliest place in each time zone whose time differs from the first place's."""
    by_time: dict[str, Place] = {}
    for place in found:
        by_time.setdefault(place.offsets, place)
    return [place for place in by_time.values() if place.label != found[0].label]


def _typeable(place: Place) -> str:
    return place.label if "," in place.label else place.zones[0]


def _either(names: Sequence[str]) -> str:
    return listed((f"`{name}`" for name in names), "or")


def _hint(places: Places, typed: str) -> str:
    if len(key_of(typed)) < _MIN_LETTERS_FOR_HINT or "," in typed:
        return ""
    known = [place for place in places if place.people >= _MIN_PEOPLE_FOR_HINT]
    names = Names({key: p.label.partition(",")[0] for p in reversed(known) for key in p.keys})
    near = names.near(typed) or names.near(_FILLER.sub("", fold(typed)))
    meant = [label for key in near if (label := names.find(key))]
    if not meant and "/" in typed:
        return Names({zone: zone for zone in zones()}).did_you_mean(typed)
    return f"Did you mean {listed(meant, 'or')}? " if meant else ""
