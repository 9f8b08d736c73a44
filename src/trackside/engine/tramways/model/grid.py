"""The square grid. A space is a column letter and a row number, as `D7`."""

from functools import lru_cache
from typing import Literal

Space = str
Heading = Literal["N", "E", "S", "W"]
Side = tuple[Space, Heading]

STEPS: dict[Heading, tuple[int, int]] = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
OPPOSITE: dict[Heading, Heading] = {"N": "S", "E": "W", "S": "N", "W": "E"}


def space_at(column: int, row: int) -> Space:
    return f"{chr(ord('A') + column)}{row + 1}"


@lru_cache(maxsize=4096)
def coordinates(space: Space) -> tuple[int, int]:
    """The column and the row, both from 0."""
    return ord(space[0]) - ord("A"), int(space[1:]) - 1


@lru_cache(maxsize=8192)
def step(space: Space, heading: Heading) -> Space:
    """The next space that way, on the board or not."""
    (column, row), (east, south) = coordinates(space), STEPS[heading]
    return space_at(column + east, row + south)


@lru_cache(maxsize=8192)
def heading_to(start: Space, end: Space) -> Heading | None:
    """The heading from a space to its neighbour, or None if the two share no side."""
    return next((heading for heading in STEPS if step(start, heading) == end), None)


def distance(one: Space, other: Space) -> int:
    (x, y), (other_x, other_y) = coordinates(one), coordinates(other)
    return abs(x - other_x) + abs(y - other_y)
