"""Moves as people really type them, in `/play`, in `/plan` and in autocomplete."""

import json
import sys
import unicodedata
from random import Random

import pytest

from tests.support.catalog import shipped
from tests.support.plans import Plan
from tests.support.trans_america import Game, america, map_of, random_move, tiny_document
from trackside.engine.refusal import Refusal
from trackside.engine.trans_america.model.moves import PlaceHub
from trackside.engine.trans_america.rules.legality import Rule
from trackside.maps.files import Faults

MAPS = "america", "europe", "north-america", "australia", "australia-alt"


def building():
    return america("hub E9", "hub I6", vexation=True)


def cases(table):
    return [(typed, meant) for meant, texts in table.items() for typed in texts]


def suggested(game, typed):
    return [choice.text for choice in game.rules.suggest(game.view, typed)]


def opening(game_map, players):
    rules = game_map.match(players, {}).rules
    return rules, rules.private_view(rules.start(1)[0], 0)


HUBS = {
    "hub E17": ["NYC", "New York City", "hub ny", "put my hub on N.Y.C.", "I'll start in New York"],
    "hub F16": ["Washington DC", "hub Washington, D.C.", "DC"],
    "hub G12": ["hub Saint-Louis", "hub saint louis", "hub: st louis please", "hub StーLouis"],
    "hub E9": ["hub to Omaha", "hub E-9", "hub Omaha (E9)", "place my starting marker on Omaha"],
    "hub I6": ["I 6", "I place my hub at i6"],
    "hub I15": ["hub Winston-Salem"],
    "hub E4": ["hub Salt Lake", "SLC"],
}  # fmt: skip
TRACKS = {
    "E9-E8": [
        "build E9-E8", "e9e8", "E9ーE8", "e9ｰe8", "Ｅ９－Ｅ８", "E9一E8", "E9〜E8", "e9toe8",
        "E9/E8",
        "E8 <- E9", "E9 <-> E8", "lay track from Omaha to E8", "connect E9 and E8", "builde9e8",
        "I want to lay a track between E9 and E8", "to E8 from E9", "Omaha (E9) - E8", "E9, E8",
    ],
    "E9-E8 E9-F8": [
        "E9 E8, E9 F8", "E9 E8 E9 F8", "e9e8 e9f8", "E9-E8, E9 F8", "E9-E8 & E9-F8", "E9,E8 E9,F8",
        "connect E9 with E8 and E9 with F8", "lay two tracks: E9-E8 and E9-F8", "E9ーE8、E9ーF8",
        "one track E9-E8 and another E9-F8", "from E9 to E8, then from E9 to F8",
    ],
    "E9-E8 E8-E7": ["e9e8e7", "E9 to E8 and E7", "E9 to E7 via E8", "to E7 from E9 through E8"],
    "E9-E8 E8-F8": ["E9 to E8 then F8", "E9 to E8 and then to F8"],
    "E9-E8 E9-F9": ["E9 to E8 and F9", "build from E9 to E8 and to F9"],
    "E9=E8": ["E9＝E8", "E9-E8 (coloured)", "lay a colored track from E9 to E8"],
}  # fmt: skip


@pytest.mark.parametrize(("typed", "meant"), cases(HUBS))
def test_ways_to_name_a_hub(typed, meant):
    game = america()

    assert game.written(typed) == suggested(game, typed)[0] == meant
    assert Plan(game, typed).orders == (meant,)
    assert meant in Plan(game).suggestions(typed)


@pytest.mark.parametrize(("typed", "meant"), cases(TRACKS))
def test_ways_to_name_tracks(typed, meant):
    game = building()

    assert game.written(typed) == suggested(game, typed)[0] == meant
    assert Plan(game, typed).orders == (meant,)
    assert Plan(game).suggestions(typed)[0] == meant


def test_every_dash_of_unicode_that_looks_like_one_is_a_track():
    game, names = building(), ("HYPHEN", "EN DASH", "EM DASH", "FIGURE DASH", "HORIZONTAL BAR")
    signs = [chr(code) for code in range(sys.maxunicode) if unicodedata.category(chr(code)) == "Pd"]
    dashes = [sign for sign in signs if unicodedata.name(sign).endswith(names)]

    assert len(dashes) > 10
    for dash in (*dashes, *"−ーｰ─⁃➖"):
        assert game.written(f"E9{dash}E8{dash}E7") == "E9-E8 E8-E7", dash


