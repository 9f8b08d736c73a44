"""Placing the cities' names, so that none covers another or a city, and few cover track."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import dist

from trackside.engine.trans_america.board import Board, City
from trackside.engine.trans_america.lattice import Line
from trackside.renderer.fonts import drawable, font, shortened
from trackside.renderer.pen import Box, between, box_around, overlap
from trackside.renderer.trans_america.layout import LABEL_SIZE, ROW, STEP, Layout, layout_of

CITY_RADIUS = 29
JUNCTION_RADIUS = 18
_PADDING = 7
_SIZES = (LABEL_SIZE, 28, 24, 20, 16)
_SLIDES = (0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1, -1)
_PASSES = 4

# What a place costs a name.
_ON_SINGLE_LINE = 2
_TWO_LINES = 3
_ON_DOUBLE_LINE = 7
_BESIDE_OTHER_CITY = 22
_SIZE_SMALLER = 30
_ON_TRACK = 85
_NEARER_OTHER_CITY = 100
_CUT_SHORT = 390
_ON_JUNCTION = 400
_CROWDING = 2_000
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


def _cheapest(options: Sequence[Label], others: Sequence[Box]) -> Label:
    """`options` come cheapest first, so the search can stop early."""
    best, least = options[0], float("inf")
    for option in options:
        if option.cost >= least:
            break
        if (cost := option.cost + _CROWDING * _clashes(option, others)) < least:
            best, least = option, cost
    return best


def _clashing(labels: Mapping[str, Label]) -> tuple[str, ...]:
    """The first two names that cover one another, if any do."""
    pairs = combinations(labels, 2)
    return next(((a, b) for a, b in pairs if overlap(labels[a].box, labels[b].box)), ())


def _slot(layout: Layout, city: City) -> tuple[str, Box]:
    """The name cut to fit just under its city, clear of every other city and slot."""
    size, (x, y) = _SIZES[-1], layout.at[city.at]
    text = shortened(_text_of(city), size, STEP - 2 * _PADDING - 2)
    half_width, half_height = half_extent(text, size)
    return text, box_around((x, y + CITY_RADIUS + half_height), half_width, half_height)


def _text_of(city: City) -> str:
    return drawable(city.name) or city.at


@lru_cache(maxsize=24)
def lettering_of(board: Board, cities: tuple[City, ...]) -> Lettering:
    layout = layout_of(board)
    options = {city.name: _rated_options(layout, city, cities) for city in cities}
    chosen: dict[str, Label] = {}
    # Those with the fewest good places choose first; later passes let each move out of the way.
    order = sorted(options, key=lambda name: sum(o.cost < _ON_JUNCTION for o in options[name]))
    for name in order * _PASSES:
        others = [label.box for other, label in chosen.items() if other != name]
        chosen[name] = _cheapest(options[name], others)
    # A map too crowded for that has names cut short, into slots that cannot meet.
    slots = {city.name: _slot(layout, city) for city in cities}
    while clashing := _clashing(chosen):
        name = next(name for name in clashing if chosen[name].box != slots[name][1])
        chosen[name] = next(o for o in options[name] if o.box == slots[name][1])
    alternatives = {
        name: [o for o in labels if o.cost < _ON_JUNCTION and o.size >= _SIZES[2]]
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

    home = layout.at[city.at]
    neighbours = [layout.at[junction] for junction in near if junction in towns]
    short, slot = _slot(layout, city)
    labels = []
    for cost, text, size, box in (
        *_places(_text_of(city), *home),
        (_CUT_SHORT, short, _SIZES[-1], slot),
    ):
        centre = between(box[:2], box[2:])
        cost += _NEARER_OTHER_CITY * any(dist(centre, at) < dist(centre, home) for at in neighbours)
        hides = frozenset(line for line, middle in middles.items() if overlap(box, middle))
        cost += sum(_ON_DOUBLE_LINE if line in board.doubles else _ON_SINGLE_LINE for line in hides)
        cost += sum(price for obstacle, price in obstacles if overlap(box, obstacle))
        cost += _CLASH * (overlap(box, layout.inside) < overlap(box, box))
        labels.append(Label(text, size, box, cost, hides))
    return sorted(labels, key=lambda label: label.cost)


def half_extent(text: str, size: int) -> tuple[int, int]:
    """Half the width and half the height of a label, which may have two lines."""
    rows = text.splitlines()
    return round(max(map(font(size).getlength, rows)) / 2) + _PADDING, len(rows) * size // 2 + 1


def _places(name: str, x: int, y: int) -> Iterator[tuple[float, str, int, Box]]:
    for shrunk, size in enumerate(_SIZES):
        for text in dict.fromkeys((name, in_two_lines(name))):
            half_width, half_height = half_extent(text, size)
            beside, beyond = CITY_RADIUS + 3 + half_width, CITY_RADIUS + half_height
            places = [(0.0, (x + beside, y)), (0.0, (x - beside, y))]
            for share in _SLIDES if text == name else (0,):
                slid = x + round(share * (half_width - 4))
                places += [(1 + 16 * abs(share), (slid, y + beyond))]
                places += [(2 + 16 * abs(share), (slid, y - beyond))]
            for cost, centre in places:
                cost += _SIZE_SMALLER * shrunk + _TWO_LINES * (text != name)
                yield cost, text, size, box_around(centre, half_width, half_height)


def in_two_lines(text: str) -> str:
    """Broken at the space nearest its middle, if it has one."""
    spaces = [at for at, character in enumerate(text) if character == " "]
    middle = min(spaces, key=lambda at: abs(2 * at + 1 - len(text)), default=None)
    return text if middle is None else f"{text[:middle]}\n{text[middle + 1 :]}"
