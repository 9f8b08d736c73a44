"""Whatever a player is called, it stays text: in messages, and in pictures."""

import re
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from trackside.engine.refusal import quote
from trackside.renderer.fonts import drawable
from trackside.renderer.players import MAX_NAME_LENGTH, plain, players_of, tidy_name

FENCE, FENCE_END = "\u2068", "\u2069"
PIECES = (
    *("@everyone", "<@1>", "<#2>", "<t:3:R>", ":smile:", "https://a.bc", "[a](b)", "- ", "1. "),
    *"*_~`|>#\\ \n\0a\u200b\u200d\u200f\u202e\u2067\u2069\u0301\u3164\ud800אع٣駅कि🚂ЖΩ",
)
marked_up = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
names = marked_up | st.text()


@given(marked_up)
def test_a_name_is_read_as_text_alone(name):
    tidied = tidy_name(name) or "Red"
    _, line, _ = MarkdownIt("gfm-like", {"linkify": False}).parse(f"{plain(tidied)} moved")
    (text,) = line.children

    assert re.sub("[\u200b\u2068\u2069]", "", text.content) == f"{tidied} moved".replace(
        "\u200b", ""
    )
    assert not re.search(r"[@<](?!\u200b)|[:.][\w/]", text.content)
    assert len(tidied) <= MAX_NAME_LENGTH


@given(names, st.sampled_from([plain, quote]))
def test_no_change_of_direction_gets_out(name, shown):
    text = shown(name)
    inside = text[1:-1] if (text[:1], text[-1:]) == (FENCE, FENCE_END) else text
    ways = set(map(unicodedata.bidirectional, inside))

    assert not ways & {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    assert (inside != text) == bool(ways & {"R", "AL", "AN"})


@pytest.mark.parametrize(
    ("name", "tidied"),
    [
        ("\u202eevil\u200f", "evil"),
        ("Z" + "\u0301" * 99 + "oe", "Z" + "\u0301" * 4 + "oe"),
        ("Z" + "\u0301\u200d" * 6, "Z" + "\u0301\u200d" * 4 + "\u200d" * 2),
        ("\u200b\u3164 \u2800\u0301", ""),
        ("Ann\ud800", "Ann"),
        *((whole, whole) for whole in ("प्रिया", "မြွှို", "👨\u200d👩\u200d👧", "می\u200cخواهم")),
    ],
    ids=ascii,
)
def test_tidying_keeps_every_script_and_drops_floods(name, tidied):
    assert tidy_name(name) == tidied


def test_a_quotation_keeps_its_vowels_and_loses_its_markup():
    assert quote("प्रिया `<@1>`") == "`प्रिया ???1>?`"


@pytest.mark.parametrize(
    ("name", "drawn", "letter"),
    [
        ("Жанна", "Жанна", "Ж"),
        ("Ωμέγα", "Ωμέγα", "Ω"),
        ("Nguyễn 🚂", "Nguyễn", "N"),
        ("ｗｉｄｅ", "wide", "W"),
        ("X\u0316\u0301\u0316ena", "Xena", "X"),
        ("42", "42", "2"),
        *((name, "Red", "R") for name in ("محمد_1", "玩家 (2)", "प्रिया", "🚂")),
    ],
    ids=ascii,
)
def test_a_name_is_drawn_as_far_as_the_font_goes(name, drawn, letter):
    (player,) = players_of((name,))

    assert (player.drawn_name, player.letter) == (drawn, letter)


def test_capitals_that_look_alike_are_one_letter():
    cast = players_of(("Anna", "Алла", "Αλέξης", "Павел", "Πέτρος"))

    assert "".join(player.letter for player in cast) == "AЛEПT"


@given(st.lists(names, min_size=2, max_size=8))
def test_everybody_can_be_drawn_and_told_apart(everybody):
    cast = players_of(tuple(everybody))

    assert len({player.letter for player in cast}) == len(cast)
    for player in cast:
        assert drawable(player.letter + player.drawn_name) == player.letter + player.drawn_name
        assert player.drawn_name


@pytest.mark.parametrize("map_id", ["america", "paris"])
def test_the_widest_name_stays_on_its_own_card(catalog, map_id):
    game_map = catalog.find(map_id)
    players = game_map.info.max_players

    def board(name):
        match = game_map.match(players, {}, [name, *"BCDEFGH"[: players - 1]])
        return match.presenter.frame(match.rules.public_view(match.rules.start(1)[0])).pixels

    rows, columns = np.nonzero(board("Ж") != board("Ж" * 40))

    assert 0 < np.ptp(rows) < 40
    assert 0 < np.ptp(columns) < (280 if map_id == "america" else 240)
