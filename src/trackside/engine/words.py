"""Matching names as people type them, and small pieces of English."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

T = TypeVar("T")

ORDINALS = "1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_LEAST_LIKENESS = 72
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

    def did_you_mean(self, typed: str) -> str:
        """A sentence that offers the closest name, with a space after it; or nothing."""
        key = key_of(typed)
        if len(key) < 3:
            return ""
        match = process.extractOne(
            key, list(self._spellings), scorer=fuzz.WRatio, score_cutoff=_LEAST_LIKENESS
        )
        return f"Did you mean {self._spellings[match[0]]}? " if match else ""


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
