"""The candidate positions for one city's label, each with a cost for what it obscures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import compress
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from trackside.engine.trans_america.model.board import City
from trackside.engine.trans_america.model.lattice import Line
from trackside.renderer.canvas import Box, box_around, overlap
from trackside.renderer.fonts import drawable, shortened, text_width
from trackside.renderer.trans_america.layout import LABEL_SIZE, ROW, STEP, Layout

T = TypeVar("T")

CITY_RADIUS = 29
JUNCTION_RADIUS = 18
_PADDING = 7
_SIZES = (LABEL_SIZE, 28, 24, 20, 16)
_SLIDES = (0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1, -1)

# What a place costs a name.
_ON_SINGLE_LINE = 2
_TWO_LINES = 3
_ON_DOUBLE_LINE = 7
_BESIDE_OTHER_CITY = 22
_SIZE_SMALLER = 30
_ALONG_A_LINE = 60
_NEARER_OTHER_CITY = 100
_CUT_SHORT = 390
_ON_JUNCTION = 400
_LARGE_ON_JUNCTION = 9  # where names are large, a chat shows the junctions' own as specks
_NOT_LARGE = 130
_A_ROW_AWAY = 2_500  # for a name that must be large, and is hemmed in
_CLASH = 10_000


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    size: int
    box: Box
    cost: float
    hides: frozenset[Line]
    in_doubt: bool  # it could be taken for another city's, so it should point at its own

    @property
    def decent(self) -> bool:
        """Whether the label is whole, legible, and clear of the junctions."""
        return self.cost < _CUT_SHORT and self.size > _SIZES[-1]


def rated_places(
    layout: Layout, city: City, cities: tuple[City, ...], largest: int = LABEL_SIZE
) -> list[Label]:
    """Every place for the name, with what it costs before other labels are considered."""
    board, reach = layout.board, box_around(layout.at[city.at], 13 * largest, 2 * ROW + 3 * largest)
    on_junction = _ON_JUNCTION if largest == LABEL_SIZE else _LARGE_ON_JUNCTION
    near = [j for j, at in layout.at.items() if overlap(box_around(at, 1, 1), reach)]
    city_junctions = {other.at for other in cities}
    obstacles: list[tuple[Box, float]] = []
    for junction in near:
        at, radius = (
            layout.at[junction],
            CITY_RADIUS if junction in city_junctions else JUNCTION_RADIUS,
        )
        price = _CLASH if junction in city_junctions else on_junction
        obstacles.append((box_around(at, radius, radius), price))
        if junction in city_junctions and junction != city.at:
            obstacles.append((box_around(at, radius + 4, radius + 12), _BESIDE_OTHER_CITY))
    lines = {line: None for junction in near for _, line, _ in board.exits[junction]}
    middles = {line: box_around(layout.middle(line), 9, 9) for line in lines}

    home = layout.at[city.at]
    neighbours = [layout.at[junction] for junction in near if junction in city_junctions]
    near_other_cities = [
        box_around(at, CITY_RADIUS + 4, CITY_RADIUS + 14) for at in neighbours if at != home
    ]
    short, slot = slot_of(layout, city)
    places = [*_places(_text_of(city), *home, largest), (_CUT_SHORT, short, _SIZES[-1], slot)]
    boxes = np.array([box for *_, box in places], dtype=float)
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    across, down = abs(centres - home).T
    beside = down == 0
    nearest = ((centres[:, None] - neighbours) ** 2).sum(axis=2).min(axis=1)
    hidden = _meeting(boxes, [*middles.values()])
    left, top, right, bottom = layout.inside
    outside = (boxes[:, :2] < (left, top)).any(axis=1) | (boxes[:, 2:] > (right, bottom)).any(
        axis=1
    )
    costs = (
        np.array([cost for cost, *_ in places])
        + _NEARER_OTHER_CITY * (~beside & (nearest < across**2 + down**2))
        + hidden @ [_ON_DOUBLE_LINE if line in board.doubles else _ON_SINGLE_LINE for line in lines]
        + _meeting(boxes, [box for box, _ in obstacles]) @ [price for _, price in obstacles]
        + _CLASH * outside
        + _ALONG_A_LINE * (beside & hidden.any(axis=1))
    )
    far = (across > 0.3 * (boxes[:, 2] - boxes[:, 0])) | (down > ROW + CITY_RADIUS)
    in_doubt = ~beside & (far | _meeting(boxes, near_other_cities).any(axis=1))
    hides = cache(lambda row: _shared(frozenset(compress(lines, row))))
    rated = zip(places, costs.tolist(), hidden, in_doubt.tolist(), strict=True)
    labels = (
        Label(text, size, box, _shared(cost), hides(row.tobytes()), doubt)
        for (_, text, size, box), cost, row, doubt in rated
    )
    return sorted(labels, key=lambda label: label.cost)


@lru_cache(maxsize=8192, typed=True)
def _shared(value: T) -> T:
    """An equal value that labels can share, as a board keeps thousands of them."""
    return value


def _meeting(boxes: NDArray[np.float64], others: Sequence[Box]) -> NDArray[np.bool_]:
    """For each box, which of the others it overlaps."""
    left, top, right, bottom = boxes.T[:, :, None]
    lefts, tops, rights, bottoms = np.array(others, dtype=float).reshape(-1, 4).T
    meets: NDArray[np.bool_] = (left < rights) & (lefts < right) & (top < bottoms) & (tops < bottom)
    return meets


def half_extent(text: str, size: int) -> tuple[int, int]:
    """Half the width and half the height of a label, which may have two lines."""
    rows = text.splitlines()
    width = max(text_width(row, size) for row in rows)
    return round(width / 2) + _PADDING, len(rows) * size // 2 + 1


def _places(name: str, x: int, y: int, largest: int) -> Iterator[tuple[float, str, int, Box]]:
    prices = {size: _SIZE_SMALLER * shrunk for shrunk, size in enumerate(_SIZES)}
    if largest > LABEL_SIZE:
        prices = {size: price + _NOT_LARGE + _SIZE_SMALLER for size, price in prices.items()}
        prices |= {(largest + LABEL_SIZE) // 2: _NOT_LARGE, largest: 0}
    for size, price in prices.items():
        for text in dict.fromkeys((name, in_two_lines(name))):
            half_width, half_height = half_extent(text, size)
            beside, beyond = CITY_RADIUS + 3 + half_width, CITY_RADIUS + half_height
            places = [(0.0, (x + beside, y)), (0.0, (x - beside, y))]
            for share in _SLIDES if text == name or size > LABEL_SIZE else (0,):
                slid = x + round(share * (half_width - 4))
                places += [(1 + 16 * abs(share), (slid, y + beyond))]
                places += [(2 + 16 * abs(share), (slid, y - beyond))]
            for share in (0, 0.6, -0.6) if size == largest else ():
                slid = x + round(share * half_width)
                places += [(_A_ROW_AWAY, (slid, y + way * (beyond + ROW))) for way in (1, -1)]
            for cost, centre in places:
                cost += price + _TWO_LINES * (text != name)
                left, top, right, bottom = map(_shared, box_around(centre, half_width, half_height))
                yield cost, text, size, (left, top, right, bottom)


def in_two_lines(text: str) -> str:
    """Breaks a text at the space nearest its middle, if it has one."""
    spaces = [at for at, character in enumerate(text) if character == " "]
    middle = min(spaces, key=lambda at: abs(2 * at + 1 - len(text)), default=None)
    return text if middle is None else f"{text[:middle]}\n{text[middle + 1 :]}"


def slot_of(layout: Layout, city: City) -> tuple[str, Box]:
    """Returns a name cut to fit just under its city, and that box, which meets no other's."""
    size, (x, y) = _SIZES[-1], layout.at[city.at]
    text = shortened(_text_of(city), size, STEP - 2 * _PADDING - 2)
    half_width, half_height = half_extent(text, size)
    return text, box_around((x, y + CITY_RADIUS + half_height), half_width, half_height)


def _text_of(city: City) -> str:
    return drawable(city.name) or city.at
