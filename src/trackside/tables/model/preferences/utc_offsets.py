"""Reading a fixed offset from UTC, such as `GMT+5:30`, as a time zone."""

import re

from trackside.engine.refusal import Refusal, quote
from trackside.engine.words import fold

_OFFSET = re.compile(
    r"(?:utc|gmt|ut|z)? ?(\+|plus|±(?= ?0)|-|minus|(?=0+$)) ?(\d{1,2}?)"
    r"(?:[:.h ]?([0-5]\d)(?<!\.[25][05])(?::00)?|[.,](\d\d?))?"
    r" ?(?:h|hrs?|hours?)? ?(?:utc|gmt)?"
)
# Besides the whole hours from -12 to +14, these are all that any place keeps, in summer or winter.
_UNEVEN = -9.5, -3.5, -2.5, 3.5, 4.5, 5.5, 5.75, 6.5, 8.75, 9.5, 10.5, 12.75, 13.75


def read_offset(typed: str) -> str | None:
    """The zone to store for an offset, or None if the text is not one."""
    found = _OFFSET.fullmatch(" ".join(fold(typed).strip("()[]`\"' ").split()))
    if not found:
        return None
    sign, whole, minutes, decimals = found.groups()
    hours = int(whole) + int(minutes or 0) / 60 + float(f"0.{decimals or 0}")
    hours *= 1 if sign in ("+", "plus") else -1
    if hours in _UNEVEN:
        return f"UTC{int(hours):+03}:{abs(hours) % 1 * 60:02.0f}"
    if hours not in range(-12, 15):
        remedy = "Offsets run from `UTC-12` to `UTC+14`, and a few have minutes, as `UTC+5:30`."
        raise Refusal("no-such-zone", f"No place keeps the time {quote(typed)}.", remedy)
    return f"Etc/GMT{-hours:+.0f}" if hours else "UTC"  # their signs are the other way round


def zone_in_words(zone: str) -> str:
    """A stored zone as it is shown, which can be typed again."""
    fixed = re.fullmatch(r"Etc/GMT([-+]\d+)", zone)
    return f"UTC{-int(fixed[1]):+03}" if fixed else zone
