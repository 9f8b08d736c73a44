"""What the planners of all games do alike: several orders in a line, and the limits on them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Generic, TypeVar

from trackside.engine.draft import MOST_SUGGESTIONS, Choice
from trackside.engine.game import LONGEST_MOVE
from trackside.engine.plan import MOST_ORDERS, Orders
from trackside.engine.refusal import Refusal, about, quote

ViewT = TypeVar("ViewT")

LONGEST_SUGGESTION = 100
_BETWEEN = re.compile(r"[;；\n]")
_PASTED_COMMAND = re.compile(r"^\W*plan\b\W*(move\s*:)?", re.IGNORECASE)


def _parts(typed: str) -> list[str]:
    if len(typed) > LONGEST_MOVE:
        why = f"Orders are given at most {LONGEST_MOVE} characters at a time."
        raise Refusal("too-long", why, "Give them one by one.")
    return [part.strip() for part in _BETWEEN.split(_PASTED_COMMAND.sub("", typed))]


class OrderTaker(ABC, Generic[ViewT]):
    """A planner's `add` and `suggest`, for one that knows how to do them an order at a time."""

    @abstractmethod
    def add_one(self, view: ViewT, orders: Orders, typed: str) -> Orders: ...

    @abstractmethod
    def offers(self, view: ViewT, orders: Orders, typed: str) -> Iterable[Choice]:
        """The best first. Each label is the same as its text."""

    def add(self, view: ViewT, orders: Orders, typed: str) -> Orders:
        parts = [part for part in _parts(typed) if part]
        if len(parts) < 2:
            return self._add_within_limit(view, orders, "".join(parts))
        for part in parts:
            with about(quote(part)):
                orders = self._add_within_limit(view, orders, part)
        return orders

    def _add_within_limit(self, view: ViewT, orders: Orders, typed: str) -> Orders:
        orders = self.add_one(view, orders, typed)
        if len(orders) > MOST_ORDERS:
            why = f"A plan holds at most {MOST_ORDERS} orders."
            raise Refusal("too-many-orders", why, "Cancel one, or wait until one is played.")
        return orders

    def suggest(self, view: ViewT, orders: Orders, typed: str = "") -> tuple[Choice, ...]:
        try:
            *whole, begun = _parts(typed)
            before = "".join(f"{' '.join(part.split())}; " for part in whole if part)
            orders = self.add(view, orders, before) if before else orders
        except Refusal:
            return ()
        return tuple(islice(_after(before, self.offers(view, orders, begun)), MOST_SUGGESTIONS))


def _after(before: str, offers: Iterable[Choice]) -> Iterator[Choice]:
    seen = set()
    for offer in offers:
        text = before + offer.text
        if text not in seen and len(text) <= LONGEST_SUGGESTION:
            seen.add(text)
            yield replace(offer, label=text, text=text)
