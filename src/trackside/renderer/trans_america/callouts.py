"""Marks that are sized to be read in a chat: numbers, junctions' names, and signs at the edge."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from math import atan2, ceil, degrees, dist

import numpy as np

from trackside.engine.trans_america.model.moves import Move, PlaceHub
from trackside.engine.trans_america.model.setup import Setup
from trackside.renderer.canvas import Box, Canvas, Point, between, box_around, holds, meeting, polar
from trackside.renderer.fonts import drawable
from trackside.renderer.indexed_image import Sprite
from trackside.renderer.palette import GOLD, HINT, INK, WHITE, Colour
from trackside.renderer.sprites import badge
from trackside.renderer.trans_america import pieces
from trackside.renderer.trans_america.colours import CITIES, PALETTE
from trackside.renderer.trans_america.label_candidates import CITY_RADIUS, half_extent
from trackside.renderer.trans_america.layout import STEP, layout_of
from trackside.renderer.trans_america.marks import Marks, junctions_of, lines_of
from trackside.renderer.trans_america.tones import toned
from trackside.renderer.trans_america.viewport import Viewport

_MIN_SIZE = 24
_SIZE_STEP = 4  # few sizes keep the sprites cached
_MIN_NUMBER_SIZE = 34
_BESIDE_TRACK = 30
_ANGLE_STEP = 15
_SIGN_STEP = 30  # between the places that are tried along an edge


class Callouts:
    """Places the callouts of one picture clear of each other, and then stamps them on top."""

    def __init__(self, setup: Setup, viewport: Viewport, marks: Marks) -> None:
        self._setup, self._viewport, self._marks = setup, viewport, marks
        self._layout = layout_of(setup.board)
        self._size = max(_MIN_SIZE, ceil(viewport.legible / _SIZE_STEP) * _SIZE_STEP)
        self._stamps: list[tuple[Sprite, Point]] = []
        self.boxes: list[Box] = []

    def stamp(self) -> None:
        for sprite, at in self._stamps:
            self._viewport.stamp(sprite, at)

    def add_tags(self) -> None:
        """Writes the names of the junctions that matter over them, so that nothing hides them."""
        marks, cities = self._marks, self._setup.city_at
        for name in dict.fromkeys([*marks.tagged, *(at for at in marks.named if at not in cities)]):
            if self._viewport.shows(at := self._layout.at[name]):
                plate = CITIES[cities[name].colour] if name in cities else WHITE
                size = self._size
                while name in marks.tagged and 2 * half_extent(name, size)[0] > STEP:
                    size -= 2  # on the widest maps, neighbours' tags would cover each other
                sprite = pieces.label(name, size, GOLD if name == marks.cursor else plate)
                if name in cities and self._viewport.legible <= pieces.junction_type_size(name):
                    sprite = pieces.city(cities[name].colour, name)
                self._stamps.append((sprite, at))
                self.boxes.append(box_around(at, *half_extent(name, size)))

    def add_numbers(self, previewed: Move | None, important: Sequence[Box]) -> None:
        """Numbers each proposal beside a track that is its alone, and any that lies apart."""
        layout, proposals = self._layout, self._marks.proposals
        avoid = self._to_avoid(important) if proposals else ()
        uses = Counter(line for move in proposals for line in lines_of(move))
        for number, move in enumerate(proposals, 1):
            add = partial(self._add_number, number, move == previewed, avoid)
            if isinstance(move, PlaceHub):
                add(layout.at[move.at], CITY_RADIUS + 6, (270,))
                continue
            lines = sorted(lines_of(move), key=lambda line: -uses[line])
            for line in lines if len({*junctions_of(move)}) == 4 else lines[-1:]:
                along = _direction(*(layout.at[end] for end in line))
                add(layout.middle(line), _BESIDE_TRACK, (along - 90, along + 90))

    def add_signs(self, important: Sequence[Box]) -> None:
        """Names the places that matter and lie outside a close-up, each at the edge toward it."""
        setup, own = self._setup, self._setup.junctions_of(self._marks.hand)
        places = {place: self._layout.at[place] for place in self._marks.named}
        outside = {place: at for place, at in places.items() if not self._viewport.shows(at)}
        avoid = self._to_avoid(important) if outside else ()
        for place, at in outside.items():
            text = drawable(setup.name_of(place)) or place
            self._add_sign(text, at, HINT if place in own else WHITE, avoid)

    def _to_avoid(self, important: Sequence[Box]) -> list[Box]:
        """What a callout should not hide. The more a box matters, the more often it is listed."""
        at, marks = self._layout.at, self._marks
        cities = [at[city] for city in self._setup.city_at if self._viewport.shows(at[city])]
        moves: list[Point] = [at[end] for move in marks.proposals for end in junctions_of(move)]
        moves += (self._layout.middle(line) for move in marks.proposals for line in lines_of(move))
        points = [*cities, *[*moves, *(at[each] for each in marks.tagged)] * 2]
        return [*[*important] * 3, *(box_around(point, 34, 34) for point in points)]

    def _add_number(
        self,
        number: int,
        previewed: bool,
        avoid: Sequence[Box],
        at: Point,
        gap: int,
        sides: tuple[float, ...],
    ) -> None:
        """Puts a number beside `at`: at one of the angles of `sides`, if there is room."""
        size = max(_MIN_NUMBER_SIZE, round(self._size * 1.3))
        radius = size * 0.8
        reach = round(gap + radius)
        angle = _angle_for_number(at, reach, radius, sides, self._viewport.box, self._taken(avoid))
        centre = polar(reach, angle, at)
        self._stamps.insert(0, (_arrow(angle + 180, reach - 10, round(radius * 0.7), HINT), centre))
        self._stamps.append((badge(PALETTE, number, size, previewed), centre))
        self.boxes.append(box_around(centre, radius, radius))

    def _add_sign(self, text: str, toward: Point, plate: Colour, avoid: Sequence[Box]) -> None:
        size = self._size
        across, down = half_extent(text, size)
        room = size * 1.2
        spot = _spot_for_sign(toward, across, down, room, self._viewport.box, self._taken(avoid))
        angle = round(_direction(spot, toward) / _ANGLE_STEP) * _ANGLE_STEP
        x, y = polar(across + down, angle)
        root = spot[0] + max(-across, min(across, x)), spot[1] + max(-down, min(down, y))
        root = between(spot, root, 1 - 4 / dist(spot, root))
        self._stamps.append((_arrow(angle, round(room), round(size * 0.6), plate), root))
        self._stamps.append((pieces.label(text, size, plate), spot))
        self.boxes.append(box_around(spot, across + room / 2, down + room / 2))

    def _taken(self, avoid: Sequence[Box]) -> tuple[Box, ...]:
        return *avoid, *self.boxes * 4


# The previews of a turn's proposals differ in little, and so place their callouts alike.
@lru_cache(maxsize=128)
def _angle_for_number(
    at: Point, reach: int, radius: float, sides: Sequence[float], view: Box, taken: Sequence[Box]
) -> int:
    """The angle from `at` at which a number is in view, hides the least and is near a side."""
    spots = {angle: polar(reach, angle, at) for angle in range(0, 360, _ANGLE_STEP)}
    hidden = _hidden(list(spots.values()), radius, radius, taken)

    def cost(angle: int) -> tuple[bool, float]:
        outside = not holds(view, box_around(spots[angle], radius, radius))
        turned = min(_turn(angle, side) for side in sides)
        return outside, hidden[spots[angle]] + turned * radius / 3

    return min(spots, key=cost)


@lru_cache(maxsize=128)
def _spot_for_sign(
    toward: Point, across: float, down: float, room: float, view: Box, taken: Sequence[Box]
) -> Point:
    """The place along the view's edge at which a sign hides the least and lies toward a point."""
    middle = between(view[:2], view[2:])
    direction, spots = _direction(middle, toward), [*_along_edges(view, across + room, down + room)]
    hidden = _hidden(spots, across + room / 2, down + room / 2, taken)
    return min(spots, key=lambda at: hidden[at] + _turn(_direction(middle, at), direction))


