"""Guessing at a mistyped name, and repeating what somebody typed."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from trackside.engine.refusal import quote
from trackside.engine.words import Names

pytestmark = pytest.mark.quick

PLACES = (
    *("Tour Eiffel", "Easter", "Berlin", "Bern", "Omaha", "Salt Lake City", "Kansas City", "Rome"),
    *("Cincinnati", "Sacramento", "San Diego", "San Francisco", "America/Aruba", "Malta", "bid"),
)
NAMES = Names({name: name for name in PLACES})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Berlni", "Berlin"),
        ("omha", "Omaha"),
        ("mOaha", "Omaha"),
        ("bdi", "bid"),
        ("Cincinatti", "Cincinnati"),
        ("Sincinnati", "Cincinnati"),
        ("tour eifel", "Tour Eiffel"),
        ("eiffel", "Tour Eiffel"),
        ("salt lake", "Salt Lake City"),
        ("sacram", "Sacramento"),
        ("Berln", "Berlin or Bern"),
    ],
)
def test_a_near_miss_gets_a_guess(typed, meant):
    assert NAMES.did_you_mean(typed) == f"Did you mean {meant}? "


@pytest.mark.parametrize(
    "typed",
    ["two", "our", "US/Eastern", "east coast", "home", "Yalta", "san", "men", "ramen", "be", "",
     "America/Narnia", "I would like to go to Berlin", "San Jose", "Mexico City", "🚂🚂🚂"],
)  # fmt: skip
def test_another_word_gets_no_guess(typed):
    assert NAMES.did_you_mean(typed) == ""


def test_a_thing_is_offered_once_and_a_crowd_not_at_all():
    assert Names({"Lisbon": 1, "Lisboa": 1}).near("lisbo") == ["Lisbon"]
    assert Names({f"money{n}": n for n in range(1, 10)}).near("money0") == []


def test_any_one_typo_after_the_first_letter_is_guessed():
    chance = Random(1)
    for name in (name for name in PLACES if len(name) > 3):
        for at in range(1, len(name)):
            head, tail, stray = name[:at], name[at:], chance.choice("qxz")
            for typed in (head + tail[1:], head + stray + tail, head + stray + tail[1:]):
                assert name in NAMES.near(typed), typed


@pytest.mark.parametrize(
    "typed",
    ["22:00-7:30", "GMT+5:30", "US/Eastern", "bid $2!", "201:passenger@marais", "E9→E8 (why?)",
     "don’t", "**a** _b_ ||c||", "C:\\maps\\", "東京、🚂", "a < b", "@Sam"],
)  # fmt: skip
def test_a_quotation_repeats_what_was_typed(typed):
    assert quote(typed) == f"`{typed}`"


PIECES = (
    *("@", "everyone", "here", "<", ">", "#", "t:", "&", "1", "https:", "/", "discord.gg", "]("),
    *"`\\*_|[) \n\0\x1b\u200b\u202e\u2028",
)


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_a_quotation_is_one_code_span_without_a_ping_or_a_link(typed):
    _, line, _ = MarkdownIt().parse(f"No {quote(typed)} and no {quote(typed)}.")

    assert [part.type for part in line.children] == ["text", "code_inline"] * 2 + ["text"]
    assert not re.search(r"@everyone|@here|<[@#]|<t:|://|\.gg/", quote(typed))
    assert quote(typed).isprintable()
