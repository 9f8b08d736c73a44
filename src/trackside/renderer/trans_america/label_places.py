"""A city's candidate labels, each with a cost for what it obscures."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trackside.engine.trans_america.model.board import City
from trackside.engine.trans_america.model.lattice import Line
from trackside.renderer.canvas import Box, Point, meeting
from trackside.renderer.trans_america.label_candidates import (
    CITY_RADIUS,
    CUT_SHORT,
    SIZES,
    Boxes,
    candidates_for,
)
from trackside.renderer.trans_america.layout import LABEL_SIZE, ROW, Layout

Points = Sequence[Point] | NDArray[np.int_]
_ROW = np.dtype([("wording", "u1"), ("box", "i4", 4), ("cost", "f4"), ("in_doubt", "?")])

JUNCTION_RADIUS = 18

# Added to the costs of `label_candidates`.
_ON_SINGLE_LINE = 2
_ON_DOUBLE_LINE = 7
_BESIDE_OTHER_CITY = 22
_ALONG_A_LINE = 60
_NEARER_OTHER_CITY = 100
_ON_JUNCTION = 400
_LARGE_ON_JUNCTION = 9  # where names are large, a chat shows the junctions' own as specks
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
        return bool(_is_decent(self.cost, self.size))


def _is_decent(cost: ArrayLike, size: ArrayLike) -> NDArray[np.bool_]:
    return np.less(cost, CUT_SHORT) & np.greater(size, SIZES[-1])


@dataclass(frozen=True)
class Places(Sequence[Label]):
    """A name's places, the cheapest first. A label is made when it is needed, as most never are."""

    wordings: Sequence[tuple[str, int]]  # each a text and its size
    lines: Sequence[Line]  # those nearby
    rows: NDArray[np.void]  # of `_ROW`
    hidden: NDArray[np.uint8]  # for each row, a bit for each of the lines
    _made: dict[int, Label] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Label]:
        return self._labels(range(len(self.rows)))

    def __getitem__(self, place: Any) -> Any:
        return [*self][place]

    def free(self, view: Box, taken: Sequence[Box]) -> Iterator[Label]:
        """Those within the view that meet none of these boxes."""
        if not self:
            return iter(())
        outside, covered = self._obscured(view, taken)
        return self._labels(np.flatnonzero(~outside & (covered == 0)).tolist())

    def freest(self, view: Box, taken: Sequence[Box]) -> Iterator[Label]:
        """Those that these boxes cover least: of the ones within the view, if any are."""
        outside, covered = self._obscured(view, taken)
        covered[outside > outside.min()] = np.inf
        return self._labels(np.flatnonzero(covered == covered.min()).tolist())

    def _obscured(self, view: Box, taken: Sequence[Box]) -> tuple[NDArray[np.bool_], NDArray[Any]]:
        """For each place, whether it leaves the view, and the area of it that these boxes cover."""
        lefts, tops, rights, bottoms = own = np.ascontiguousarray(self.rows["box"].T, np.float64)
        outside = (lefts < view[0]) | (tops < view[1]) | (rights > view[2]) | (bottoms > view[3])
        whole = lefts.min(), tops.min(), rights.max(), bottoms.max()
        near = np.array(meeting(whole, taken)).reshape(-1, 4, 1)
        sides = np.minimum(own[2:], near[:, 2:]) - np.maximum(own[:2], near[:, :2])
        return outside, np.maximum(sides, 0).prod(axis=1).sum(axis=0)

    def _labels(self, numbers: Iterable[int]) -> Iterator[Label]:
        return (self._made.get(n) or self._make(n) for n in numbers)

    def _make(self, number: int) -> Label:
        wording, box, cost, in_doubt = self.rows[number].item()
        hides = _shared(
            frozenset(compress(self.lines, np.unpackbits(self.hidden[number]).tolist()))
        )
        text, size = self.wordings[wording]
        label = Label(text, size, tuple(box.tolist()), cost, hides, in_doubt)
        return self._made.setdefault(number, label)

    def decent(self) -> "Places":
        return self._only(_is_decent(self.rows["cost"], self._sizes()))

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
        wordings, worded, boxes, costs = candidates_for(self._layout, city, self._largest)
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
