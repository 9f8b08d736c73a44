"""The review's chart, on courses of play that strain it."""

from io import BytesIO
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

from trackside.renderer.chart import Flag, Moment, _spread, progress_chart
from trackside.renderer.players import players_of
from trackside.renderer.presenter import MAX_ALT_TEXT_LENGTH


def pixels(picture):
    return np.asarray(Image.open(BytesIO(picture.png)).convert("RGB")).astype(int)


@pytest.mark.parametrize(
    "moments",
    [
        [Moment(0, 1, (13,) * 8)],
        [Moment(move, 1, (-5,) * 8) for move in range(20)],
        [Moment(n, n // 3, tuple(n * seat - 300 for seat in range(8))) for n in range(200)],
    ],
    ids=["no move", "all level", "far apart"],
)
def test_eight_players_can_all_be_seen_and_are_all_described(moments):
    cast = players_of(tuple(f"{seat}{'W' * 40}" for seat in range(8)))
    picture = progress_chart(moments, cast, "points")
    key = pixels(picture)[:, 890:]

    assert len(picture.alt) <= MAX_ALT_TEXT_LENGTH
    for player in cast:
        assert (np.abs(key - player.livery.colour).max(axis=2) < 12).sum() > 900
        assert f"{player.name} ({player.livery.name.lower()}, {player.letter})" in picture.alt


def test_a_higher_score_lies_higher_and_a_flag_lies_at_its_move():
    moments = [Moment(move, 1, (move, -move)) for move in range(11)]
    cast = players_of(("ann", "bob"))
    plain = pixels(progress_chart(moments, cast, "HP"))
    flagged = pixels(progress_chart(moments, cast, "HP", [Flag(5, 0, "1")]))
    red, blue = (
        np.nonzero(np.abs(plain[:, 473] - player.livery.colour).max(axis=1) < 12)[0].mean()
        for player in cast
    )
    rows, columns = np.nonzero(np.abs(flagged - plain).max(axis=2) > 100)

    assert red < 400 < 600 < blue
    assert abs(columns.mean() - 473) < 5  # half-way along the plot
    assert abs(rows.max() - red) < 20


@pytest.mark.parametrize("wanted", [[0, 0, 0], [100, 100, 100], [10, 50, 52], [0, 50, 100]])
def test_labels_are_kept_apart_and_within_bounds(wanted):
    places = list(_spread(wanted, 20, 0, 100))
    assert all(after - before >= 20 for before, after in pairwise(places))
    assert 0 <= places[0] < places[-1] <= 100
    assert (places == wanted) == (wanted == [0, 50, 100])


def test_a_letter_gives_way_to_a_flag():
    moments = [Moment(move, 1, (move, -move)) for move in range(11)]
    cast = players_of(("ann", "bob"))

    def blue_at_move_nine(*flags):
        column = pixels(progress_chart(moments, cast, "HP", flags))[:, 750:800]
        return (np.abs(column - cast[1].livery.colour).max(axis=2) < 12).sum()

    assert blue_at_move_nine() > 2 * blue_at_move_nine(Flag(9, 0, "1")) > 0
