"""Placing the cities' names, so that none covers another or a city, and few cover track."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache

from trackside.engine.trans_america.board import Board, City
from trackside.engine.trans_america.lattice import Line
from trackside.renderer.fonts import drawable, font
from trackside.renderer.pen import Box, box_around, overlap
from trackside.renderer.trans_america.layout import ROW, Layout, layout_of

CITY_RADIUS = 29
JUNCTION_RADIUS = 18
LABEL_PADDING = 7
_SIZES = (32, 28, 24, 20, 16)
_PASSES = 4

# What a place costs a name.
_ON_SINGLE_LINE = 2
_ON_DOUBLE_LINE = 7
_BESIDE_OTHER_CITY = 22
_SIZE_SMALLER = 30
_ON_TRACK = 45
_ON_JUNCTION = 400
_CLASH = 10_000


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    size: int
    box: Box
    cost: float
    hides: frozenset[Line]


@dataclass(frozen=True)
class Lettering:
    """The names of one set of cities on one board."""

    options: Mapping[str, Sequence[Label]]  # by city name, the cheapest first
    at_rest: Mapping[str, Label]

    def clear_of(self, tracks: Set[Line], ornaments: Sequence[Box]) -> dict[str, Label]:
        """The labels, with those that would hide track moved aside where there is room."""
        chosen = dict(self.at_rest)
        for name, label in self.at_rest.items():
            if hidden := len(label.hides & tracks):
                others = [*ornaments, *(each.box for each in chosen.values() if each is not label)]
                rated = [
                    (_ON_TRACK * len(o.hides & tracks) + o.cost, o) for o in self.options[name]
                ]
                to_beat = label.cost + _ON_TRACK * hidden
                better = sorted((pair for pair in rated if pair[0] < to_beat), key=lambda p: p[0])
                chosen[name] = next((o for _, o in better if not _clashes(o, others)), label)
        return chosen


def _clashes(label: Label, boxes: Iterable[Box]) -> int:
    return sum(overlap(label.box, box) > 0 for box in boxes)


@lru_cache(maxsize=24)
def lettering_of(board: Board, cities: tuple[City, ...]) -> Lettering:
    options = {city.name: _rated_options(layout_of(board), city, cities) for city in cities}
    chosen: dict[str, Label] = {}
    # Those with the fewest good places choose first; later passes let each move out of the way.
    order = sorted(options, key=lambda name: sum(o.cost < _ON_JUNCTION for o in options[name]))
    for name in order * _PASSES:
        others = [label.box for other, label in chosen.items() if other != name]
        rated = ((o.cost + _CLASH * _clashes(o, others), o) for o in options[name])
        chosen[name] = min(rated, key=lambda pair: pair[0])[1]
    alternatives = {
        name: [o for o in labels if o.cost < _ON_JUNCTION and o.size >= _SIZES[1]]
        for name, labels in options.items()
    }
    return Lettering(alternatives, {city.name: chosen[city.name] for city in cities})


def _rated_options(layout: Layout, city: City, cities: tuple[City, ...]) -> list[Label]:
    """Every place for the name, with what it costs before other labels are considered."""
    board, reach = layout.board, box_around(layout.at[city.at], 420, 2 * ROW)
    near = [j for j, at in layout.at.items() if overlap(box_around(at, 1, 1), reach)]
    towns = {other.at for other in cities}
    obstacles: list[tuple[Box, float]] = []
    for junction in near:
        at, radius = layout.at[junction], CITY_RADIUS if junction in towns else JUNCTION_RADIUS
        price = _CLASH if junction in towns else _ON_JUNCTION
        obstacles.append((box_around(at, radius, radius), price))
        if junction in towns and junction != city.at:
            obstacles.append((box_around(at, radius + 4, radius + 12), _BESIDE_OTHER_CITY))
    lines = {line: None for junction in near for _, line, _ in board.exits[junction]}
    middles = {line: box_around(layout.middle(line), 9, 9) for line in lines}

    text, labels = drawable(city.name) or city.at, []
    for cost, size, box in _places(text, *layout.at[city.at]):
        hides = frozenset(line for line, middle in middles.items() if overlap(box, middle))
        cost += sum(_ON_DOUBLE_LINE if line in board.doubles else _ON_SINGLE_LINE for line in hides)
        cost += sum(price for obstacle, price in obstacles if overlap(box, obstacle))
        cost += _CLASH * (overlap(box, layout.inside) < overlap(box, box))
        labels.append(Label(text, size, box, cost, hides))
    return sorted(labels, key=lambda label: label.cost)


def _places(text: str, x: int, y: int) -> Iterator[tuple[float, int, Box]]:
    for shrunk, size in enumerate(_SIZES):
        half_width = round(font(size).getlength(text) / 2) + LABEL_PADDING
        half_height = size // 2 + 1
        beside, beyond = CITY_RADIUS + 3 + half_width, CITY_RADIUS + half_height
        slide = half_width - 4
        centres = [(0.0, (x + beside, y)), (0.0, (x - beside, y))]
        for share in (0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1, -1):
            for bias, way in ((1, 1), (2, -1)):
                centres.append(
                    (bias + 16 * abs(share), (x + round(share * slide), y + way * beyond))
                )
        for cost, centre in centres:
            yield cost + _SIZE_SMALLER * shrunk, size, box_around(centre, half_width, half_height)
