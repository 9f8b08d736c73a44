"""Draws the board in one position, by stamping its pieces on a copy of the cached base."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field
from functools import lru_cache, partial

from trackside.engine.game import Seat
from trackside.engine.trans_america.model.lattice import Junction, Line
from trackside.engine.trans_america.model.moves import Move
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Position
from trackside.renderer.canvas import Box, Point, box_around, holds, meeting, overlap, polar
from trackside.renderer.indexed_image import IndexedImage, Sprite
from trackside.renderer.palette import GOLD, HINT
from trackside.renderer.players import Players
from trackside.renderer.trans_america import colours, pieces, scoreboard
from trackside.renderer.trans_america.base import base_of
from trackside.renderer.trans_america.callouts import Callouts
from trackside.renderer.trans_america.city_names import CityNames
from trackside.renderer.trans_america.label_candidates import CITY_RADIUS
from trackside.renderer.trans_america.layout import STEP, layout_of
from trackside.renderer.trans_america.marks import Marks, lines_of
from trackside.renderer.trans_america.viewport import Viewport

# The middles of the six triangles round a junction come first, as no line is drawn there.
_MARKER_ANGLES = (270, 330, 210, 30, 150, 90, 300, 240, 0, 180, 60, 120)
_TOKEN_RADIUS = 16
_TOKEN_REACH = 42
_PIECE_REACH = 40  # of a city or a track, beyond its junctions


@dataclass
class Painter:
    """Paints one picture."""

    setup: Setup
    cast: Players = ()
    marks: Marks = field(default_factory=Marks)

    def __post_init__(self) -> None:
        self._layout = layout_of(self.setup.board)
        self._base = base_of(self.setup.board)
        around = [self._layout.at[junction] for junction in self.marks.close_up]
        self._viewport = Viewport(self._layout, self._base.sheet, around, self.marks.zoomable)
        self._names = CityNames(self.setup, self._viewport, self.marks, self._base.ornaments)
        self._taken: list[Box] = []  # what later pieces should not hide

    def empty_board(self) -> IndexedImage:
        info = self.setup.board.info
        self._cities()
        self._names.stamp(self._names.placed(set(), set()), set(), {}, ())
        scoreboard.stamp_heading(self._viewport.image, self._layout, f"{info.name} · {info.seats}")
        return self._viewport.image

    def game(self, position: Position, scores: Position) -> IndexedImage:
        """Paints `position` over the scoreboard of `scores`. The two differ in a preview."""
        stamp, at, marks = self._viewport.stamp, self._layout.at, self.marks
        previewed = position.moves[-1] if marks.proposals else None
        for junction in self.setup.junctions_of(marks.hand):
            stamp(pieces.ring(HINT), at[junction])
        if marks.cursor:
            stamp(pieces.ring(GOLD), at[marks.cursor])
        self._tracks(position)
        in_use = {*position.rails.owners, *self._lacking(position), *marks.route}
        proposed = self._proposals(previewed)
        built = {end for line in position.rails.owners for end in line} | {*position.hubs.values()}
        for junction in built.union(*proposed) - self.setup.city_at.keys():
            if self._viewport.is_near(at[junction], CITY_RADIUS):
                stamp(pieces.junction(junction, built=junction in built), at[junction])
        for junction in marks.ringed:
            stamp(pieces.pointer(), at[junction])
        self._cities()

        holders = {
            name: self.cast[seat]
            for seat, shortfall in enumerate(position.shortfalls)
            for name in shortfall.hand
        }
        plates = {name: player.livery.colour for name, player in holders.items()}
        plates |= dict.fromkeys(marks.hand, HINT)
        plates |= dict.fromkeys(map(self.setup.name_of, marks.ringed), colours.POINTER)
        in_use |= proposed
        labels = self._names.placed(in_use, {*position.rails.coloured, *proposed})
        callouts = Callouts(self.setup, self._viewport, marks)
        callouts.add_tags()
        self._taken += (label.box for label in labels.values())
        self._taken += (box_around(self._layout.middle(line), 13, 13) for line in in_use)
        self._taken += callouts.boxes * 3
        self._owners_of(position.rails.coloured)
        # Hubs count for nothing in scoring, so a round's last picture drops them.
        pins = [] if holders else self._hubs(position)
        important = [*pins, *(labels[name].box for name in self._names.wanted if name in labels)]
        callouts.add_numbers(previewed, important)
        callouts.add_signs(important)
        latest = (line for move in position.moves[-1:] for line in lines_of(move))
        kept_clear = [box_around(self._layout.middle(line), 9, 9) for line in {*proposed, *latest}]
        self._names.stamp(labels, in_use, plates, [*callouts.boxes, *pins, *kept_clear])
        for name, player in holders.items():
            city = self.setup.cities[name].at
            angle = self._marker_angle(city, _TOKEN_REACH, _TOKEN_RADIUS)
            token = pieces.token(player.livery.colour, player.letter, _TOKEN_RADIUS)
            stamp(token, polar(_TOKEN_REACH, angle, at[city]))
        callouts.stamp()
        image = self._viewport.image
        if not (marks.close_up or marks.zoomable):
            scoreboard.stamp_scores(image, self._layout, self.setup, scores, self.cast)
        return image

    def _along(self, line: Line, sprite: Callable[[pieces.Way], Sprite]) -> None:
        start, way = self._layout.span(line)
        if self._viewport.is_near(start, STEP + _PIECE_REACH):
            self._viewport.stamp(sprite(way), start)

    def _tracks(self, position: Position) -> None:
        lit = 1 if self.marks.drafting or position.shortfalls else len(self.cast)
        recent = list(enumerate(position.moves))[-lit:]
        for turn, move in () if self.marks.proposals else recent:
            colour = self.cast[position.seat_of(turn)].livery.colour
            for line in lines_of(move):
                self._along(line, partial(pieces.glow, colour=colour))
        for line, owner in position.rails.owners.items():
            paint = None if owner is None else self.cast[owner].livery.colour
            self._along(line, partial(pieces.track, colour=paint))
        for line in self.marks.route:
            self._along(line, partial(pieces.hint, large=self._viewport.is_far))

    def _lacking(self, position: Position) -> Set[Line]:
        lacked_by = defaultdict(list)
        for player, shortfall in zip(self.cast, position.shortfalls, strict=False):
            for line in shortfall.lines:
                lacked_by[line].append(player.livery.colour)
        for line, shared in lacked_by.items():
            for lane, colour in enumerate(shared):
                self._along(
                    line, partial(pieces.lacking, colour=colour, lane=lane, lanes=len(shared))
                )
        return lacked_by.keys()

    def _proposals(self, previewed: Move | None) -> set[Line]:
        lines = set()
        for move in sorted(self.marks.proposals, key=lambda move: move == previewed):
            look = partial(
                pieces.proposed, previewed=move == previewed, large=self._viewport.is_far
            )
            for line in lines_of(move):
                self._along(line, look)
                lines.add(line)
        return lines

    def _cities(self) -> None:
        for city in self.setup.cities.values():
            at = self._layout.at[city.at]
            if self._viewport.is_near(at, _PIECE_REACH):
                self._viewport.stamp(pieces.city(city.colour, city.at), at)
            self._taken.append(box_around(at, CITY_RADIUS - 8, CITY_RADIUS - 8))

    def _owners_of(self, coloured: Mapping[Line, Seat]) -> None:
        for line, seat in coloured.items():
            player, middle = self.cast[seat], self._layout.middle(line)
            self._viewport.stamp(pieces.owner(player.livery.colour, player.letter), middle)
            self._taken.append(box_around(middle, 15, 15))

    def _hubs(self, position: Position) -> list[Box]:
        """Stamps the pins, and returns the boxes of their letters."""
        size = self._layout.legible if self._viewport.is_far else pieces.PIN_TYPE_SIZE
        (reach, radius), boxes = pieces.pin_extent(size), []
        for seat, hub in position.hubs.items():
            player, at = self.cast[seat], self._layout.at[hub]
            if not self._viewport.is_near(at, reach + radius):
                continue
            angle = self._marker_angle(hub, reach, radius)
            self._viewport.stamp(pieces.pin(player.livery.colour, player.letter, angle, size), at)
            boxes.append(box_around(polar(reach, angle, at), radius * 0.6, radius * 0.6))
        return boxes

    def _marker_angle(self, junction: Junction, reach: int, radius: int) -> int:
        """Returns the angle from a junction at which a marker hides least, and reserves it."""
        at = self._layout.at[junction]
        near = meeting(box_around(at, reach + radius, reach + radius), self._taken)
        way = _least_hiding(at, reach, radius, self._viewport.box, tuple(sorted(near)))
        # Hiding another marker is worse than hiding a name.
        self._taken += [box_around(polar(reach, way, at), radius, radius)] * 3
        return way


@lru_cache(maxsize=256)  # little changes around a hub
def _least_hiding(at: Point, reach: int, radius: int, view: Box, near: tuple[Box, ...]) -> int:
    """The angle at which a marker hides the least of these boxes, and is most in view."""
    costs: dict[int, float] = {}
    for rank, way in enumerate(_MARKER_ANGLES):
        head = box_around(polar(reach, way, at), radius, radius)
        hidden = sum(overlap(head, box) for box in meeting(head, near))
        costs[way] = hidden - overlap(head, view) + 12 * rank
        if not hidden and holds(view, head):  # no later one can be better
            break
    return min(costs, key=costs.__getitem__)
