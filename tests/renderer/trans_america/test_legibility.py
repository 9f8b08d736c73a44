"""Every picture as a chat shows it: within 350 by 350 pixels, where type needs 9 of them."""

from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.support.catalog import shipped
from tests.support.trans_america import grid, map_of
from trackside.engine.game import play_text
from trackside.engine.trans_america.plans.orders import network_of
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import OPACITY_STEPS, PAPER, WHITE
from trackside.renderer.presenter import Picture
from trackside.renderer.trans_america import callouts, key, pieces, scoreboard
from trackside.renderer.trans_america.marks import junctions_of

MAPS = ("america", "europe", "north-america", "australia", "australia-alt")
EXAMPLE = Path(__file__).parents[3] / "docs" / "examples" / "two-isles.json"
NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal")


class Reader:
    """Notes the text and type size of the sprites that are stamped, and finds them in the PNG."""

    def __init__(self, monkeypatch):
        self._texts, self._stamped = {}, []
        for module, name, read in (
            (pieces, "label", lambda text, size, plate: (" ".join(text.split()), size)),
            (pieces, "junction", lambda name, built: (name, pieces.junction_type_size(name))),
            (pieces, "city", lambda colour, name: (name, pieces.junction_type_size(name))),
            (callouts, "badge", lambda _, number, size, shown: (f"#{number}{'*' * shown}", size)),
            (scoreboard, "_text", lambda text, size, *_: (text, size)),
            (key, "text_sprite", lambda _, text, size, *__: (text, size)),
        ):
            monkeypatch.setattr(module, name, partial(self._make, getattr(module, name), read))
        stamp = IndexedImage.stamp

        def noting(image, sprite, at):
            stamp(image, sprite, at)
            if sprite in self._texts:
                self._stamped.append((sprite, np.round(at) - image.origin))

        monkeypatch.setattr(IndexedImage, "stamp", noting)

    def _make(self, make, read, *arguments, **options):
        sprite = make(*arguments, **options)
        self._texts[sprite] = read(*arguments, **options)
        return sprite

    def read(self, draw, *arguments):
        """The texts that are whole in the picture, hardly covered, and large enough."""
        self._stamped.clear()
        pixels = np.asarray(Image.open(BytesIO(draw(*arguments).png)))
        (height, width), legible = pixels.shape, set()
        assert height <= width
        self.width = width
        for sprite, (x, y) in self._stamped:
            text, size = self._texts[sprite]
            if size * 350 / width < 9:
                continue
            paint = sprite.paint
            left, top = round(x) + sprite.left, round(y) + sprite.top
            rows, columns = np.nonzero(paint >> 16 == OPACITY_STEPS)
            ys, xs = rows + top, columns + left
            inside = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
            if inside.mean() > 0.98:
                palette = pieces.PALETTE.mixes[paint[rows, columns][inside]]
                if (pixels[ys[inside], xs[inside]] == palette).mean() > 0.85:
                    legible.add(text)
        return legible


@pytest.fixture
def reader(monkeypatch):
    return Reader(monkeypatch)


def round_of(game_map, players):
    """The match, the view of the mover at each turn of a round, and the position at its end."""
    match = game_map.match(players, {"vexation": players > 2}, NAMES[:players])
    rules, views = match.rules, []
    state, _ = rules.start(players)
    while True:
        views.append(rules.private_view(state, state.position.to_move))
        step = play_text(
            rules, state, views[-1].seat, rules.propose(views[-1], len(views) % 2).move
        )
        if ended := [event for event in step.events if event.kind == "round_ended"]:
            return match, views, ended[0].position
        state = step.state


