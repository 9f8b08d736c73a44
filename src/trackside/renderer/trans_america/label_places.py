"""The candidate positions for one city's label, each with a cost for what it obscures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from trackside.engine.trans_america.model.board import City
from trackside.engine.trans_america.model.lattice import Line
from trackside.renderer.canvas import Box, Point, box_around
from trackside.renderer.fonts import drawable, shortened, text_width
from trackside.renderer.trans_america.layout import LABEL_SIZE, ROW, STEP, Layout

Boxes = NDArray[np.float32]
Points = Sequence[Point] | NDArray[np.int_]
_ROW = np.dtype([("wording", "u1"), ("box", "i4", 4), ("cost", "f4"), ("in_doubt", "?")])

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


@dataclass(frozen=True)
class Places:
    """A name's places, the cheapest first. A label is made when it is needed, as most never are."""

    wordings: Sequence[tuple[str, int]]  # each a text and its size
    lines: Sequence[Line]  # those nearby
    rows: NDArray[np.void]  # of `_ROW`
    hidden: NDArray[np.uint8]  # for each row, a bit for each of the lines
    _made: dict[int, Label] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Label]:
        return (self._made.get(n) or self._make(n) for n in range(len(self.rows)))

    def _make(self, number: int) -> Label:
        wording, box, cost, in_doubt = self.rows[number].item()
        hides = _shared(
            frozenset(compress(self.lines, np.unpackbits(self.hidden[number]).tolist()))
        )
        text, size = self.wordings[wording]
        label = Label(text, size, tuple(box.tolist()), cost, hides, in_doubt)
        return self._made.setdefault(number, label)

    def decent(self) -> "Places":
        """Those of which `Label.decent` holds."""
        return self._only((self.rows["cost"] < _CUT_SHORT) & (self._sizes() > _SIZES[-1]))

    def of_size(self, size: int) -> "Places":
        return self._only(self._sizes() == size)

    def _sizes(self) -> NDArray[np.int_]:
        return np.array([size for _, size in self.wordings]).take(self.rows["wording"])

    def _only(self, kept: NDArray[np.bool_]) -> "Places":
        return Places(self.wordings, self.lines, self.rows[kept], self.hidden[kept])


@lru_cache(maxsize=4096)
def _shared(lines: frozenset[Line]) -> frozenset[Line]:
    """An equal set that labels can share, as a board keeps thousands of them."""
    return lines


class Surroundings:
    """All that the names on a board could hide, with what each costs them."""

    def __init__(self, layout: Layout, cities: tuple[City, ...], largest: int) -> None:
        self._layout, self._largest = layout, largest
        board, homes = layout.board, {city.at for city in cities}
        self._cities = np.array([layout.at[city.at] for city in cities])
        self._plain = _boxes([at for j, at in layout.at.items() if j not in homes], JUNCTION_RADIUS)
        self._lines = [*board.costs]
        self._middles = _boxes([*map(layout.middle, self._lines)], 9)
        self._line_prices = np.array(
            [_ON_DOUBLE_LINE if line in board.doubles else _ON_SINGLE_LINE for line in self._lines]
        )

    def places_of(self, city: City) -> Places:
        home = self._layout.at[city.at]
        wordings, worded, boxes, costs = _candidates(self._layout, city, self._largest)
        whole = np.array([[*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0)]])
        near = np.flatnonzero(_meeting(whole, self._middles))
        hidden = _meeting(boxes, self._middles[near])
        plain = self._plain[_meeting(whole, self._plain)[0]]
        others = self._cities[(self._cities != home).any(axis=1)]

        def on_cities(at: Points, across: int, down: int) -> NDArray[np.int_]:
            around = _boxes(at, across, down)
            met: NDArray[np.int_] = _meeting(boxes, around[_meeting(whole, around)[0]]).sum(axis=1)
            return met

        centres = (boxes[:, :2] + boxes[:, 2:]) / 2
        across, down = abs(centres - home).T
        beside = down == 0
        (xs, ys), (x, y) = self._cities.T, centres.T[:, :, None]
        nearest = ((x - xs) ** 2 + (y - ys) ** 2).min(axis=1)
        inside = self._layout.inside
        outside = ((boxes[:, :2] < inside[:2]) | (boxes[:, 2:] > inside[2:])).any(axis=1)
        on_junction = _ON_JUNCTION if self._largest == LABEL_SIZE else _LARGE_ON_JUNCTION
        rows = np.empty(len(boxes), _ROW)
        rows["wording"], rows["box"] = worded, boxes
        rows["cost"] = (
            costs
            + _NEARER_OTHER_CITY * (~beside & (nearest < across**2 + down**2))
            + hidden @ self._line_prices[near]
            + on_junction * _meeting(boxes, plain).sum(axis=1)
            + _BESIDE_OTHER_CITY * on_cities(others, CITY_RADIUS + 4, CITY_RADIUS + 12)
            + _CLASH * (outside + on_cities(self._cities, CITY_RADIUS, CITY_RADIUS))
            + _ALONG_A_LINE * (beside & hidden.any(axis=1))
        )
        far = (across > 0.3 * (boxes[:, 2] - boxes[:, 0])) | (down > ROW + CITY_RADIUS)
        crowded = on_cities(others, CITY_RADIUS + 4, CITY_RADIUS + 14) > 0
        rows["in_doubt"] = ~beside & (far | crowded)
        order, lines = rows["cost"].argsort(kind="stable"), [self._lines[n] for n in near.tolist()]
        return Places(wordings, lines, rows[order], np.packbits(hidden[order], axis=1))


