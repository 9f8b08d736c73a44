"""Matching names as people type them, and small pieces of English."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import Generic, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

T = TypeVar("T")

ORDINALS = "1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_LETTERS_PER_TYPO = 4
_MAX_TYPOS = 2
_MIN_PART = 4  # letters of a name that may stand for all of it
_MAX_GUESSES = 3
# Twice the longest move. Normalising can swell a text 18 times, or take the square of its length.
_MOST_FOLDED = 1000
_TURNS_TEXT_AROUND = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_GRID_REFERENCE = re.compile(r"([A-Z]) ?0*([1-9][0-9]?)")
_MOST_MARKS = 4  # on one letter, as in Burmese


def fold(text: str) -> str:
    """Lower case, without accents or invisible characters. It is for names and moves alone."""
    split = unicodedata.normalize("NFKD", text[:_MOST_FOLDED])[:_MOST_FOLDED]
    letters = split.casefold().translate(_PLAIN_LETTERS)
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


def key_of(name: str) -> str:
    """What is left of a name when case, accents, spaces and punctuation do not count."""
    return "".join(c for c in fold(name) if c.isalnum())


def grid_reference(text: str) -> str | None:
    """A letter and a number as every board names its places: `d 07` gives `D7`."""
    match = _GRID_REFERENCE.fullmatch(text.strip().upper())
    return match[1] + match[2] if match else None


def tame(text: str) -> str:
    """Without control characters, changes of direction, or towers of accents."""
    kept, marks = [], 0
    for character in _TURNS_TEXT_AROUND.sub("", text):
        category = unicodedata.category(character)
        if category in ("Mn", "Me"):
            marks += 1
            kept += [character] * (marks <= _MOST_MARKS)
        elif category not in ("Cc", "Cs"):
            marks = marks if category == "Cf" else 0  # a joiner is no letter to stand on
            kept.append(character)
    return "".join(kept)


def isolated(text: str) -> str:
    """Right-to-left text is fenced in, or it would draw the numbers and names beside it along."""
    text = _TURNS_TEXT_AROUND.sub("", text)
    if any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


class Names(Generic[T]):
    """Finds things by a forgivingly spelt name."""

    def __init__(self, named: Mapping[str, T]) -> None:
        self._things = {key_of(name): thing for name, thing in named.items()}
        self._spellings = {key_of(name): name for name in named}

    def find(self, typed: str) -> T | None:
        return self._things.get(key_of(typed))

    def near(self, typed: str) -> list[str]:
        """The names that the text only just misses, one for each thing, if they are few."""
        key = key_of(typed)
        if len(key) < 3:
            return []
        keys = self._mistyped(key) or [
            each for each, name in self._spellings.items() if _is_part(key, each, name)
        ]
        distinct: list[str] = []
        for each in keys:
            if all(self._things[each] != self._things[other] for other in distinct):
                distinct.append(each)
            if len(distinct) > _MAX_GUESSES:
                return []
        return [self._spellings[each] for each in distinct]

    def did_you_mean(self, typed: str) -> str:
        """A sentence that offers what a near miss meant, with a space after it; or nothing."""
        names = self.near(typed)
        return f"Did you mean {listed(names, 'or')}? " if names else ""

    def _mistyped(self, key: str) -> list[str]:
        """The nearest keys, where a typo is a letter wrong, missing or extra, or two swapped."""
        found = process.extract(
            key, list(self._things), scorer=OSA.distance, score_cutoff=_MAX_TYPOS, limit=None
        )
        typos = {each: count for each, count, _ in found if _is_slip(key, each, count)}
        fewest = min(typos.values(), default=0)
        return [each for each, count in typos.items() if count == fewest]


def _is_slip(typed: str, key: str, typos: float) -> bool:
    """Whether so many typos are likelier than another word. Few people miss the first letter."""
    if typos == 1 and sorted(typed) == sorted(key):
        return True
    return (typos + (typed[0] != key[:1]) / 2) * _LETTERS_PER_TYPO <= max(len(typed), len(key))


def _is_part(typed: str, key: str, name: str) -> bool:
    """Whether it is the name's first half or more, or whole words that are a third of it."""
    if len(typed) < _MIN_PART or typed not in key or 3 * len(typed) < len(key):
        return False
    breaks = {0, *accumulate(len(key_of(word)) for word in re.split(r"[\W_]+", name))}
    start = key.index(typed)
    return {start, start + len(typed)} <= breaks or (not start and 2 * len(typed) >= len(key))


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
