"""What all games' planners share: splitting a line into orders, limits and contradictions."""

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Generic, TypeVar

from trackside.engine.draft import MAX_SUGGESTIONS, Choice
from trackside.engine.game import MAX_MOVE_LENGTH
from trackside.engine.plan import MAX_ORDERS, Orders
from trackside.engine.refusal import Refusal, about, quote
from trackside.engine.words import key_of

ViewT = TypeVar("ViewT")

MAX_SUGGESTION_LENGTH = 100
_MAX_CONJUNCTIONS = 3 * MAX_ORDERS
_SEPARATOR = re.compile(r"[;；\n]")
_CONJUNCTION = re.compile(r"((?:[,，、]\s*|\b(?:and|then)\b\s*)+)", re.IGNORECASE)
_PASTED_COMMAND = re.compile(r"^\W*plan\b\W*(move\s*:)?", re.IGNORECASE)


def _parts(typed: str) -> list[str]:
    if len(typed) > MAX_MOVE_LENGTH:
        why = f"Orders are given at most {MAX_MOVE_LENGTH} characters at a time."
        raise Refusal("too-long", why, "Give them one by one.")
    return [part.strip() for part in _SEPARATOR.split(_PASTED_COMMAND.sub("", typed))]


class BasePlanner(ABC, Generic[ViewT]):
    """Implements a planner's `add` and `suggest` from methods that handle one order."""

    @abstractmethod
    def add_one(self, view: ViewT, orders: Orders, typed: str) -> Orders: ...

    @abstractmethod
    def subject(self, view: ViewT, typed: str) -> Hashable | None:
        """What a readable order decides, if a later order about the same would replace it."""

    @abstractmethod
    def offers(self, view: ViewT, orders: Orders, typed: str) -> Iterable[Choice]:
        """Orders worth adding, the likeliest first. Each label is the same as its text."""

    def begins_order(self, view: ViewT, before: str, after: str) -> bool:
        """Whether a comma, `and` or `then` between these words divides two orders."""
        return False

    def _orders_in(self, view: ViewT, typed: str) -> list[str]:
        found: list[str] = []
        for part in _parts(typed):
            first, *rest = _CONJUNCTION.split(part, maxsplit=_MAX_CONJUNCTIONS)
            found.append(first)
            for pause, after in zip(rest[::2], rest[1::2], strict=True):
                if self.begins_order(view, found[-1], after):
                    found.append(after)
                else:
                    found[-1] += pause + after
        return [each.strip() for each in found]

    def add(self, view: ViewT, orders: Orders, typed: str) -> Orders:
        parts = [part for part in self._orders_in(view, typed) if part]
        if len(parts) < 2:
            return self._add_within_limit(view, orders, "".join(parts))
        for place, part in enumerate(parts):
            with about(quote(part)):
                orders = self._add_within_limit(view, orders, part)
            if other := self._contradicted(view, parts[:place], part):
                why = f"{quote(other)} and {quote(part)} contradict each other."
                raise Refusal("contradictory", why, "Give only the one that you mean.")
        return orders

    def _contradicted(self, view: ViewT, earlier: list[str], typed: str) -> str | None:
        """The earlier order of the same command that this one would replace."""
        if not earlier or (subject := self.subject(view, typed)) is None:
            return None
        others = (other for other in earlier if key_of(other) != key_of(typed))
        return next((other for other in others if self.subject(view, other) == subject), None)

    def _add_within_limit(self, view: ViewT, orders: Orders, typed: str) -> Orders:
        orders = self.add_one(view, orders, typed)
        if len(orders) > MAX_ORDERS:
            why = f"A plan holds at most {MAX_ORDERS} orders."
            raise Refusal("too-many-orders", why, "Cancel one, or wait until one is played.")
        return orders

    def suggest(self, view: ViewT, orders: Orders, typed: str = "") -> tuple[Choice, ...]:
        try:
            *whole, begun = self._orders_in(view, typed)
            whole = [" ".join(part.split()) for part in whole if part]
            before = "".join(f"{part}; " for part in whole)
            orders = self.add(view, orders, before) if before else orders
            offers = self.offers(view, orders, begun)
            fitting = (each for each in offers if not self._contradicted(view, whole, each.text))
            return tuple(islice(_after(before, fitting), MAX_SUGGESTIONS))
        except Refusal:
            return ()


def _after(before: str, offers: Iterable[Choice]) -> Iterator[Choice]:
    seen = set()
    for offer in offers:
        text = before + offer.text
        if text not in seen and len(text) <= MAX_SUGGESTION_LENGTH:
            seen.add(text)
            yield replace(offer, label=text, text=text)
