"""A turn's picture: the kept base, with this position's pieces stamped on a copy."""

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
from trackside.renderer.palette import Colour
from trackside.renderer.players import Players
from trackside.renderer.trans_america import colours, pieces, scoreboard
from trackside.renderer.trans_america.base import base_of
from trackside.renderer.trans_america.label_places import CITY_RADIUS
from trackside.renderer.trans_america.labels import lettering_of
from trackside.renderer.trans_america.layout import STEP, layout_of

# The middles of the six triangles round a junction come first, as no line is drawn there.
_LEANINGS = (270, 330, 210, 30, 150, 90, 300, 240, 0, 180, 60, 120)
_TOKEN_RADIUS = 16
_TOKEN_REACH = 42


@dataclass(frozen=True, slots=True)
class Marks:
    """What only one player's picture shows."""

    hand: Hand = ()
    route: tuple[Line, ...] = ()
    cursor: Junction | None = None
    drafting: bool = False  # only the last move is lit, as in a preview or a film


@dataclass
class Painter:
    """Paints one picture."""

    setup: Setup
    cast: Players = ()
    marks: Marks = field(default_factory=Marks)

    def __post_init__(self) -> None:
        self._layout = layout_of(self.setup.board)
        self._base = base_of(self.setup.board)
        self._sheet = self._base.sheet.copy()
        self._taken: list[Box] = []  # what later pieces should not hide

    def empty_board(self) -> IndexedImage:
        info = self.setup.board.info
        self._cities({}, set(), set())
        scoreboard.stamp_heading(self._sheet, self._layout, f"{info.name} · {info.seats}")
        return self._sheet

    def game(self, position: Position, scores: Position) -> IndexedImage:
        """`scores` differs from `position` in a preview, where the turn has not passed yet."""
        sheet, at, marks = self._sheet, self._layout.at, self.marks
        for junction in self.setup.junctions_of(marks.hand):
            sheet.stamp(pieces.ring(colours.HINT), at[junction])
        if marks.cursor:
            sheet.stamp(pieces.ring(colours.GOLD), at[marks.cursor])
        self._tracks(position)
        lacking = self._lacking(position)
        built = {end for line in position.rails.owners for end in line} | {*position.hubs.values()}
        for junction in built - self.setup.city_at.keys():
            sheet.stamp(pieces.junction(junction, built=True), at[junction])

        holders = {
            name: self.cast[seat]
            for seat, shortfall in enumerate(position.shortfalls)
            for name in shortfall.hand
        }
        plates = {name: player.livery.colour for name, player in holders.items()}
        plates |= dict.fromkeys(marks.hand, colours.HINT)
        in_use = {*position.rails.owners, *lacking, *marks.route}
        self._cities(plates, in_use, position.rails.coloured.keys())
        self._owners_of(position.rails.coloured)
        for name, player in holders.items():
            city = self.setup.cities[name].at
            spot = polar(_TOKEN_REACH, self._lean(city, _TOKEN_REACH, _TOKEN_RADIUS), at[city])
            sheet.stamp(pieces.token(player.livery.colour, player.letter, _TOKEN_RADIUS), spot)
        if not holders:  # hubs count for nothing in scoring, so a round's last picture drops them
            for seat, hub in position.hubs.items():
                player, lean = self.cast[seat], self._lean(hub, pieces.PIN_REACH, pieces.PIN_RADIUS)
                sheet.stamp(pieces.pin(player.livery.colour, player.letter, lean), at[hub])
        scoreboard.stamp_scores(sheet, self._layout, self.setup, scores, self.cast)
        return sheet

    def _tracks(self, position: Position) -> None:
        sheet, span = self._sheet, self._layout.span
        lit = 1 if self.marks.drafting or position.shortfalls else len(self.cast)
        for turn, move in list(enumerate(position.moves))[-lit:]:
            colour = self.cast[position.seat_of(turn)].livery.colour
            for track in move.tracks if isinstance(move, LayTracks) else ():
                start, way = span(track.line)
                sheet.stamp(pieces.glow(way, colour), start)
        for line, owner in position.rails.owners.items():
            start, way = span(line)
            livery = None if owner is None else self.cast[owner].livery.colour
            sheet.stamp(pieces.track(way, livery), start)
        for line in self.marks.route:
            start, way = span(line)
            sheet.stamp(pieces.hint(way), start)

    def _lacking(self, position: Position) -> Set[Line]:
        lacked_by = defaultdict(list)
        for player, shortfall in zip(self.cast, position.shortfalls, strict=False):
            for line in shortfall.lines:
                lacked_by[line].append(player.livery.colour)
        for line, liveries in lacked_by.items():
            start, way = self._layout.span(line)
            for lane, colour in enumerate(liveries):
                self._sheet.stamp(pieces.lacking(way, colour, lane, len(liveries)), start)
        return lacked_by.keys()

    def _cities(self, plates: Mapping[str, Colour], in_use: Set[Line], tagged: Set[Line]) -> None:
        cities, at = tuple(self.setup.cities.values()), self._layout.at
        for city in cities:
            self._sheet.stamp(pieces.city(city.colour, city.at), at[city.at])
            self._taken.append(box_around(at[city.at], CITY_RADIUS - 8, CITY_RADIUS - 8))
        labels = lettering_of(self.setup.board, cities).clear_of(
            in_use, tagged, self._base.ornaments
        )
        for name, label in labels.items():
            if label.in_doubt:
                self._point(label.box, self.setup.cities[name])
            sprite = pieces.label(label.text, label.size, plates.get(name))
            self._sheet.stamp(sprite, between(label.box[:2], label.box[2:]))
            self._taken.append(label.box)
        self._taken += (box_around(self._layout.middle(line), 13, 13) for line in in_use)

    def _point(self, box: Box, city: City) -> None:
        """A tail from a name to its city, as on a speech bubble."""
        x, y = self._layout.at[city.at]
        root = min(max(x, box[0] + 18), box[2] - 18) - x, (box[1] if box[1] > y else box[3]) - y
        self._sheet.stamp(pieces.tail((round(root[0]), round(root[1]))), (x, y))

    def _owners_of(self, coloured: Mapping[Line, Seat]) -> None:
        for line, seat in coloured.items():
            player, middle = self.cast[seat], self._layout.middle(line)
            self._sheet.stamp(pieces.owner(player.livery.colour, player.letter), middle)
            self._taken.append(box_around(middle, 15, 15))

    def _lean(self, junction: Junction, reach: int, radius: int) -> int:
        """The direction from a junction in which a marker hides least. It then counts as taken."""
        at = self._layout.at[junction]
        surroundings = box_around(at, STEP, STEP)
        near = [box for box in self._taken if overlap(box, surroundings)]
        heads = {way: box_around(polar(reach, way, at), radius, radius) for way in _LEANINGS}

        def hidden(way: int) -> float:
            covered = sum(overlap(heads[way], box) for box in near)
            return covered - overlap(heads[way], self._layout.inside) + 12 * _LEANINGS.index(way)

        way = min(heads, key=hidden)
        self._taken += [heads[way]] * 3  # hiding another marker is worse than hiding a name
        return way
