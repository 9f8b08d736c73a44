"""Draws the board in one position, by stamping its pieces on a copy of the cached base."""

from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from trackside.engine.game import Seat
from trackside.engine.trans_america.model.board import City
from trackside.engine.trans_america.model.lattice import Junction, Line
from trackside.engine.trans_america.model.moves import LayTracks
from trackside.engine.trans_america.model.setup import Setup
from trackside.engine.trans_america.model.state import Hand, Position
from trackside.renderer.canvas import Box, between, box_around, overlap, polar
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import GOLD, HINT, Colour
from trackside.renderer.players import Players
from trackside.renderer.trans_america import pieces, scoreboard
from trackside.renderer.trans_america.base import base_of
from trackside.renderer.trans_america.label_places import CITY_RADIUS
from trackside.renderer.trans_america.labels import place_labels
from trackside.renderer.trans_america.layout import STEP, layout_of

# The middles of the six triangles round a junction come first, as no line is drawn there.
_MARKER_ANGLES = (270, 330, 210, 30, 150, 90, 300, 240, 0, 180, 60, 120)
_TOKEN_RADIUS = 16
_TOKEN_REACH = 42


@dataclass(frozen=True, slots=True)
class Marks:
    """The marks that only one player's picture shows."""

    hand: Hand = ()
    route: tuple[Line, ...] = ()
    cursor: Junction | None = None
    drafting: bool = False  # only the last move is lit, as in a preview or a GIF


@dataclass
class Painter:
    """Paints one picture."""

    setup: Setup
    cast: Players = ()
    marks: Marks = field(default_factory=Marks)

    def __post_init__(self) -> None:
        self._layout = layout_of(self.setup.board)
        self._base = base_of(self.setup.board)
        self._image = self._base.sheet.copy()
        self._taken: list[Box] = []  # what later pieces should not hide

    def empty_board(self) -> IndexedImage:
        info = self.setup.board.info
        self._cities({}, set(), set())
        scoreboard.stamp_heading(self._image, self._layout, f"{info.name} · {info.seats}")
        return self._image

    def game(self, position: Position, scores: Position) -> IndexedImage:
        """Paints `position` over the scoreboard of `scores`. The two differ in a preview."""
        image, at, marks = self._image, self._layout.at, self.marks
        for junction in self.setup.junctions_of(marks.hand):
            image.stamp(pieces.ring(HINT), at[junction])
        if marks.cursor:
            image.stamp(pieces.ring(GOLD), at[marks.cursor])
        self._tracks(position)
        lacking = self._lacking(position)
        built = {end for line in position.rails.owners for end in line} | {*position.hubs.values()}
        for junction in built - self.setup.city_at.keys():
            image.stamp(pieces.junction(junction, built=True), at[junction])

        holders = {
            name: self.cast[seat]
            for seat, shortfall in enumerate(position.shortfalls)
            for name in shortfall.hand
        }
        plates = {name: player.livery.colour for name, player in holders.items()}
        plates |= dict.fromkeys(marks.hand, HINT)
        in_use = {*position.rails.owners, *lacking, *marks.route}
        self._cities(plates, in_use, position.rails.coloured.keys())
        self._owners_of(position.rails.coloured)
        for name, player in holders.items():
            city = self.setup.cities[name].at
            spot = polar(
                _TOKEN_REACH, self._marker_angle(city, _TOKEN_REACH, _TOKEN_RADIUS), at[city]
            )
            image.stamp(pieces.token(player.livery.colour, player.letter, _TOKEN_RADIUS), spot)
        if not holders:  # hubs count for nothing in scoring, so a round's last picture drops them
            for seat, hub in position.hubs.items():
                player, angle = (
                    self.cast[seat],
                    self._marker_angle(hub, pieces.PIN_REACH, pieces.PIN_RADIUS),
                )
                image.stamp(pieces.pin(player.livery.colour, player.letter, angle), at[hub])
        scoreboard.stamp_scores(image, self._layout, self.setup, scores, self.cast)
        return image

    def _tracks(self, position: Position) -> None:
        image, span = self._image, self._layout.span
        lit = 1 if self.marks.drafting or position.shortfalls else len(self.cast)
        for turn, move in list(enumerate(position.moves))[-lit:]:
            colour = self.cast[position.seat_of(turn)].livery.colour
            for track in move.tracks if isinstance(move, LayTracks) else ():
                start, way = span(track.line)
                image.stamp(pieces.glow(way, colour), start)
        for line, owner in position.rails.owners.items():
            start, way = span(line)
            paint = None if owner is None else self.cast[owner].livery.colour
            image.stamp(pieces.track(way, paint), start)
        for line in self.marks.route:
            start, way = span(line)
            image.stamp(pieces.hint(way), start)

    def _lacking(self, position: Position) -> Set[Line]:
        lacked_by = defaultdict(list)
        for player, shortfall in zip(self.cast, position.shortfalls, strict=False):
            for line in shortfall.lines:
                lacked_by[line].append(player.livery.colour)
        for line, player_colours in lacked_by.items():
            start, way = self._layout.span(line)
            for lane, colour in enumerate(player_colours):
                self._image.stamp(pieces.lacking(way, colour, lane, len(player_colours)), start)
        return lacked_by.keys()

    def _cities(self, plates: Mapping[str, Colour], in_use: Set[Line], tagged: Set[Line]) -> None:
        cities, at = tuple(self.setup.cities.values()), self._layout.at
        for city in cities:
            self._image.stamp(pieces.city(city.colour, city.at), at[city.at])
            self._taken.append(box_around(at[city.at], CITY_RADIUS - 8, CITY_RADIUS - 8))
        labels = place_labels(self.setup.board, cities).clear_of(
            in_use, tagged, self._base.ornaments
        )
        for name, label in labels.items():
            if label.in_doubt:
                self._point(label.box, self.setup.cities[name])
            sprite = pieces.label(label.text, label.size, plates.get(name))
            self._image.stamp(sprite, between(label.box[:2], label.box[2:]))
            self._taken.append(label.box)
        self._taken += (box_around(self._layout.middle(line), 13, 13) for line in in_use)

    def _point(self, box: Box, city: City) -> None:
        """Stamps a tail from a name to its city, as on a speech bubble."""
        x, y = self._layout.at[city.at]
        root = min(max(x, box[0] + 18), box[2] - 18) - x, (box[1] if box[1] > y else box[3]) - y
        self._image.stamp(pieces.tail((round(root[0]), round(root[1]))), (x, y))

    def _owners_of(self, coloured: Mapping[Line, Seat]) -> None:
        for line, seat in coloured.items():
            player, middle = self.cast[seat], self._layout.middle(line)
            self._image.stamp(pieces.owner(player.livery.colour, player.letter), middle)
            self._taken.append(box_around(middle, 15, 15))

    def _marker_angle(self, junction: Junction, reach: int, radius: int) -> int:
        """Returns the angle from a junction at which a marker hides least, and reserves it."""
        at = self._layout.at[junction]
        surroundings = box_around(at, STEP, STEP)
        near = [box for box in self._taken if overlap(box, surroundings)]
        heads = {way: box_around(polar(reach, way, at), radius, radius) for way in _MARKER_ANGLES}

        def hidden(way: int) -> float:
            covered = sum(overlap(heads[way], box) for box in near)
            return (
                covered - overlap(heads[way], self._layout.inside) + 12 * _MARKER_ANGLES.index(way)
            )

        way = min(heads, key=hidden)
        self._taken += [heads[way]] * 3  # hiding another marker is worse than hiding a name
        return way
