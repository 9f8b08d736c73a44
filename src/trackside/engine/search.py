"""Breadth-first search. networkx would do, but its import takes 20 MB in every process."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def reachable(
    start: Node, onward: Callable[[Node], Iterable[Node]], until: Node | None = None
) -> dict[Node, Node]:
    """Every node that can be reached, the nearest first, with the one before it on the way."""
    before, queue = {start: start}, [start]
    for node in queue:
        if until in before:
            break
        for other in onward(node):
            if other not in before:
                before[other] = node
                queue.append(other)
    return before


def shortest_path(start: Node, end: Node, onward: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """A way with the fewest steps, with both its ends; empty if there is none."""
    before, path = reachable(start, onward, end), [end]
    if end not in before:
        return []
    while path[-1] != start:
        path.append(before[path[-1]])
    return path[::-1]
