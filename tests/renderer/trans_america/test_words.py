"""The board and a hand for a player who cannot see them, and places shown to the table."""

import re
from itertools import pairwise

import pytest

from tests.renderer.trans_america.test_pictures import count, late_and_ended, pixels
from tests.support.catalog import shipped
from tests.support.trans_america import america
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.model.lattice import line
from trackside.renderer.trans_america import colours


def section(text, title):
    return text.split(f"**{title}")[1].split("\n**")[0]


def lines_in(text):
    chains = re.findall(r"[A-Z]\d+(?:-[A-Z]\d+)+", text)
    return sorted(line(*ends) for chain in chains for ends in pairwise(chain.split("-")))


@pytest.mark.parametrize("map_id", ["america", "australia"])
def test_the_whole_board_can_be_rebuilt_from_its_words(map_id):
    match = shipped().find(map_id).match(8, {"vexation": True}, [f"P{k}" for k in "abcdefgh"])
    state, ended = late_and_ended(match.rules, seed=5)
    position, board = state.position, match.map.board
    text = match.presenter.in_words(position)
    runs = re.findall(
        r"([A-Z])(\d+)(?: to [A-Z](\d+))?", text.split("The board has")[1].split("**")[0]
    )

    assert [
        f"{row}{k}" for row, first, last in runs for k in range(int(first), int(last or first) + 1)
    ] == list(board.junctions)
    assert lines_in(section(text, "Track")) == sorted(position.rails.owners)
    assert lines_in(section(text, "Empty")) == sorted(board.doubles.keys() - position.rails.owners)
    for seat, name in enumerate(match.names):
        (coloured,) = re.findall(f"closed to all but {name}:.*", text)
        assert lines_in(coloured) == sorted(
            k for k, by in position.rails.coloured.items() if by == seat
        )
        assert f"{name}: 13 points; hub at {position.hubs[seat]}" in text
        assert f"{name} held {ended.shortfalls[seat].hand[0]}" in match.presenter.in_words(ended)
    assert all(f"{c.name} {c.at}" in section(text, "Cities") for c in board.cities_for(8))
    assert max(map(len, text.splitlines())) < 500


def test_the_words_say_whose_networks_are_joined_and_what_they_reach():
    game = america("hub E9", "hub E7", "E9-E8")
    presenter = game.match.map.match(2, {}, ["Ann", "*Bob*"]).presenter
    apart, joined = (
        presenter.in_words(game.position),
        presenter.in_words(game.play("E7-E8").position),
    )

    assert "Ann: 13 points; hub at E9 (Omaha); joined to nobody; last laid `E9-E8`." in apart
    assert "Yellow, reached by Ann: Omaha E9." in apart
    assert r"joined to \*Bob\*" in joined
    assert "Yellow, reached by everybody: Omaha E9." in joined
    assert "like C2, which has B1 north-west, B2 north-east, C1 west" in joined


@pytest.mark.parametrize(
    ("hints", "way"), [(True, "6 from your network"), (False, "6 lines north-west of your hub")]
)
def test_a_hand_says_how_far_a_city_is_with_hints_and_which_way_without(hints, way):
    game = america("hub E9", "hub I6", hints=hints)
    hand = game.match.presenter.hand(game.view)

    assert f"**Helena** `B4` blue, {way}" in hand
    assert bool(lines_in(hand)) == hints


@pytest.mark.parametrize(
    "typed",
    ["New York, Santa Fe, E8", "nyc and santa fé and e8", "new york santa fe e 8", "E17 I6-E8 nyc"],
)
def test_places_are_typed_forgivingly(typed):
    assert america().match.presenter.read_places(typed) == ("New York", "Santa Fe", "E8")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("Omaha, Helna", "Did you mean Helena?"),
        ("Z9", "no junction Z9"),
        (" , and ", "names no place"),
        ("E1 E2 E3 E4 E5 E6 E7 E8 E9", "names 9 places. Name up to 8"),
        ("E1 " * 400, "too long"),
    ],
)
def test_a_bad_list_of_places_is_refused(typed, told):
    with pytest.raises(Refusal, match=re.escape(told)):
        america().match.presenter.read_places(typed)


def test_every_completion_reads_as_itself():
    presenter = america().match.presenter
    names = presenter.place_names()

    assert [presenter.read_places(name) for name in names] == [(name,) for name in names]
    assert len(names) == len(america().setup.board.junctions)


def test_a_ringed_place_has_a_colour_that_no_private_mark_has():
    game = america("hub E9", "hub I6")
    presenter = game.match.presenter
    whole, near = (
        pixels(presenter.picture_of(game.position, ["Helena", "C5"], k)) for k in (False, True)
    )
    private = pixels(presenter.private_picture(game.view, game.match.draft(game.view, "?0")))

    assert near.size < whole.size / 4
    for image in (whole, near):
        assert count(image, colours.POINTER) > 5000 > 50 > count(image, colours.HINT)
    assert count(private, colours.POINTER) == 0
