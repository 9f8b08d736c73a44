"""Reading the English in typed moves, for all games: filler words, numbers, `from` and `to`."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from trackside.engine.words import fold

T = TypeVar("T")

# None of these may change what a move means, so `not`, `if` and `should` are not among them.
COURTESIES = frozenset(("please", "pls", "plz", "thanks", "thx", "now"))
LEAD_INS = COURTESIES | {
    *("i", "ill", "id", "im", "am", "will", "would", "shall", "like", "want", "wanna", "going"),
    *("gonna", "think", "guess", "lets", "let", "me", "just", "ok", "okay", "so", "play"),
}
TRACK_NOUNS = frozenset(
    ("track", "tracks", "rail", "rails", "line", "link", "railway", "railroad", "connection")
)
DIRECTIONS = {"from": "from", "via": "via", "through": "via", "to": "to"}

_UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"
_NUMBERS = {word: number for number, word in enumerate(_UNITS)} | {
    word + _UNITS[unit] * bool(unit): 10 * tens + unit
    for tens, word in enumerate(_TENS, 2)
    for unit in range(10)
}
_PASTED_COMMAND = re.compile(r"^\W*(play\W+)?move\s*:")
_APOSTROPHE = re.compile(r"(?<=\w)['’‘ʼ](?=\w)")
_ARROW_BACK = re.compile(r"←|⟵|<-++(?!>)")
_REFERENCE = r"[a-z][0-9]{1,2}"
_RUN_TOGETHER = re.compile(rf"\b(hub|build|lay)?((?:{_REFERENCE}(?:to(?=[a-z][0-9]))?)+)\b")


def plain_move(text: str) -> str:
    """The text folded, with `I'll` as one word, and `e9e8` as `e9-e8`."""
    text = _APOSTROPHE.sub("", _PASTED_COMMAND.sub("", fold(text))).replace("&", " and ")
    return _RUN_TOGETHER.sub(_apart, _ARROW_BACK.sub(" from ", text))


def _apart(match: re.Match[str]) -> str:
    return f"{match[1] or ''} {'-'.join(re.findall(_REFERENCE, match[2]))}".lstrip()


def leading_number(words: Sequence[str]) -> tuple[int, int] | None:
    """The number that the first words spell out, up to 99, and how many words that takes."""
    if len(words) > 1 and words[0] in _TENS and words[0] + words[1] in _NUMBERS:
        return _NUMBERS[words[0] + words[1]], 2
    return (_NUMBERS[words[0]], 1) if words and words[0] in _NUMBERS else None


def in_travel_order(stops: Iterable[tuple[str, T]]) -> list[T]:
    """Stops from first to last, given each with the `from`, `via` or `to` that came before it.

    So `to C from A via B` and `A to C via B` both give A, B, C.
    """
    ordered = list(stops)
    starts = [at for at, (word, _) in enumerate(ordered) if word == "from"]
    if starts and starts == list(range(1, len(ordered))):  # `C from B from A`
        return [stop for _, stop in reversed(ordered)]
    if len(starts) == 1:
        ordered.insert(0, ordered.pop(starts[0]))
    words = [word for word, _ in ordered]
    end = max((at for at, word in enumerate(words) if word == "to"), default=len(words) - 2)
    if end > 0 and words[end + 1 : end + 2] == ["via"] and words[end] != "via":
        ordered.append(ordered.pop(end))
    return [stop for _, stop in ordered]
