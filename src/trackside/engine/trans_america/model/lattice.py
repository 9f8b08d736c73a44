"""The triangular lattice: junction names, their places and their neighbours.

A junction is a row letter and a column number. Rows B, D, F... sit half a step to the east.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import atan2, degrees, sqrt

Junction = str
Line = tuple[Junction, Junction]  # made by `line`, so that it is the same from either end

ROW_HEIGHT = sqrt(3) / 2
# Each direction as (rows down, half steps east).
DIRECTIONS = {"↖": (-1, -1), "↗": (-1, 1), "⬅": (0, -2), "➡": (0, 2), "↙": (1, -1), "↘": (1, 1)}
_BEARINGS = [
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
    "north",
    "north-east",
]
_MAX_CHAIN_LENGTH = 10


def line(one: Junction, other: Junction) -> Line:
    return (one, other) if one < other else (other, one)


def row_and_column(junction: Junction) -> tuple[int, int]:
    """The row from 0 and the column from 1. Sorting by it gives board order."""
    return ord(junction[0]) - ord("A"), int(junction[1:])


@lru_cache(maxsize=1024)
def place(junction: Junction) -> tuple[float, float]:
    """A junction's distance east and south of A1, in lengths of a line."""
    row, column = row_and_column(junction)
    return column - 1 + row % 2 / 2, row * ROW_HEIGHT


def bearing(start: Junction, end: Junction) -> str:
    """The direction from one junction to another, as the nearest of eight points of the compass."""
    (x, y), (to_x, to_y) = place(start), place(end)
    return _BEARINGS[round(degrees(atan2(to_y - y, to_x - x)) / 45) % len(_BEARINGS)]


def lines_apart(start: Junction, end: Junction) -> int:
    """The fewest lines between two junctions, heedless of coasts, double lines and track."""
    rows = abs(row_and_column(start)[0] - row_and_column(end)[0])
    return max(rows, round(abs(place(start)[0] - place(end)[0]) + rows / 2))


def around(junction: Junction) -> Iterator[tuple[str, Junction]]:
    """Each direction with the junction that lies that way, on the board or not, in board order."""
    row, column = row_and_column(junction)
    for arrow, (down, east) in DIRECTIONS.items():
        yield arrow, f"{chr(ord('A') + row + down)}{(2 * column + row % 2 + east) // 2}"


def chains(lines: Iterable[Line]) -> Iterator[list[Junction]]:
    """Short walks that between them pass along each of the lines once."""
    exits: dict[Junction, list[Junction]] = {}
    for one, other in sorted(lines):
        exits.setdefault(one, []).append(other)
        exits.setdefault(other, []).append(one)
    while starts := [at for at in exits if exits[at]]:
        chain = [min(starts, key=lambda at: (len(exits[at]) % 2 == 0, len(exits[at])))]
        while exits[chain[-1]] and len(chain) < _MAX_CHAIN_LENGTH:
            chain.append(exits[chain[-1]].pop(0))
            exits[chain[-1]].remove(chain[-2])
        yield chain
