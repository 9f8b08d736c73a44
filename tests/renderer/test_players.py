"""Telling players apart: by colour, and by the letter on their pieces."""

from itertools import combinations
from math import dist

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from trackside.renderer.players import COLOURS, PLAYER_COLOURS, players_of, share_colours, verbatim

pytestmark = pytest.mark.quick

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
APART = 20  # in CIELAB, where about 2 is the least that can be seen


def seen(colour, eyes):
    rgb = np.array(colour) / 255
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = TO_XYZ @ np.clip(EYES[eyes] @ linear, 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("eyes", EYES)
def test_eight_colours_stay_apart(eyes):
    close = [
        (one.name, other.name)
        for one, other in combinations(PLAYER_COLOURS, 2)
        if dist(seen(one.colour, eyes), seen(other.colour, eyes)) < APART
    ]

    assert len(PLAYER_COLOURS) == 8
    assert close == []


@pytest.mark.parametrize(
    ("eyes", "one", "other"),
    [
        ("protanopia", (200, 60, 40), (70, 100, 30)),
        ("deuteranopia", (200, 60, 40), (100, 140, 30)),
        ("tritanopia", (60, 150, 220), (40, 165, 130)),
    ],
)
def test_the_simulation_confuses_what_those_eyes_confuse(eyes, one, other):
    assert dist(seen(one, eyes), seen(other, eyes)) < APART
    assert dist(seen(one, "usual"), seen(other, "usual")) > 2 * APART


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        (("Ada", "Björn", "Émile"), "ABE"),
        (("easy 1", "easy 2", "easy 3", "easy 4"), "1234"),
        (("easy 1", "Eve", "easy 2"), "1E2"),
        (("Ada99", "easy 1"), "AE"),
        (("easy 1", "easy 2", "hard 1", "hard 2"), "12HA"),
        (("Ada", "Ada Lovelace", "Adam", "Dora"), "ALMD"),
        (("", "玩家"), "RB"),
    ],
)
def test_letters(names, letters):
    assert "".join(player.letter for player in players_of(names)) == letters


@given(st.lists(st.text("aAb 12é玩*", max_size=4), min_size=2, max_size=8))
def test_everybody_has_one_letter_of_their_own(names):
    letters = [player.letter for player in players_of(tuple(names))]

    assert len(set("".join(letters))) == len("".join(letters)) == len(names)


@pytest.mark.parametrize(
    ("wishes", "shared"),
    [
        ("- - -", "red blue yellow"),
        ("umber - -", "umber blue yellow"),
        ("- red -", "blue red yellow"),
        ("- - red", "yellow blue red"),
        ("white white white", "white blue yellow"),
        ("blue blue -", "blue red yellow"),
        ("pink -", "red blue"),
    ],
)
def test_sharing_colours(wishes, shared):
    wished = [None if wish == "-" else wish for wish in wishes.split()]

    assert share_colours(wished) == tuple(shared.split())


@given(st.lists(st.sampled_from([None, *COLOURS]), max_size=8))
def test_the_first_to_wish_for_a_colour_has_it_alone(wishes):
    shared = share_colours(wishes)

    assert len(set(shared) & set(COLOURS)) == len(wishes)
    assert all(shared[wishes.index(wish)] == wish for wish in wishes if wish)


def test_a_player_without_a_name_goes_by_the_colour_that_they_chose():
    assert [player.name for player in players_of(("", "Ann"), ("white", "red"))] == ["White", "Ann"]


@given(st.text("`@<>*#\\ \na", max_size=30) | st.sampled_from(["`" * 1000, "@everyone <@1>"]))
def test_verbatim_text_is_whole_and_stays_in_its_block(text):
    shown = verbatim(text)
    before, inside, after = shown.split("```")

    assert (before, after) == ("", "")
    assert inside.startswith("\n")  # or its first word would be taken for a language
    assert inside.replace("\u200b", "").strip() == text.strip()
    assert inside.count("@") == inside.count("@\u200b")
    assert len(shown) <= 4000
