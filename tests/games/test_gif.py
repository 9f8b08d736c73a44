"""Games as animated GIFs, read back by Pillow's decoder."""

import json
import pickle
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from trackside.engine.record import replay
from trackside.engine.refusal import Refusal
from trackside.games.gif import gif_job, make_gif, shots_of
from trackside.games.match_spec import MatchSpec
from trackside.renderer.gif import MAX_FRAMES, Shot, animate
from trackside.renderer.indexed_image import IndexedImage
from trackside.renderer.palette import INK, PAPER, Palette

GAMES = Path(__file__).parents[1] / "games"
BOTH = ["america-4-players-vexation", "paris-5-players"]
GREYS = Palette([(INK, PAPER, 7)])


def read(catalog, name, upto=None):
    document = json.loads((GAMES / f"{name}.json").read_bytes())
    return catalog.read_record(document | {"moves": document["moves"][:upto]})


def frames_of(gif):
    for frame in ImageSequence.Iterator(Image.open(BytesIO(gif))):
        yield np.asarray(frame.convert("RGB")), frame.info["duration"]


def noise(seed):
    """A picture that shares nothing with the one before, and hardly compresses."""
    return IndexedImage(
        np.random.default_rng(seed).integers(8, size=(24, 32), dtype=np.uint8), GREYS
    )


def shows(frame, sheet):
    return np.array_equal(frame[: sheet.size[1]], np.array(sheet.palette.colours)[sheet.pixels])


@pytest.mark.parametrize("name", BOTH)
def test_every_frame_is_the_public_board_in_its_true_colours(catalog, name):
    match, record = read(catalog, name, upto=8)
    gif = make_gif(match, record)

    assert Image.open(BytesIO(gif)).info["loop"] == 0
    for (frame, _), state in zip(frames_of(gif), replay(match.rules, record), strict=True):
        sheet = match.presenter.frame(match.rules.public_view(state))
        height, width = frame.shape[0] - 6, frame.shape[1]
        corners = [sheet.pixels[y::2, x::2][:height, :width] for y in (0, 1) for x in (0, 1)]
        flat = np.all([corner == corners[0] for corner in corners], axis=0)
        board = np.array(sheet.palette.colours, dtype=np.int16)[corners[0]]
        assert width == sheet.size[0] // 2 > 800
        assert flat.mean() > 0.7
        assert np.abs(frame[:height] - board).max(axis=2)[flat].max() <= 4


@pytest.mark.parametrize("name", BOTH)
def test_frames_keep_one_size_and_each_round_is_held(catalog, name):
    match, record = read(catalog, name)
    shots = shots_of(match, record)
    held = [match.map.game.round_of(shot.view) for shot in shots[:-1] if shot.held]
    last = match.map.game.round_of(shots[-1].view)

    assert last > 1
    assert [number for number in held if number] == list(range(1, last))
    assert all(isinstance(shot.view, match.rules.public_type) for shot in shots)
    assert len({match.presenter.frame(shot.view).size for shot in shots[::15]}) == 1


def test_a_round_of_trans_america_is_held_at_its_scoring(catalog):
    held = [shot.view for shot in shots_of(*read(catalog, BOTH[0])) if shot.held]

    assert [bool(view.shortfalls) for view in held] == [True, True]


def test_a_running_games_film_is_the_same_whatever_the_hands(catalog):
    match, record = read(catalog, BOTH[0], upto=5)
    swapped = record.model_copy(update={"deals": [record.chance["deals"][0][::-1]]})

    assert swapped.chance != record.chance
    assert make_gif(match, swapped) == make_gif(match, record)


def test_a_worker_makes_the_same_film(catalog):
    match, record = read(catalog, BOTH[1], upto=0)
    colours = ("white", "umber", "red", "orange", "blue")
    job = partial(gif_job, MatchSpec.of(match), match.names, colours, record)

    assert pickle.loads(pickle.dumps(job))() == make_gif(replace(match, colours=colours), record)


def test_held_shots_and_the_last_stay_longest():
    gif = animate([Shot(number, held=number == 2) for number in range(5)], noise, 10**6)

    assert [duration for _, duration in frames_of(gif)] == [1000, 600, 3000, 600, 6000]


@pytest.mark.parametrize("most_bytes", [10**7, 100_000])
def test_a_long_game_loses_moves_but_no_held_shot(most_bytes):
    shots = [Shot(number, held=number % 100 == 7) for number in range(MAX_FRAMES + 101)]
    gif = animate(shots, noise, most_bytes)
    frames = list(frames_of(gif))
    held = [frame for frame, duration in frames if duration >= 3000]

    assert len(gif) <= most_bytes
    assert 100 < len(frames) <= MAX_FRAMES
    for frame, number in zip(held, [*range(7, 700, 100), 700], strict=True):
        assert shows(frame, noise(number))


@pytest.mark.parametrize("most_bytes", [15_000, 5000, 2000, 900])
def test_a_tight_limit_shrinks_it(most_bytes):
    gif = animate([Shot(number) for number in range(100)], noise, most_bytes)

    assert len(gif) <= most_bytes
    assert all(frame.shape[1] < 32 for frame, _ in frames_of(gif))


def test_a_limit_that_no_gif_can_meet_is_refused():
    with pytest.raises(Refusal, match="No GIF fits in 500 bytes"):
        animate([Shot(1), Shot(2)], noise, 500)