def check_round(reader, game_map, players, share_of_cities):
    match, views, ended = round_of(game_map, players)
    presenter, setup = match.presenter, match.rules.setup
    cities = set(setup.cities)
    for view in (views[players - 1], views[players], views[len(views) * 2 // 3], views[-1]):
        hand, position = set(view.hand), view.position
        public = reader.read(presenter.picture, position)
        whole = reader.width
        last = {setup.name_of(at) for at in junctions_of(position.moves[-1])} & cities
        assert {*last, *NAMES[:players], "13", "Round", "1"} <= public
        assert len(public & cities) >= share_of_cities * len(cities)
        assert hand <= reader.read(presenter.private_picture, view)

        hand -= set(map(setup.name_of, network_of(setup, view)))
        step = match.draft(view, "?1")
        numbers = {f"#{n + 1}{'*' * (n == step.proposed)}" for n in range(len(step.proposals))}
        named = {name for name in cities for each in step.proposals if f" {name}" in each.label}
        for draft in (step, replace(step, whole_board=True)):
            assert {*hand, *numbers, *named} <= reader.read(presenter.private_picture, view, draft)
        assert reader.width == whole

        step = match.draft(view, "" if view.seat in position.hubs else step.move)
        keys = {choice.label.split()[1] for row in step.keypad for choice in row}
        assert keys
        assert {*hand, *keys} <= reader.read(presenter.private_picture, view, step)
        assert reader.width < whole
        step = replace(step, whole_board=True)
        assert {*hand, *keys} <= reader.read(presenter.private_picture, view, step)

    places = presenter.read_places(
        f"{' '.join(islice(setup.city_at, 3))} {setup.board.junctions[40]}"
    )
    for close_up in (False, True):
        assert {*places} <= reader.read(presenter.picture_of, views[-1].position, places, close_up)
    assert len(reader.read(presenter.picture, ended) & cities) >= share_of_cities * len(cities)


@pytest.mark.parametrize("players", [2, 8])
@pytest.mark.parametrize("map_id", MAPS)
def test_what_a_decision_needs_is_legible_early_and_late(reader, map_id, players):
    check_round(reader, shipped().find(map_id), players, 0.85 if players == 2 else 2 / 3)


def test_a_users_map_is_legible_too(reader):
    check_round(reader, shipped().read(EXAMPLE), 2, 0.85)


def test_a_map_that_is_tall_and_narrow_is_drawn_no_taller_than_wide(reader):
    rows = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    cities = [
        {
            "name": f"Town {row}",
            "color": ("red", "blue")[number % 2],
            "at": f"{row}{number % 4 + 1}",
        }
        for number, row in enumerate(rows[::3])
    ]
    check_round(
        reader, map_of({"id": "tall", "junctions": grid(rows, 4), "cities": cities}), 2, 0.85
    )


@pytest.mark.parametrize("map_id", MAPS)
def test_the_lobbys_map_has_nearly_every_name_legible(reader, map_id):
    game_map = shipped().find(map_id)
    alt = game_map.picture().alt
    cities = {city.name for city in game_map.board.cities if f"{city.name} {city.at}" in alt}

    assert len(reader.read(game_map.picture) & cities) >= 0.9 * len(cities) > 30


def test_the_key_is_legible(reader):
    assert {"Single line: 1", "Double line: 2", "Your city"} <= reader.read(key.key_picture)


def test_type_that_is_small_or_covered_is_not_read(reader):
    def draw():
        image = IndexedImage.blank((700, 400), PAPER, pieces.PALETTE)
        for text, size, x, y in (
            ("Small", 17, 90, 50),
            ("Under", 30, 90, 200),
            ("Over", 30, 99, 200),
        ):
            image.stamp(pieces.label(text, size, WHITE), (x, y))
        return Picture(image.png(), "")

    assert reader.read(draw) == {"Over"}


def test_every_sample_of_the_key_stands_out_from_the_paper():
    image = Image.open(BytesIO(key.key_picture().png)).convert("L")
    image.thumbnail((350, 350), Image.Resampling.LANCZOS)
    grey = np.asarray(image, dtype=int)

    for row in np.array_split(grey[:294], 7):
        for sample in row[:, :60], row[:, 175:235]:
            assert grey[0, 0] - sample.min() > 90
