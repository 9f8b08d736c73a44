"""Matching names despite typos and accents, sanitising users' text, and English lists."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Generic, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

T = TypeVar("T")

ORDINALS = "1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
# The long-vowel mark of Japanese, and the signs like it, are dashes unless they are in a word.
_DASH = re.compile(r"[‐-―−⁃⎯─━➖⸺⸻]|(?<![ぁ-ヾ])ー+|(?<=[0-9])[一ᅳ](?=[a-z][0-9])")
_SHORT_FORMS = {"saint": "st", "mount": "mt", "fort": "ft", "port": "pt"}
_OTHER_FORMS = _SHORT_FORMS | {short: long for long, short in _SHORT_FORMS.items()}
_WITHOUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_LETTERS_PER_TYPO = 4
_MAX_TYPOS = 2
_MIN_PART = 4  # letters of a name that may stand for all of it
_MAX_GUESSES = 3
_MAX_ABBREVIATION_LENGTH = 4
# Twice the longest move. Normalising can swell a text 18 times, or take the square of its length.
_MAX_FOLDED_LENGTH = 1000
_BIDI_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_GRID_REFERENCE = re.compile(r"([A-Z]) ?0*([1-9][0-9]?)")
_MAX_MARKS = 4  # on one letter, as in Burmese


def fold(text: str) -> str:
    """A name or a move in lower case and plain dashes, without accents or invisible characters."""
    if text.isascii():  # most text is, and reading a move folds each of its words many times
        return text[:_MAX_FOLDED_LENGTH].lower()
    split = unicodedata.normalize("NFKD", text[:_MAX_FOLDED_LENGTH])[:_MAX_FOLDED_LENGTH]
    letters = split.casefold().translate(_PLAIN_LETTERS)
    return _DASH.sub(
        "-", "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    )


def key_of(name: str) -> str:
    """What is left of a name when case, accents, spaces and punctuation do not count."""
    return "".join(filter(str.isalnum, fold(name)))


def grid_reference(text: str) -> str | None:
    """A letter and a number as every board names its places: `d 07` gives `D7`."""
    match = _GRID_REFERENCE.fullmatch(text.strip().upper())
    return match[1] + match[2] if match else None


def whole_number(value: T) -> int | T:
    """`13.0` or `"13"`, as other programs write 13, as an int. Any other value is unchanged."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    written = re.fullmatch(r"(\d{1,9})(\.0+)?", str(value).strip())
    return int(written[1]) if written else value


def sanitised(text: str) -> str:
    """The text without control characters, changes of direction or stacked accents."""
    kept, marks = [], 0
    for character in _BIDI_CONTROLS.sub("", text):
        category = unicodedata.category(character)
        if category in ("Mn", "Me"):
            marks += 1
            kept += [character] * (marks <= _MAX_MARKS)
        elif category not in ("Cc", "Cs"):
            marks = marks if category == "Cf" else 0  # a joiner is no letter to stand on
            kept.append(character)
    return "".join(kept)


def bidi_isolated(text: str) -> str:
    """The text in Unicode isolates if it runs right to left, so that it reorders no neighbour."""
    text = _BIDI_CONTROLS.sub("", text)
    if any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


