"""Placing the cities' names, so that none covers another or a city, and few cover track."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import combinations
from math import inf

from trackside.engine.trans_america.model.board import Board, City
from trackside.engine.trans_america.model.lattice import Line
from trackside.renderer.canvas import Box, meeting, overlap
from trackside.renderer.trans_america.label_candidates import slot_of
from trackside.renderer.trans_america.label_places import Label, Places, Surroundings
from trackside.renderer.trans_america.layout import LABEL_SIZE, layout_of
from trackside.renderer.trans_america.viewport import Viewport

_PASSES = 4

# Added to the costs of `label_places`.
_ON_TRACK = 70
_PUSHING = 60
_UNDER_TAG = 200
_CROWDING = 2_000


@dataclass(frozen=True)
class LabelLayout:
    """The labels of one set of cities on one board: their usual places, and alternatives."""

    options: Mapping[str, Places]  # by city name, the cheapest first
    at_rest: Mapping[str, Label]
    largest: Mapping[str, Places] = field(default_factory=dict)  # however bad the place

    def clear_of(
        self, tracks: Set[Line], tagged: Set[Line], ornaments: Sequence[Box]
    ) -> dict[str, Label]:
        """The labels, with those that would hide track moved aside where there is room.

        `tagged` are the coloured tracks, whose tags would cover part of a name.
        """

        cost = partial(_cost, tracks, tagged)

        def places(name: str, under: float) -> Iterator[Label]:
            return _by_cost(self.options[name], cost, under)

        def moves(name: str, pushing: bool) -> Iterator[dict[str, Label]]:
            """Better places for a name, each with the place of a neighbour that must give way."""
            others = {each.box: other for other, each in chosen.items() if other != name}
            for option in places(name, cost(chosen[name])):
                if _clashes(option, ornaments):
                    continue
                blockers = [others[box] for box in meeting(option.box, others)]
                if not blockers:
                    yield {name: option}
                elif pushing and len(blockers) == 1:
                    (other,) = blockers
                    rest = [each.box for n, each in chosen.items() if n not in (name, other)]
                    budget = cost(chosen[name]) + cost(chosen[other]) - cost(option)
                    for aside in places(other, budget):
                        if not _clashes(aside, [option.box, *rest, *ornaments]):
                            yield {name: option, other: aside}

        chosen = dict(self.at_rest)
        for name in self.at_rest:
            if chosen[name].hides & tracks:
                chosen |= next(moves(name, pushing=bool(chosen[name].hides & tagged)), {})
        return chosen

    def shown(
        self,
        labels: Mapping[str, Label],
        viewport: Viewport,
        wanted: Sequence[str],
        tracks: Set[Line],
        reserved: Sequence[Box],
    ) -> dict[str, Label]:
        """The labels within the viewport and off the `reserved` boxes, the `wanted` ones legible.

        Any other name gives way, and is left out if it finds no room.
        """
        cost = partial(_cost, tracks, frozenset())
        fixed, chosen = list(reserved), dict(labels)

        def fits(label: Label, others: Iterable[Box]) -> bool:
            return viewport.holds(label.box) and not _clashes(label, others)

        def pushing(others: Sequence[Box], label: Label) -> float:
            return cost(label) + _PUSHING * _clashes(label, others)

        for name in wanted:
            if chosen[name].size < viewport.legible or not fits(chosen[name], fixed):
                others = [each.box for other, each in chosen.items() if other != name]
                freest = self.largest[name].freest(viewport.box, fixed)
                chosen[name] = next(_by_cost(freest, partial(pushing, others)))
            fixed.append(chosen[name].box)
        for name in [name for name in labels if name not in wanted]:
            if not fits(chosen[name], fixed):
                del chosen[name]
                taken = [*fixed, *(each.box for each in chosen.values())]
                free = self.options[name].free(viewport.box, taken)
                if label := next(_by_cost(free, cost), None):
                    chosen[name] = label
        return chosen


def _cost(tracks: Set[Line], tagged: Set[Line], label: Label) -> float:
    if not (hidden := label.hides & tracks):
        return label.cost
    return label.cost + _ON_TRACK * len(hidden) + _UNDER_TAG * len(hidden & tagged)


def _clashes(label: Label, boxes: Iterable[Box]) -> int:
    return len(meeting(label.box, boxes))


def _by_cost(
    options: Iterable[Label], cost: Callable[[Label], float], under: float = inf
) -> Iterator[Label]:
    """The labels in order of a cost that adds to their own. `options` come cheapest first."""
    waiting: list[tuple[float, int, Label]] = []
    for number, option in enumerate(options):
        if option.cost >= under:
            break
        while waiting and waiting[0][0] <= option.cost:
            yield heappop(waiting)[2]
        if (price := cost(option)) < under:
            heappush(waiting, (price, number, option))
    while waiting:
        yield heappop(waiting)[2]


def _crowded(others: Sequence[Box], label: Label) -> float:
    return label.cost + _CROWDING * _clashes(label, others)


def _clashing(labels: Mapping[str, Label]) -> tuple[str, ...]:
    """The first two names that cover one another, if any do."""
    pairs = combinations(labels, 2)
    return next(((a, b) for a, b in pairs if overlap(labels[a].box, labels[b].box)), ())


@lru_cache(maxsize=96)
def place_labels(board: Board, cities: tuple[City, ...], size: int = LABEL_SIZE) -> LabelLayout:
    """Places the names in type of this size, and smaller where they must be."""
    layout = layout_of(board)
    around = Surroundings(layout, cities, size)
    options = {city.name: around.places_of(city) for city in cities}
    decent = {name: places.decent() for name, places in options.items()}
    chosen: dict[str, Label] = {}
    # Those with the fewest good places choose first; later passes let each move out of the way.
    for name in sorted(options, key=lambda name: len(decent[name])) * _PASSES:
        others = [label.box for other, label in chosen.items() if other != name]
        chosen[name] = next(_by_cost(options[name], partial(_crowded, others)))
    # A map too crowded for that has names cut short, into slots that cannot meet.
    slots = {city.name: slot_of(layout, city) for city in cities}
    while clashing := _clashing(chosen):
        name = next(name for name in clashing if chosen[name].box != slots[name][1])
        chosen[name] = next(o for o in options[name] if o.box == slots[name][1])
    largest = {name: places.of_size(size) for name, places in options.items()}
    return LabelLayout(decent, {city.name: chosen[city.name] for city in cities}, largest)