def test_one_end_is_enough_where_one_line_leads_there():
    game = building()
    assert game.written("build to E8") == "E9-E8"

    game.play("E9-E8", "I6-I7")
    assert "`E8-F8` or `E9-F8`" in game.refusal("build to F8").remedy


@pytest.mark.parametrize(
    ("typed", "candidates"),
    [("E9 to E8 and F8", ["E9-E8 E8-F8", "E9-E8 E9-F8"]),
     ("E9 to E8 and to F8", ["E9-E8 E8-F8", "E9-E8 E9-F8"]),
     ("E9 E8 F8 F9", ["E9-E8 E8-F8", "E9-E8 F8-F9"]),
     ("coloured E9-E8 E8-E7", ["E9-E8 E8=E7"])],
)  # fmt: skip
def test_doubt_is_refused_with_the_candidates(typed, candidates):
    for refusal in building().refusal(typed), Plan(building()).refusal(typed):
        assert refusal.rule is Rule.AMBIGUOUS
        assert all(f"`{move}`" in refusal.remedy for move in candidates)


@pytest.mark.parametrize(
    "typed",
    ["don't build E9-E8", "E9-E8 or E9-F8", "E9-8", "E9-E8 red", "E9-E8 and pass", "E8",
     "lay two tracks from E9 to E8", "remove E9-E8", "E9-E8 from F8", "E9-=E8", "build to E7"],
)  # fmt: skip
def test_words_that_change_the_meaning_are_never_dropped(typed):
    assert building().broken_rule(typed) is Rule.UNREADABLE


@pytest.mark.parametrize("typed", ["lay track at Omaha", "hub not Omaha", "hub Portland Maine"])
def test_no_hub_is_placed_by_mistake(typed):
    assert america().broken_rule(typed) is Rule.UNREADABLE


def test_passing_is_understood_and_forbidden():
    assert building().broken_rule("I pass") is Rule.NO_PASSING


@pytest.mark.parametrize(
    ("typed", "hint"),
    [("hub New Yrok", "Did you mean New York?"), ("hub omha please", "Did you mean Omaha?"),
     ("hub new", "It could be New York or New Orleans."), ("hbu omaha", "Did you mean hub?"),
     ("hub San Jose", "Place"), ("hub two", "Place"), ("hub Mexico City", "Place"),
     ("hub sac", "Place"), ("hub lsc", "Place"), ("hub nyx", "Place")],
)  # fmt: skip
def test_only_a_near_miss_gets_a_hint(typed, hint):
    assert america().refusal(typed).remedy.startswith(hint)


def test_an_alias_of_a_city_that_is_not_in_play_gets_its_junction():
    assert "Kansas City is not in play" in america().refusal("hub KC").why


@pytest.mark.parametrize(
    ("typed", "first"),
    [("put my hub on ny", "hub E17"), ("hub saint", "hub G12"), ("place hub in salt l", "hub E4")],
)
def test_a_hub_is_completed(typed, first):
    assert suggested(america(), typed) == [first]


@pytest.mark.parametrize("typed", ["e9e", "build e9 e", "lay track from omaha to e", "E9ーE"])
def test_a_track_is_completed(typed):
    assert set(suggested(building(), typed)) == {"E9-E8", "E9-E10"}


ROUTES = {
    "route New York": ["route NYC", "I want to build a route to New York City", "go to NYC"],
    "route Helena": ["connect Helena", "build to Helena", "lay track from Omaha to Helena"],
    "route Helena Dallas": [
        "route Dallas via Helena", "route to Dallas from Helena", "connect Helena and Dallas",
        "route from Omaha via Helena to Dallas",
    ],
    "route": ["connect all my cities", "route please", "route to all my cities"],
    "E9-E8; route Dallas": ["e9e8 then route Dallas", "E9 E8, route to Dallas"],
}  # fmt: skip


@pytest.mark.parametrize(("typed", "meant"), cases(ROUTES))
def test_ways_to_plan_a_route(typed, meant):
    assert Plan(building(), typed).orders == Plan(building(), meant).orders


@pytest.mark.parametrize(
    "typed", ["lay track from Dallas to Helena", "route from", "route coloured Helena"]
)
def test_no_route_is_planned_that_was_not_asked_for(typed):
    assert Plan(building()).refusal(typed).rule in (Rule.NOT_NEIGHBOURS, Rule.UNREADABLE)


def test_a_route_is_completed_from_an_alias():
    assert Plan(building()).suggestions("build a route to nyc")[0] == "route New York"
    assert Plan(building()).suggestions("go to sain") == ["route St. Louis"]


