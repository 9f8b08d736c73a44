"""Limits on the work of a search for ideas, so that no map can make one slow.

Work is counted in steps, not timed, so a position always gets the same advice. A step is one tile
tried in tracing a route, about a microsecond; other work counts as so many of those.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

T = TypeVar("T")

MAX_STEPS = 60_000  # for each kind of idea; late on New York, links come near it
SEARCH_STEPS = 400  # finding what rails can reach from one origin
IDEA_STEPS = 100  # pricing and valuing a link, or choosing what a trip takes at its end
TRIP_STEPS = 25  # valuing a trip
WALK_STEPS = 4  # finding one


class StepCounter(Protocol):
    steps: int


def within_budget(counter: StepCounter, searches: Iterable[Iterator[T | None]]) -> list[list[T]]:
    """What each search finds, other than None. They take turns, so that a cut is fair to all."""
    limit, found = counter.steps + MAX_STEPS, []
    unfinished = deque[tuple[Iterator[T | None], list[T]]]()
    for search in searches:
        found.append(results := list[T]())
        unfinished.append((search, results))
    while unfinished and counter.steps < limit:
        search, results = unfinished.popleft()
        for result in search:
            if result is not None:
                results.append(result)
            unfinished.append((search, results))
            break
    return found
