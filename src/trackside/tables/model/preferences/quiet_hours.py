"""Reading quiet hours as people type them."""

import re
from itertools import product

from trackside.engine.refusal import Refusal, quote
from trackside.engine.words import fold, key_of

MAX_QUIET_HOURS = 16  # hours; with more, a clock would hardly run

_MINUTES_A_DAY = 24 * 60
_OFF = "off", "none", "no", "any", "never", "clear", "reset", "disable", "disabled"
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_WORDS = {
    r"(?:12(?::00)? ?|\b)(?:noon|midday)": "12pm",
    r"(?:12(?::00)? ?)?midnight": "12am",
    r"in the morning": "am",
    r"in the (?:afternoon|evening)": "pm",
}
_TIME = (
    r"(\d{1,2})(?:[:.h時时点]?(\d\d)(?::00)?)?"
    r"(?: ?(?:h|hrs?|hours|uhr|o['’ ]?clock|[時时点分]))?"
    r"( ?[ap]\.? ?m\.?|[ap]| at night)?"
)
_UNTIL = r"[-~〜>→/,]+|\.\.+|to|until+|['’]?till?|through|thru|and|bis|a|から|到|至"
_RANGE = re.compile(rf"(?:(?:from|between|von|de) ?)?{_TIME}(?: ?(?:{_UNTIL}) ?| ){_TIME}[.!]?")
_REMEDY = "Type them as `22-8`, `22:30-07:00`, `10pm-8am` or `midnight to 8am`; or `off`."


def read_quiet(typed: str) -> tuple[int, int] | None:
    """The start and end in minutes after midnight. With one am or pm, the shorter reading."""
    if key_of(typed) in _OFF:
        return None
    readings = []
    if found := _RANGE.fullmatch(_in_digits(typed)):
        ends = found.groups()[:3], found.groups()[3:]
        twelve_hour = any(half and 1 <= int(hours) <= 12 for hours, _, half in ends)
        first, last = (_minutes(hours, minutes, half, twelve_hour) for hours, minutes, half in ends)
        readings = list(product(first, last))
    if not readings:
        raise Refusal("bad-hours", f"I cannot read {quote(typed)} as quiet hours.", _REMEDY)
    shortest = min(readings, key=_length)
    if _length(shortest) > MAX_QUIET_HOURS * 60:
        hours = f"{_length(shortest) / 60:.4g} quiet hours a day"
        why = f"{quiet_in_words(shortest)} would be {hours}, and the most is {MAX_QUIET_HOURS}."
        raise Refusal("bad-hours", why, _REMEDY)
    return shortest


def quiet_in_words(quiet: tuple[int, int]) -> str:
    return " to ".join(f"{minute // 60:02}:{minute % 60:02}" for minute in quiet)


def _in_digits(typed: str) -> str:
    text = " ".join(fold(typed).split()).strip("`\"'“”")
    for number, word in enumerate(_NUMBERS.split(), 1):
        text = re.sub(rf"\b{word}\b", str(number), text)
    for words, short in _WORDS.items():
        text = re.sub(words, short, text)
    return text


def _minutes(hours: str, minutes: str | None, half: str | None, twelve_hour: bool) -> list[int]:
    """Each time of day that one end of the range may mean."""
    hour, minute = int(hours), int(minutes or 0)
    if minute >= 60 or hour * 60 + minute > _MINUTES_A_DAY:
        return []
    if half:
        pm = 6 <= hour < 12 or 18 <= hour < 24 if "night" in half else "p" in half
        if not 1 <= hour <= 12 and pm != (12 < hour < 24):  # `22pm` is clear, and `22am` is not
            return []
        meant = [hour % 12 + 12 * pm]
    elif twelve_hour and 1 <= hour <= 12 and int(hours[0]):  # `09:00` is on the 24-hour clock
        meant = [hour % 12, hour % 12 + 12]
    else:
        meant = [hour % 24]
    return [each * 60 + minute for each in meant]


def _length(quiet: tuple[int, int]) -> int:
    return (quiet[1] - quiet[0]) % _MINUTES_A_DAY or _MINUTES_A_DAY