def _hidden(
    spots: Sequence[Point], across: float, down: float, taken: Sequence[Box]
) -> dict[Point, float]:
    """For each spot, the area of these boxes that a callout there hides."""
    xs, ys = zip(*spots, strict=True)
    around = min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down
    boxes = np.array(meeting(around, taken), np.float32).reshape(-1, 4)
    (lefts, tops, rights, bottoms), (x, y) = boxes.T, np.array([xs, ys], np.float32)[..., None]
    widths = np.minimum(x + across, rights) - np.maximum(x - across, lefts)
    heights = np.minimum(y + down, bottoms) - np.maximum(y - down, tops)
    areas = np.vecdot(np.maximum(widths, 0), np.maximum(heights, 0))
    return dict(zip(spots, areas.tolist(), strict=True))


def _direction(start: Point, end: Point) -> float:
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))


def _turn(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)


def _along_edges(box: Box, across: float, down: float) -> Iterator[Point]:
    left, top, right, bottom = box[0] + across, box[1] + down, box[2] - across, box[3] - down
    for x in range(round(left), round(right), _SIGN_STEP):
        yield from ((x, top), (x, bottom))
    for y in range(round(top), round(bottom), _SIGN_STEP):
        yield from ((left, y), (right, y))


@lru_cache(maxsize=256)
def _arrow(angle: int, length: int, half_width: int, colour: Colour) -> Sprite:
    """A triangle that points away from the origin."""
    canvas = Canvas(box_around((0, 0), length + 4, length + 4), scale=2)
    corners = [polar(length, angle), polar(half_width, angle + 90), polar(half_width, angle - 90)]
    canvas.polygon(corners, INK if colour == WHITE else WHITE, margin=2.5)
    canvas.polygon(corners, colour)
    return toned(canvas, INK, WHITE, colour)
