"""The cities' names in one picture: in type that suits its size, and around its other marks."""

from collections.abc import Mapping, Sequence, Set

from trackside.engine.trans_america.model.lattice import Line
from trackside.engine.trans_america.model.setup import Setup
from trackside.renderer.canvas import Box, between
from trackside.renderer.palette import Colour
from trackside.renderer.trans_america import pieces
from trackside.renderer.trans_america.label_places import Label
from trackside.renderer.trans_america.labels import place_labels
from trackside.renderer.trans_america.layout import LABEL_SIZE, layout_of
from trackside.renderer.trans_america.marks import Marks
from trackside.renderer.trans_america.viewport import Viewport


class CityNames:
    def __init__(
        self, setup: Setup, viewport: Viewport, marks: Marks, ornaments: Sequence[Box]
    ) -> None:
        layout = layout_of(setup.board)
        self._viewport, self._ornaments = viewport, ornaments
        self._at = {name: layout.at[city.at] for name, city in setup.cities.items()}
        self.wanted = dict.fromkeys([*marks.hand, *map(setup.name_of, marks.named)])
        size = layout.legible if viewport.is_far else LABEL_SIZE
        self._labels = place_labels(setup.board, tuple(setup.cities.values()), size)

    def placed(self, tracks: Set[Line], tagged: Set[Line]) -> dict[str, Label]:
        """The labels of the cities in view, where they hide the least track."""
        labels = self._labels.clear_of(tracks, tagged, self._ornaments)
        return {
            name: label for name, label in labels.items() if self._viewport.shows(self._at[name])
        }

    def stamp(
        self,
        labels: Mapping[str, Label],
        tracks: Set[Line],
        plates: Mapping[str, Colour],
        reserved: Sequence[Box],
    ) -> None:
        wanted = [name for name in self.wanted if name in labels]
        shown = self._labels.shown(labels, self._viewport, wanted, tracks, reserved)
        for name, label in shown.items():
            if label.in_doubt:
                self._point(label.box, self._at[name])
            sprite = pieces.label(label.text, label.size, plates.get(name))
            self._viewport.stamp(sprite, between(label.box[:2], label.box[2:]))

    def _point(self, box: Box, city: tuple[int, int]) -> None:
        """Stamps a tail from a name to its city, as on a speech bubble."""
        x, y = city
        root = min(max(x, box[0] + 18), box[2] - 18) - x, (box[1] if box[1] > y else box[3]) - y
        self._viewport.stamp(pieces.tail((round(root[0]), round(root[1]))), city)
