import pytest

from tests.support.catalog import shipped
from tests.support.trans_america import Game, america, map_of, tiny_document
from trackside.engine.trans_america.rules.legality import Rule

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    "typed",
    ["hub E9", "HUB e9", " hub   e 9 ", "hub omaha", "Hub at Omaha.", "E9", "omaha", "E09 hub",
     "`hub E9`", "/play move: hub E9", "hub E9 (Omaha)", "hubE9", "ｈｕｂ　Ｅ９"],
)  # fmt: skip
def test_ways_to_place_a_hub(typed):
    assert america().written(typed) == "hub E9"


@pytest.mark.parametrize(
    "typed",
    ["E9-E8 E8-E7", "e9-e8-e7", "E7-E8-E9", "E8-E9 E7-E8", "E9 - E8, E8 - E7", "E9—E8–E7",
     "E9--E8;E8--E7", "omaha-e8-e7", "E9 to E8 and E8 to E7", "E9 E8 E7", "E9->E8→E7",
     "E9\u00a0-\u200bE8\nE8-E7", "E9-E8,E8-E7"],
)  # fmt: skip
def test_ways_to_lay_two_tracks(typed):
    assert america("hub E9", "hub I6").written(typed) == "E9-E8 E8-E7"


def test_a_chain_keeps_its_colours_in_either_direction():
    game = america("hub E9", "hub I6", vexation=True)

    assert game.written("E9-E8=E7") == game.written("E7=E8-E9") == "E9-E8 E8=E7"


@pytest.mark.parametrize(
    ("typed", "at"),
    [("Malmö", "C10"), ("malmo", "C10"), ("ZÜRICH", "I8"), ("Zu\u0308rich", "I8"),
     ("St. Petersburg", "A15"), ("st petersburg", "A15"), ("st.petersburg", "A15")],
)  # fmt: skip
def test_city_names_need_no_accents_or_punctuation(typed, at):
    rules = shipped().find("europe").match(4, {}).rules
    view = rules.private_view(rules.start(1)[0], 0)

    assert str(rules.parse(view, f"hub {typed}")) == f"hub {at}"


def test_names_of_several_words_are_told_apart_in_a_move():
    game = america("hub new york", "hub I6")

    assert game.written("New York-D17 New York-Washington") == "E17-D17 E17-F16"


def test_a_dash_within_a_name_is_no_track():
    document = tiny_document()
    document["cities"][0]["name"] = "Ash-on-Sea"
    game = Game(map_of(document), [["Ash-on-Sea", "Fir"], ["Date", "Holly"]])

    assert game.play("hub ash-on-sea", "hub D1").written("Ash-on-Sea-Birch") == "A1-B1"


@pytest.mark.parametrize(
    ("typed", "meant"), [("hub omha", "Omaha"), ("hub oklahoma", "Oklahoma City")]
)
def test_a_near_miss_gets_a_guess(typed, meant):
    assert f"Did you mean {meant}?" in america().refusal(typed).remedy


@pytest.mark.parametrize("typed", ["", "E9", "E9-", "-E9", "E9-E8 E7", "hub E9-E8", "xyzzy", "🚂"])
def test_nonsense_is_unreadable(typed):
    assert america("hub E9", "hub I6").broken_rule(typed) is Rule.UNREADABLE


def test_an_endless_move_is_refused_unread():
    assert america().broken_rule("E9-E8 " * 100_000) == "too-long"