class Names(Generic[T]):
    """Finds things by a forgivingly spelt name."""

    def __init__(self, named: Mapping[str, T], never_guessed: Iterable[str] = ()) -> None:
        self._things = {key_of(name): thing for name, thing in named.items()}
        self._spellings = {key_of(name): name for name in named}
        unguessed = set(map(key_of, never_guessed))
        self._guessable = [key for key in self._things if key not in unguessed]

    def find(self, typed: str) -> T | None:
        return self._things.get(key_of(typed))

    def spellings(self, thing: T) -> list[str]:
        return [self._spellings[key] for key, each in self._things.items() if each == thing]

    def near(self, typed: str) -> list[str]:
        """The names that the text only just misses, one for each thing, if they are few."""
        key = key_of(typed)
        if len(key) < 3:
            return []
        keys = self._mistyped(key) or [
            each for each, name in self._spellings.items() if _is_part(key, each, name)
        ]
        return self._if_few(keys)

    def _if_few(self, keys: Iterable[str]) -> list[str]:
        distinct: list[str] = []
        for each in keys:
            if all(self._things[each] != self._things[other] for other in distinct):
                distinct.append(each)
            if len(distinct) > _MAX_GUESSES:
                return []
        return [self._spellings[each] for each in distinct]

    def did_you_mean(self, typed: str) -> str:
        """A sentence and a space that offer the names nearest to a typo, or "" for none."""
        names = self.near(typed)
        return f"Did you mean {listed(names, 'or')}? " if names else ""

    def hint(self, typed: str) -> str:
        """Like `did_you_mean`, but also lists the names that share a word, such as `San`."""
        key = key_of(typed)
        sharing = self._if_few(
            each for each, name in self._spellings.items() if key in _words_of(name)
        )
        if len(key) > 2 and len(sharing) > 1:
            return f"It could be {listed(sharing, 'or')}. "
        return self.did_you_mean(typed)

    def _mistyped(self, key: str) -> list[str]:
        """The nearest keys, where a typo is a letter wrong, missing or extra, or two swapped."""
        found = process.extract(
            key, self._guessable, scorer=OSA.distance, score_cutoff=_MAX_TYPOS, limit=None
        )
        typos = {each: count for each, count, _ in found if _is_likely_typo(key, each, count)}
        fewest = min(typos.values(), default=0)
        return [each for each, count in typos.items() if count == fewest]


def place_names(places: Iterable[tuple[T, Sequence[str]]]) -> Names[T]:
    """Finds places by their names, and by spellings such as `Saint` for `St.` or `oe` for `ö`.

    Each place comes with its main name first.
    """
    places = list(places)
    given = [(name, place) for place, names in places for name in names if name]
    derived = [(other, place) for name, place in given for other in _respelt(name)]
    owners = Counter(key for key, _ in {(key_of(name), place) for name, place in derived})
    named: dict[str, tuple[str, T]] = {}
    for name, place in [*given, *(each for each in derived if owners[key_of(each[0])] == 1)]:
        named.setdefault(key_of(name), (name, place))
    # Any short word is one slip from some abbreviation: `use` from `UES`.
    short = {key for key in named if len(key) <= _MAX_ABBREVIATION_LENGTH}
    return Names(dict(named.values()), short - {key_of(names[0]) for _, names in places})


def _respelt(name: str) -> set[str]:
    first, *rest = _words_of(name)
    swapped = [_OTHER_FORMS[first], *rest] if rest and first in _OTHER_FORMS else [name]
    return {" ".join(swapped).title(), name.lower().translate(_WITHOUT_UMLAUTS).title()}


def _words_of(name: str) -> list[str]:
    return [key_of(word) for word in re.split(r"[\W_]+", name)]


def _is_likely_typo(typed: str, key: str, typos: float) -> bool:
    """Whether so many typos are likelier than another word. Few people miss the first letter."""
    if typos == 1 and sorted(typed) == sorted(key):
        return True
    return (typos + (typed[0] != key[:1]) / 2) * _LETTERS_PER_TYPO <= max(len(typed), len(key))


def _is_part(typed: str, key: str, name: str) -> bool:
    """Whether it is the name's first half or more, or whole words that are a third of it."""
    if len(typed) < _MIN_PART or typed not in key or 3 * len(typed) < len(key):
        return False
    breaks = {0, *accumulate(map(len, _words_of(name)))}
    start = key.index(typed)
    return {start, start + len(typed)} <= breaks or (not start and 2 * len(typed) >= len(key))


def listed(items: Iterable[str], last: str = "and") -> str:
    """The items as `a, b and c`."""
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str, plural: str = "") -> str:
    """The number and its noun, as in `1 tile` or `2 tiles`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