def _boxes(centres: Points, across: int, down: int | None = None) -> Boxes:
    half, at = (across, down or across), np.reshape(centres, (-1, 2))
    return np.concatenate([at - half, at + half], axis=1, dtype=np.float32)


def _meeting(boxes: Boxes, others: Boxes) -> NDArray[np.bool_]:
    """For each box, which of the others it overlaps."""
    left, top, right, bottom = boxes.T[:, :, None]
    lefts, tops, rights, bottoms = others.T
    meets: NDArray[np.bool_] = (left < rights) & (lefts < right) & (top < bottoms) & (tops < bottom)
    return meets


def half_extent(text: str, size: int) -> tuple[int, int]:
    """Half the width and half the height of a label, which may have two lines."""
    rows = text.splitlines()
    width = max(text_width(row, size) for row in rows)
    return round(width / 2) + _PADDING, len(rows) * size // 2 + 1


def _candidates(
    layout: Layout, city: City, largest: int
) -> tuple[list[tuple[str, int]], NDArray[np.intp], Boxes, NDArray[np.float64]]:
    """A name's wordings, and for each place its wording's number, its box and its plain cost."""
    name, (short, slot) = _text_of(city), slot_of(layout, city)
    texts = [*dict.fromkeys((name, in_two_lines(name)))]
    kinds, pattern = _pattern(largest, len(texts))
    wordings = [(texts[wrapped], size) for wrapped, size in kinds]
    numbers, costs, side, share, inset, way, away = pattern
    worded = numbers.astype(np.intp)
    width, height = np.array([half_extent(*each) for each in wordings])[worded].T
    x, y = layout.at[city.at]
    xs = x + side * (CITY_RADIUS + 3 + width) + (share * (width - inset)).round()
    ys = y + way * (CITY_RADIUS + height + away)
    boxes = np.array([xs - width, ys - height, xs + width, ys + height]).T
    return (
        [*wordings, (short, _SIZES[-1])],
        np.append(worded, len(wordings)),
        np.concatenate([boxes, [slot]], dtype=np.float32),
        np.append(costs, _CUT_SHORT),
    )


@lru_cache(maxsize=32)
def _pattern(largest: int, texts: int) -> tuple[list[tuple[int, int]], NDArray[np.float64]]:
    """Each wording, as whether it is wrapped and its size, and the terms of `_candidates`."""
    prices = {size: _SIZE_SMALLER * shrunk for shrunk, size in enumerate(_SIZES)}
    if largest > LABEL_SIZE:
        prices = {size: price + _NOT_LARGE + _SIZE_SMALLER for size, price in prices.items()}
        prices |= {(largest + LABEL_SIZE) // 2: _NOT_LARGE, largest: 0}
    kinds, rows = [(wrapped, size) for size in prices for wrapped in range(texts)], []
    for number, (wrapped, size) in enumerate(kinds):
        places: list[tuple[float, ...]] = [(0, side, 0, 0, 0, 0) for side in (1, -1)]
        for share in _SLIDES if not wrapped or size > LABEL_SIZE else (0,):
            places += [(n + 16 * abs(share), 0, share, 4, way, 0) for n, way in ((1, 1), (2, -1))]
        for share in (0, 0.6, -0.6) if size == largest else ():
            places += [(_A_ROW_AWAY, 0, share, 0, way, ROW) for way in (1, -1)]
        price = prices[size] + _TWO_LINES * wrapped
        rows += [(number, price + cost, *where) for cost, *where in places]
    return kinds, np.array(rows).T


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