@pytest.mark.parametrize("map_id", MAPS)
def test_every_name_of_every_shipped_city_finds_it(map_id):
    game_map = shipped().find(map_id)
    assert sum(bool(city.aliases) for city in game_map.board.cities) >= 8
    for players in (2, 4, 7, 8):
        rules, view = opening(game_map, players)
        for city in rules.setup.cities.values():
            for name in (city.name, *city.aliases):
                assert rules.parse(view, f"put my hub in {name}") == PlaceHub(city.at), name


@pytest.mark.parametrize(
    ("map_id", "typed", "name"),
    [("america", "Saint Louis", "St. Louis"), ("europe", "Zuerich", "Zürich"),
     ("australia", "Mt Gambier", "Mount Gambier"), ("australia", "Pt. Augusta", "Port Augusta")],
)  # fmt: skip
def test_usual_spellings_need_no_alias_so_a_stored_board_has_them(map_id, typed, name):
    document = json.loads(shipped().find(map_id).source)
    for city in document["cities"]:
        city.pop("aliases", None)
    rules, view = opening(map_of(document), 4)

    assert rules.parse(view, typed) == PlaceHub(rules.setup.cities[name].at)


def with_first_city(**keys):
    document = tiny_document()
    document["cities"][0] |= keys
    return map_of(document)


@pytest.mark.parametrize(
    "name", ["Line", "Start", "Via", "Two", "Skip", "ニューヨーク", "コーヒー"]
)
def test_a_city_may_be_named_like_a_word_that_is_forgiven(name):
    game = Game(with_first_city(name=name), [[name, "Fir"], ["Date", "Holly"]])

    assert game.play(f"hub {name}", "hub D1").written(f"build {name}-Birch") == "A1-B1"


@pytest.mark.parametrize(
    ("alias", "fault"),
    [("birch", "also names Birch"), ("B 2", "something else"), ("Track", "something else"),
     ("Birch Ash", "something else"), ("To Elm", "something else"), ("*", "should be a letter")],
)  # fmt: skip
def test_an_alias_that_could_be_misread_is_a_fault(alias, fault):
    with pytest.raises(Faults, match=fault):
        with_first_city(aliases=["Ashville", alias])


@pytest.mark.parametrize("map_id", MAPS)
def test_a_move_put_into_words_is_that_move_or_is_refused_as_doubtful(map_id):
    chance, rules = Random(map_id), shipped().find(map_id).match(4, {"vexation": True}).rules
    state, doubtful = rules.start(1)[0], 0

    def name(at):
        city = rules.setup.city_at.get(at)
        return chance.choice([at, at.lower(), *((city.name, *city.aliases) if city else ())])

    def words(track):
        forms = ["{} {}", "{}ー{}", "{} — {}", "from {} to {}", "between {} and {}", "{} → {}"]
        return chance.choice(["{}={}"] if track.coloured else forms).format(*map(name, track.line))

    for _ in range(120):
        if not rules.to_move(state):
            break
        (seat,) = rules.to_move(state)
        view = rules.private_view(state, seat)
        step = rules.apply(state, seat, move := random_move(rules, view, chance))
        if isinstance(move, PlaceHub):
            text = chance.choice(["hub ", "start at ", ""]) + name(move.at)
        else:
            verb = chance.choice(["", "build ", "I'll lay track ", "connect "])
            text = verb + chance.choice([", ", " then ", " and ", " "]).join(
                map(words, move.tracks)
            )
        try:
            meant = rules.parse(view, text)
        except Refusal:
            doubtful += 1
        else:
            assert rules.apply(state, seat, meant).state.position.rails.owners == (
                step.state.position.rails.owners
            ), text
            assert not isinstance(move, PlaceHub) or meant == move
        state = step.state
    assert doubtful < 8


@pytest.mark.parametrize("typed", ["hub Bostn", "hub", "place my hub at Z99", "hub xyzzy"])
def test_a_second_hub_is_refused_as_that_however_it_is_spelt(typed):
    assert building().refusal(typed).why == "You place one hub a round, and yours stands at E9."


@pytest.mark.parametrize(
    ("begin", "typed"), [(america, "hub Omha"), (building, "Omha-E8"), (building, "hub to Omha")]
)
def test_a_slip_of_spelling_is_not_blamed_on_the_phrasing(begin, typed):
    assert begin().refusal(typed).remedy == "Did you mean Omaha?"
