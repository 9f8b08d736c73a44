"""Shuffles: made from a secret seed and noted down, or read back from a record."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import TypeVar

from trackside.engine.refusal import Refusal, quote
from trackside.engine.words import key_of, listed, whole_number

T = TypeVar("T", int, str)
Shuffle = tuple[int | str, ...]


@dataclass(frozen=True, slots=True)
class Chance:
    """The secret seed, and each shuffle made so far."""

    seed: int | None = field(repr=False)  # None when a record supplies every shuffle
    shuffles: dict[str, Shuffle] = field(default_factory=dict, repr=False)

    def shuffle(self, name: str, things: Sequence[T]) -> tuple["Chance", tuple[T, ...]]:
        """Shuffles things. The order depends on `name` alone, and not on earlier shuffles."""
        if name in self.shuffles:
            by_word = {str(thing): thing for thing in things}
            words = [key_of(str(word)) for word in self.shuffles[name][: len(things) + 1]]
            if Counter(words) == Counter(map(str, things)):
                return self, tuple(by_word[word] for word in words)
        elif self.seed is not None:
            # A hash, unlike `random.shuffle`, is the same in every version of Python.
            ranks = [
                sha256(f"{self.seed}/{name}/{n}".encode()).digest() for n in range(len(things))
            ]
            order = tuple(thing for _, thing in sorted(zip(ranks, sorted(things), strict=True)))
            return Chance(self.seed, {**self.shuffles, name: order}), order
        raise Refusal(
            "bad-shuffle",
            f"The record's shuffle `{name}` is missing, or holds the wrong cards.",
            f"In `shuffles`, list {listed(map(str, sorted(things)))} in any order.",
        )


def read_chance(keys: Mapping[str, object]) -> Chance:
    """The chance of a record, which may give a `seed` in place of any of its `shuffles`."""
    seed, written = keys.get("seed"), keys.get("shuffles", {})
    if seed is not None and not isinstance(seed := whole_number(seed), int):
        raise Refusal("bad-shuffle", f"The `seed` is {quote(seed)}.", "Give a whole number.")
    if not isinstance(written, dict) or not all(isinstance(v, list) for v in written.values()):
        why = "`shuffles` is not an object of lists."
        raise Refusal("bad-shuffle", why, "Give each shuffle's cards as a list, the top one first.")
    return Chance(seed, {name: tuple(map(_entry, order)) for name, order in written.items()})


def _entry(written: object) -> int | str:
    entry = whole_number(written)
    return entry if isinstance(entry, int) else str(entry)
