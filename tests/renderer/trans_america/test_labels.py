"""No name covers another name, a city or an ornament, or leaves the frame."""

from itertools import combinations
from random import Random

import numpy as np
import pytest

from tests.support.catalog import shipped
from tests.support.trans_america import grid, map_of
from trackside.renderer.canvas import between, box_around, holds, overlap
from trackside.renderer.trans_america import colours, pieces
from trackside.renderer.trans_america.base import base_of
from trackside.renderer.trans_america.label_candidates import CITY_RADIUS
from trackside.renderer.trans_america.label_places import Label
from trackside.renderer.trans_america.labels import LabelLayout, place_labels
from trackside.renderer.trans_america.layout import LABEL_SIZE, layout_of

MAPS = ("america", "europe", "north-america", "australia", "australia-alt")


def collisions(board, cities, labels, ornaments=()):
    layout = layout_of(board)
    boxes = {name: label.box for name, label in labels.items()}
    fixed = {city.at: box_around(layout.at[city.at], CITY_RADIUS, CITY_RADIUS) for city in cities}
    fixed |= dict(enumerate(ornaments))
    assert boxes.keys() == {city.name for city in cities}
    return [
        *((a, b) for a, b in combinations(boxes, 2) if overlap(boxes[a], boxes[b])),
        *((a, b) for a in boxes for b in fixed if overlap(boxes[a], fixed[b])),
        *(a for a, box in boxes.items() if overlap(box, layout.inside) < overlap(box, box)),
    ]


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("map_id", MAPS)
def test_at_every_table_size_with_and_without_track(map_id, large):
    board, chance = shipped().find(map_id).board, Random(1)
    ornaments, size = base_of(board).ornaments, layout_of(board).legible if large else LABEL_SIZE
    for cities in dict.fromkeys(board.cities_for(players) for players in range(2, 9)):
        lettering, moved = place_labels(board, cities, size), 0
        for share in (0, 0.1, 0.1, 0.2, 0.2, 0.3, 0.3, 0.5, 1):
            tracks = chance.sample(list(board.costs), round(share * len(board.costs)))
            labels = lettering.clear_of(set(tracks), set(tracks[:24]), ornaments)
            moved += labels != lettering.at_rest

            assert collisions(board, cities, labels, ornaments) == []
            assert all(label.text.split() == name.split() for name, label in labels.items())
        assert moved


@pytest.mark.parametrize("map_id", MAPS)
def test_a_names_ink_stays_within_its_box(map_id):
    """So boxes that keep apart mean pictures that do. Only a descender may hang out."""
    board = shipped().find(map_id).board
    for label in place_labels(board, board.cities_for(8)).at_rest.values():
        sprite = pieces.label(label.text, label.size, None)
        inked = np.array(colours.PALETTE.colours)[sprite.paint >> 8 & 255].max(axis=2) < 100
        rows, columns = np.nonzero(inked & (sprite.paint >> 16 > 0))
        x, y = between(label.box[:2], label.box[2:])
        xs, ys = x + sprite.left + columns, y + sprite.top + rows

        assert label.box[0] <= xs.min() < xs.max() <= label.box[2]
        assert label.box[1] <= ys.min() < ys.max() <= label.box[3] + 3


def test_a_name_moves_off_a_track():
    board = shipped().find("america").board
    lettering = place_labels(board, board.cities_for(6))
    track = min(lettering.at_rest["Dallas"].hides)

    assert track not in lettering.clear_of({track}, set(), ())["Dallas"].hides


def test_ports_are_named_on_the_sea_beside_them():
    board = shipped().find("america").board
    at, labels = layout_of(board).at, place_labels(board, board.cities_for(8)).at_rest

    assert labels["Los Angeles"].box[2] < at["J2"][0]
    assert labels["Charleston"].box[0] > at["K16"][0]
    assert labels["Washington"].box[0] > at["F16"][0]


def test_a_name_under_a_tag_pushes_its_neighbour_aside():
    def label(left, cost, hides=()):
        return Label("", 32, (left, 0, left + 90, 30), cost, frozenset(hides), in_doubt=False)

    track = ("A1", "A2")
    options = {"Ash": [label(0, 0, [track]), label(100, 5)], "Elm": [label(100, 0), label(200, 5)]}
    lettering = LabelLayout(options, {name: labels[0] for name, labels in options.items()})

    assert lettering.clear_of({track}, set(), ()) == lettering.at_rest
    assert lettering.clear_of({track}, {track}, ()) == {n: o[1] for n, o in options.items()}


def test_on_a_board_packed_with_long_names_they_are_cut_short_rather_than_collide():
    cities = [
        {"name": f"{at} Llanfairpwllgwyngyll", "color": ("red", "blue")[number % 2], "at": at}
        for number, at in enumerate(grid("ABCDE", 5))
    ]
    board = map_of({"id": "packed", "junctions": grid("ABCDE", 5), "cities": cities}).board
    labels = place_labels(board, board.cities).at_rest

    assert collisions(board, board.cities, labels) == []
    assert any(label.text.endswith("…") for label in labels.values())


@pytest.mark.parametrize("seed", range(30))
def test_free_and_freest_places_are_those_that_a_look_at_each_would_find(seed):
    chance, board = Random(seed), shipped().find("america").board
    city = chance.choice(board.cities)
    places = place_labels(board, board.cities).options[city.name]
    x, y = layout_of(board).at[city.at]

    def box_nearby(half):
        return box_around((x + chance.randint(-90, 90), y + chance.randint(-90, 90)), half, half)

    view, taken = box_nearby(chance.choice((20, 150))), [box_nearby(60) for _ in range(seed % 6)]
    trouble = {
        label: (not holds(view, label.box), sum(overlap(label.box, box) for box in taken))
        for label in places
    }
    least = min(trouble.values())

    assert [*places.free(view, taken)] == [each for each in places if trouble[each] == (False, 0)]
    assert [*places.freest(view, taken)] == [each for each in places if trouble[each] == least]
